// The packages and classes of a Java library, to narrow its methods down.
#pragma once

#include "model/api/api.h"

#include <QTreeWidget>

namespace assay::ui {

class ClassTree : public QTreeWidget {
public:
    ClassTree();

    void present(const std::vector<const ApiFunction*>& functions); // keeps the chosen one
    void chooseAll();

    // Whether a function's class is the chosen one, or is in the chosen package.
    bool covers(const Function& function) const;
};

} // namespace assay::ui
