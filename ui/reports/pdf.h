// A report as pages.
#pragma once

#include "model/report/document.h"

namespace assay::ui {

// The bytes of a PDF file. It uses no widget, so call it on a background thread.
std::string pdfOf(const doc::Document& document);

} // namespace assay::ui
