// The parts of a certificate that are only read.
#pragma once

#include "model/certificate/certificate.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

Card* makeVerdictCard(const Certificate& certificate, bool stale, QLayout* faultLinks);
Card* makeCannotFindCard(const Certificate& certificate);
Card* makeGuessesCard(const Certificate& certificate);
Card* makePlatformsCard(const Certificate& certificate);
Card* makeBuildCard(const Certificate& certificate);

} // namespace assay::ui
