// A patch's diff, with each line's number before and after.
#pragma once

#include "model/patch/patch_check.h"
#include "ui/plans/source/code_editor.h"

namespace assay::ui {

class DiffPane : public CodeEditor {
public:
    DiffPane();

    void present(const Diff& diff);
    void reveal(const RegionFunction& function); // its first change, if it has one

private:
    struct Change {
        std::string file;
        int before = 0; // the unpatched line at or above it
        int after = 0;
        int shownAt = 0;
    };

    std::vector<Change> m_changes;
};

} // namespace assay::ui
