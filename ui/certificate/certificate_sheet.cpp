#include "ui/certificate/certificate_sheet.h"

#include "ui/certificate/fault_card.h"
#include "ui/certificate/gates_card.h"
#include "ui/certificate/summary_cards.h"
#include "ui/theme/icons.h"

#include <QScrollBar>

namespace assay::ui {

CertificateSheet::CertificateSheet(Session& session) : Sheet(tr("Certificate")), m_session(session)
{
}

void CertificateSheet::setCertificate(PlanId plan, const Certificate& certificate, bool stale)
{
    Navigation& navigation = m_session.navigation();
    const PlanLinks links{
        [&navigation, plan](const Place& place) { Q_EMIT navigation.planRequested(plan, place); },
        [&navigation, plan](const Path& input) { Q_EMIT navigation.inputRequested(plan, input); }};

    QVBoxLayout* faultLinks = makeColumn({}, 0, 0);
    Card* verdict = makeVerdictCard(certificate, stale, faultLinks);
    m_gates = new GatesCard(certificate.gates, links.showPlace);
    QVBoxLayout* left = makeColumn({verdict, m_gates}, 0, spacing::wide);
    for (const Fault& fault : certificate.faults) {
        Card* card = makeFaultCard(fault, m_session.projectFolder(), links);
        QPushButton* link = makeLink(headlineOf(fault), [this, card] {
            verticalScrollBar()->setValue(card->y() - spacing::wide);
        });
        link->setIcon(themedIcon("bug", Colour::Fail));
        link->setFont(scaledFont(1, QFont::DemiBold));
        faultLinks->addLayout(makeRow({link, nullptr}));
        left->addWidget(card);
    }
    left->addStretch(1);

    QVBoxLayout* right =
        makeColumn({makeCannotFindCard(certificate), makeGuessesCard(certificate),
                    makePlatformsCard(certificate), makeBuildCard(certificate), nullptr},
                   0, spacing::wide);
    m_columns = makeRow({}, spacing::wide, spacing::wide);
    m_columns->addLayout(left, 4);
    m_columns->addLayout(right, 3);
    fitColumns();
    setContent(m_columns);
}

void CertificateSheet::resizeEvent(QResizeEvent* event)
{
    fitColumns();
    Sheet::resizeEvent(event);
}

void CertificateSheet::fitColumns()
{
    constexpr int digitsAcrossTwoColumns = 135;
    const bool wide = width() >= digitsAcrossTwoColumns * fontMetrics().horizontalAdvance('0');
    if (m_columns)
        m_columns->setDirection(wide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void CertificateSheet::showGate(Gate gate)
{
    m_gates->choose(gate);
    ensureWidgetVisible(m_gates);
}

} // namespace assay::ui
