// Two plans side by side, with what differs marked by sign and tint.
#pragma once

#include "engine/edit/difference.h"

#include <QDialog>

class QTreeWidget;

namespace assay::ui {

class DifferenceDialog : public QDialog {
    Q_OBJECT

public:
    DifferenceDialog(const Plan& left, const Plan& right, QWidget* parent);

private:
    void fill();

    std::vector<DifferenceSection> m_sections;
    QTreeWidget* m_rows;
    bool m_onlyChanges = false;
};

} // namespace assay::ui
