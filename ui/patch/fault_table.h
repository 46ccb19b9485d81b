// The before-and-after table: each fault, and how many of the inputs have it on either tree.
#pragma once

#include "model/patch/patch_check.h"

#include <QTreeWidget>

namespace assay::ui {

// Its rows are in the order of the check's faults, and it is as tall as the first few.
class FaultTable : public QTreeWidget {
public:
    enum Column { Fate, Fault, Before, After };

    FaultTable();

    void present(const PatchCheck& check);
};

} // namespace assay::ui
