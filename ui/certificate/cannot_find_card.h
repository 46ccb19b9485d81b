// The cannot-find list: each entry with what it speaks of, and a way to close it where there is
// one.
#pragma once

#include "ui/certificate/links.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

Card* makeCannotFindCard(const QString& title, const std::vector<BlindSpot>& spots,
                         const CertificateLinks& links);

} // namespace assay::ui
