// The band at the top of a view: what it shows, a line about it, and its buttons.
#pragma once

#include <QWidget>

namespace assay::ui {

class ElidedLabel;

class PageHeader : public QWidget {
public:
    PageHeader();

    void setText(const QString& title, const QString& detail);
    void addButton(QWidget* button);

private:
    ElidedLabel* m_title;
    ElidedLabel* m_detail;
};

} // namespace assay::ui
