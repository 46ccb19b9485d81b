// Turns the bytes that control a fault into marks for a hex view.
#pragma once

#include "engine/explain/explanation.h"
#include "model/finding/judgement.h"
#include "ui/theme/theme.h"

namespace assay::ui {

struct ByteMarks {
    std::vector<ByteRange> ranges; // apart, in order, each named after all that its bytes control
    std::vector<Colour> tints;     // of the strongest of those
};

Colour tintOf(Controlled what);
ByteMarks byteMarksOf(const ByteControl& control);

} // namespace assay::ui
