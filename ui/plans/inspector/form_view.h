// Shows a list of fields. When the list changes, the widgets of the fields that remain are kept,
// so an edit takes away neither the focus nor an open pop-up. A long form gets its widgets a few at
// a time, from the top, so that making them never stalls the window.
#pragma once

#include "ui/plans/inspector/field.h"

#include <QScrollArea>
#include <QTimer>

class QGridLayout;
class QLabel;

namespace assay::ui {

class FieldWidget;

class FormView : public QScrollArea {
    Q_OBJECT

public:
    explicit FormView(QWidget* parent = nullptr);

    void display(const std::vector<Field>& fields);
    bool isComplete() const { return m_rows.size() == m_fields.size(); }
    void commitTyping();
    void focusField(const QString& keyEnd); // or else the first that can be edited

Q_SIGNALS:
    void objected(const QString& why);

private:
    struct Row {
        QString key;
        std::size_t kind = 0;
        QLabel* label = nullptr; // null if the control spans both columns
        FieldWidget* control = nullptr;

        bool operator==(const Row&) const = default;
    };

    void showFields(std::size_t mostNewRows);
    Row makeRow(const Field& field);
    void arrange();

    QGridLayout* m_grid;
    std::vector<Field> m_fields;
    std::vector<Row> m_rows;
    QTimer m_moreRows;
};

} // namespace assay::ui
