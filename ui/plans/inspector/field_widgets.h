// The widgets that show fields. Each is made once, and then shown newer versions of its field.
#pragma once

#include "ui/plans/inspector/field.h"

class QWidget;

namespace assay::ui {

// Implemented by a QWidget, which Qt owns.
class FieldWidget {
public:
    virtual ~FieldWidget() = default;

    virtual QWidget* widget() = 0;
    virtual void display(const Field& field) = 0;
    virtual void commitTyping() {}
};

// `object` is told why typed text was not taken.
FieldWidget* makeFieldWidget(const Control& control, std::function<void(const QString&)> object);

} // namespace assay::ui
