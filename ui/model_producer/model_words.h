// The window's words about a language model.
#pragma once

#include <QCoreApplication>

namespace assay::ui {

struct ModelWords {
    Q_DECLARE_TR_FUNCTIONS(ModelWords)
};

} // namespace assay::ui
