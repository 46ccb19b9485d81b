// One certificate, laid out so that what it cannot find stands level with its verdict.
// A narrow sheet has one column.
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

class GatesCard;

class CertificateSheet : public Sheet {
    Q_OBJECT

public:
    explicit CertificateSheet(Session& session);

    void setCertificate(PlanId plan, const Certificate& certificate, bool stale);
    void showGate(Gate gate);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    Session& m_session;
    QBoxLayout* m_columns = nullptr;
    GatesCard* m_gates = nullptr;
};

} // namespace assay::ui
