#include "ui/window/views.h"

#include "ui/certificate/certificate_view.h"
#include "ui/coverage/coverage_view.h"
#include "ui/plans/plans_view.h"
#include "ui/target/target_view.h"

namespace assay::ui {

std::vector<View*> makeViews(Session& session, Actions& actions)
{
    return {
        new TargetView(session, actions),
        new PlansView(session, actions),
        new CoverageView(session, actions),
        new CertificateView(session, actions),
    };
}

} // namespace assay::ui
