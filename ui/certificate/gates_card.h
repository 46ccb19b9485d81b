// Every gate of a certificate as a button with its outcome, above the evidence of the chosen one.
#pragma once

#include "ui/certificate/links.h"
#include "ui/widgets/sheet.h"

class QButtonGroup;

namespace assay::ui {

class GatesCard : public Card {
    Q_OBJECT

public:
    GatesCard(GateResults results, CertificateLinks links);

    void choose(Gate gate);

private:
    QLayout* makeStrip();
    QLayout* makeEvidence(const GateResult& result) const;
    QLayout* makeViolation(const Violation& violation) const;

    GateResults m_results;
    CertificateLinks m_links;
    QButtonGroup* m_buttons;
    QWidget* m_evidence = nullptr;
};

} // namespace assay::ui
