// The bar above the drawing: the open plan's name, the state of its certificate, and its gates.
#pragma once

#include <QWidget>

class QHBoxLayout;
class QToolButton;

namespace assay::ui {

class ElidedLabel;
class GateBar;
class PlanDocument;
class PlanEvidence;

class PlanHeader : public QWidget {
    Q_OBJECT

public:
    PlanHeader(PlanDocument& document, const PlanEvidence& evidence, QWidget* parent = nullptr);

    GateBar& gates() const { return *m_gates; }
    void addButton(QAction* action, const QList<QAction*>& menu);

Q_SIGNALS:
    void certificateRequested();

private:
    void showName();
    void showCertificate();

    PlanDocument& m_document;
    const PlanEvidence& m_evidence;
    ElidedLabel* m_name;
    QToolButton* m_certificate;
    QHBoxLayout* m_row;
    GateBar* m_gates;
};

} // namespace assay::ui
