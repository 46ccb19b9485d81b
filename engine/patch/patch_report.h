// A patch check for a person to read: on the terminal, and in its REPORT.txt.
#pragma once

#include "model/patch/patch_check.h"
#include "model/text/page.h"

namespace assay {

// Unless it is `whole`, long lists are cut and the detectors' reports are left out.
Page patchReport(const PatchCheck& check, bool whole);

} // namespace assay
