// The static gates' outcomes for the open plan, as a row of buttons that follow every edit.
#pragma once

#include "model/verdict/gate.h"

#include <QWidget>

class QToolButton;

namespace assay::ui {

class PlanDocument;

class GateBar : public QWidget {
    Q_OBJECT

public:
    explicit GateBar(PlanDocument& document, QWidget* parent = nullptr);

Q_SIGNALS:
    void gatePicked(assay::Gate gate);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fitLabels();

    PlanDocument& m_document;
    std::map<Gate, QToolButton*> m_buttons;
};

} // namespace assay::ui
