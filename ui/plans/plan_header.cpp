#include "ui/plans/plan_header.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/document/plan_evidence.h"
#include "ui/plans/problems/gate_bar.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QMenu>

namespace assay::ui {

PlanHeader::PlanHeader(PlanDocument& document, const PlanEvidence& evidence, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_evidence(evidence),
      m_name(new ElidedLabel(Colour::Text)),
      m_certificate(makeToolButton({}, tr("Certificate of this plan"),
                                   [this] { Q_EMIT certificateRequested(); })),
      m_row(makeRow({m_name, m_certificate}, 0, spacing::tight)),
      m_gates(new GateBar(document))
{
    m_name->setFont(scaledFont(1.25, QFont::DemiBold));
    m_row->setContentsMargins(spacing::tight, 0, 0, 0);
    m_row->setStretchFactor(m_name, 1);
    m_certificate->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setLayout(makeColumn({widgetOf(m_row), m_gates}, spacing::tight, 0));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &PlanDocument::planChanged, this, &PlanHeader::showName);
    connect(&evidence, &PlanEvidence::changed, this, &PlanHeader::showCertificate);
    showCertificate();
}

void PlanHeader::addButton(QAction* action, const QList<QAction*>& menu)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::MenuButtonPopup);
    button->setStyleSheet(
        "QToolButton { padding-right: 10px; } QToolButton::menu-button { border: none; }");
    button->setMenu(new QMenu(button));
    button->menu()->addActions(menu);
    m_row->addWidget(button);
}

void PlanHeader::showName()
{
    const QString name = toQString(m_document.plan().name);
    m_name->setLine(name);
    m_name->setToolTip(plainTooltip(name + '\n' + producerText(m_document.plan().producer)));
}

void PlanHeader::showCertificate()
{
    Look look = lookOf(Outcome::NotRun);
    look.label = tr("Not certified");
    QString detail = tr("Certify builds the plan, runs it and issues a certificate.");
    if (const auto& why = m_evidence.staleBecause()) {
        look = staleLook();
        detail = translated(*why);
    } else if (const auto& certificate = m_evidence.certificate()) {
        look = lookOf(certificate->verdict());
        detail = tr("Show the certificate.");
    }
    m_certificate->setIcon(look.icon());
    m_certificate->setText(look.label);
    m_certificate->setToolTip(plainTooltip(detail));
    m_certificate->setAccessibleDescription(look.label);
}

} // namespace assay::ui
