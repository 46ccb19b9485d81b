#include "ui/window/views.h"

#include "ui/audit/audit_view.h"
#include "ui/campaigns/campaigns_view.h"
#include "ui/certificate/certificate_view.h"
#include "ui/coverage/coverage_view.h"
#include "ui/devices/devices_view.h"
#include "ui/findings/findings_view.h"
#include "ui/model_producer/ask_model.h"
#include "ui/model_producer/mcp_dialog.h"
#include "ui/patch/patch_view.h"
#include "ui/plans/plans_view.h"
#include "ui/platforms/platform_actions.h"
#include "ui/target/target_view.h"

namespace assay::ui {

std::vector<View*> makeViews(Session& session, Actions& actions)
{
    auto* campaigns = new CampaignsView(session, actions); // first: other views offer these actions
    addPlatformActions(actions, session, campaigns);
    addModelAction(actions, session, campaigns);
    addMcpAction(actions, session, campaigns);
    auto* target = new TargetView(session, actions);
    auto* plans = new PlansView(session, actions);
    auto* coverage = new CoverageView(session, actions);
    auto* certificate = new CertificateView(session, actions);
    QObject::connect(certificate, &CertificateView::editRequested, plans, &PlansView::applyEdits);
    auto* findings = new FindingsView(session, actions);
    auto* audit = new AuditView(session, actions);
    auto* patch = new PatchView(session, actions);
    auto* devices = new DevicesView(session, actions);
    return {target, plans, coverage, certificate, campaigns, findings, audit, patch, devices};
}

} // namespace assay::ui
