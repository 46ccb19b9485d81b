// What Assay made of a finding, what it did not prove, and what has been learned since.
#pragma once

#include "model/file/files.h"
#include "model/finding/finding.h"

class QLayout;

namespace assay::ui {

QLayout* makeVerdictPage(const Finding& finding, const Path& project);

} // namespace assay::ui
