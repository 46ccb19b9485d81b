// A fault that a detector reported: its stack, its report, and the input that caused it.
#pragma once

#include "ui/certificate/links.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

QString headlineOf(const Fault& fault); // "heap-buffer-overflow in parse_value"
QString stackText(const std::vector<Frame>& stack);

Card* makeFaultCard(const Fault& fault, const Path& project, const CertificateLinks& links);

} // namespace assay::ui
