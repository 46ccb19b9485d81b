// What a function's name, and Harness Forge's markers on a lifted call, say about a teardown.
#pragma once

#include "model/plan/step.h"

namespace assay {

bool hasDestroyVerb(std::string_view function); // free, delete, unref
bool hasCleanupVerb(std::string_view function); // close, flush, end; and no destroy verb

// What follows `name:` in one of the call's markers; empty if the marker is just `name`.
std::optional<std::string_view> markerOf(const Call& call, std::string_view name);
bool hasMarker(const Call& call, std::string_view name, std::string_view resource);

// A flat lifted plan marks its branches instead of nesting them.
bool markedExclusive(const Call& earlier, const Call& later);

} // namespace assay
