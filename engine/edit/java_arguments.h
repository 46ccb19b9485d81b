// What a Java parameter takes, and the arguments that a new call starts with.
#pragma once

#include "engine/edit/arguments.h"

namespace assay {

bool suitsJava(const Resource& resource, const Type& parameter);
bool suitsJava(const Slice& slice, const Type& parameter);
bool suitsJava(const Scratch& scratch, const Type& parameter);

// As wiredCall.
Call wiredJavaCall(Plan& plan, const CallRequest& request);

} // namespace assay
