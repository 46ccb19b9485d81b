// A fault that a detector reported: its stack, its report, and the input that caused it.
#pragma once

#include "model/certificate/fault.h"
#include "model/file/files.h"
#include "model/plan/place.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

// The ways from a certificate to its plan.
struct PlanLinks {
    std::function<void(const Place&)> showPlace;
    std::function<void(const Path&)> tryInput;
};

QString headlineOf(const Fault& fault); // "heap-buffer-overflow in parse_value"

Card* makeFaultCard(const Fault& fault, const Path& project, const PlanLinks& links);

} // namespace assay::ui
