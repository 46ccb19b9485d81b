// The pages of a patch check that are only read.
#pragma once

#include "model/patch/patch_check.h"

class QLayout;
class QWidget;

namespace assay::ui {

class Session;

struct FaultsPage {
    QLayout* layout = nullptr;
    std::vector<QWidget*> cards; // one a fault, in the check's order
};

// The witnesses first, and then the other faults by what became of them.
FaultsPage makeFaultsPage(const PatchCheck& check, Session& session);

QLayout* makeGapsPage(const PatchCheck& check);
QLayout* makeAttemptsPage(const PatchCheck& check, Session& session);

} // namespace assay::ui
