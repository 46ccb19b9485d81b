// Every gate of a certificate as a button with its outcome, above the evidence of the chosen one.
#pragma once

#include "model/verdict/verdict.h"
#include "ui/widgets/sheet.h"

class QButtonGroup;

namespace assay::ui {

class GatesCard : public Card {
    Q_OBJECT

public:
    GatesCard(GateResults results, std::function<void(const Place&)> showPlace);

    void choose(Gate gate);

private:
    QLayout* makeStrip();
    QLayout* makeEvidence(const GateResult& result) const;
    QLayout* makeViolation(const Violation& violation) const;

    GateResults m_results;
    std::function<void(const Place&)> m_showPlace;
    QButtonGroup* m_buttons;
    QWidget* m_evidence = nullptr;
};

} // namespace assay::ui
