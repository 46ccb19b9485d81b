// One line about a part of a plan, for labels, lists and differences.
#pragma once

#include "model/message/message.h"
#include "model/plan/plan.h"

namespace assay {

Message describe(const Value& value);         // `length of text`
Message describe(const Condition& condition); // `doc was created`
Message describe(const Step& step);           // `doc = parse(text)`, without its children
Message describe(const Slice& slice);         // `text: cstring, the rest of the input`
Message describe(const Resource& resource);   // `doc: tree * (handle)`
Message describe(const Scratch& scratch);     // `out: 4096 bytes`
Message describe(const Stub& stub);           // `on_read: supply from input (int on_read(...))`

} // namespace assay
