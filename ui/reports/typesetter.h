// Sets a report for paper, in the light theme. Words go in as text, never through HTML.
#pragma once

#include "model/report/document.h"

class QTextDocument;

namespace assay::ui {

// `text` must be empty, and have its page size.
void typeset(const doc::Document& document, QTextDocument& text);

} // namespace assay::ui
