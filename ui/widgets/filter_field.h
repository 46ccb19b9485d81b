// A field that narrows a list as the user types. Escape clears it, and Down moves on to the list.
#pragma once

#include <QLineEdit>

namespace assay::ui {

class FilterField : public QLineEdit {
    Q_OBJECT

public:
    // `purpose` is the placeholder and the accessible name: "Filter plans".
    explicit FilterField(const QString& purpose, QWidget* parent = nullptr);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace assay::ui
