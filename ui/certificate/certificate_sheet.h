// One certificate, laid out so that what it cannot find stands level with its verdict.
// A narrow sheet has one column, with that list just below the verdict.
#pragma once

#include "model/certificate/suite.h"
#include "ui/certificate/links.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

class GatesCard;

class CertificateSheet : public Sheet {
    Q_OBJECT

public:
    CertificateSheet();

    // A fault's input is relative to `project`.
    void setCertificate(const Certificate& certificate, bool stale, const Path& project,
                        const CertificateLinks& links);
    void setSuite(const SuiteCertificate& suite, bool stale, const CertificateLinks& links);
    void showGate(Gate gate);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange(QVBoxLayout* main, Card* cannotFind);
    void fitColumns();

    QBoxLayout* m_columns = nullptr;
    QVBoxLayout* m_main = nullptr;
    Card* m_cannotFind = nullptr;
    GatesCard* m_gates = nullptr;
};

} // namespace assay::ui
