#include "ui/window/views.h"

#include "ui/audit/audit_view.h"
#include "ui/certificate/certificate_view.h"
#include "ui/coverage/coverage_view.h"
#include "ui/findings/findings_view.h"
#include "ui/plans/plans_view.h"
#include "ui/target/target_view.h"

namespace assay::ui {

std::vector<View*> makeViews(Session& session, Actions& actions)
{
    auto* target = new TargetView(session, actions);
    auto* plans = new PlansView(session, actions);
    auto* coverage = new CoverageView(session, actions);
    auto* certificate = new CertificateView(session, actions);
    QObject::connect(certificate, &CertificateView::editRequested, plans, &PlansView::applyEdits);
    return {
        target,
        plans,
        coverage,
        certificate,
        new FindingsView(session, actions),
        new AuditView(session, actions),
    };
}

} // namespace assay::ui
