// All that is known of one function: its signature, its contracts and how each is known.
#pragma once

#include "model/api/api.h"

#include <QLayout>

namespace assay::ui {

QLayout* makeFunctionPage(const ApiFunction& declared);

} // namespace assay::ui
