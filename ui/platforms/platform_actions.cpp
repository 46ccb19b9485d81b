#include "ui/platforms/platform_actions.h"

#include "engine/jvm/jvm_backends.h"
#include "ui/devices/run_on_box.h"
#include "ui/platforms/differential_window.h"
#include "ui/platforms/phone_window.h"
#include "ui/platforms/platform_list.h"
#include "ui/platforms/platform_runs.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/form_dialog.h"
#include "ui/window/actions.h"

#include <QSpinBox>

namespace assay::ui {
namespace {

using OpenOnPlan = void (*)(Session&, QWidget*, const CurrentPlan&,
                            const std::vector<std::string>&);

void askWhereToCertify(Session& session, QWidget* parent, const CurrentPlan& current,
                       const std::vector<std::string>& ticked)
{
    auto* form = new FormDialog(
        session, parent, PlatformList::tr("Certify %1").arg(toQString(current.plan.name)),
        PlatformList::tr("The gates and the campaign run in one place. The corpus is then replayed "
                         "on each further platform, and every run goes on the certificate."));
    auto* device = new RunOnBox(session);
    auto* platforms = new PlatformList(session.devices(), ticked);
    QSpinBox* campaign = makeSecondsBox(static_cast<int>(CertifyRequest().campaignSeconds),
                                        PlatformList::tr("No campaign"));
    form->addField(PlatformList::tr("Run on"), device);
    form->addField(PlatformList::tr("Further platforms"), platforms);
    form->addField(PlatformList::tr("Fuzz for"), campaign);
    form->ask(PlatformList::tr("Start certifying"), [=, &session, id = current.id] {
        session.certifyLike({id}, {.options = {.device = device->device()},
                                   .campaignSeconds = static_cast<double>(campaign->value()),
                                   .platforms = platforms->ticked()});
        form->accept();
    });
}

// With the further platforms of its certificate ticked.
void openOnCurrentPlan(Session& session, QWidget* parent, OpenOnPlan open)
{
    Q_EMIT session.saveRequested();
    const CurrentPlan current = *session.currentPlan();
    const auto read = [project = session.project(), id = current.id] {
        const auto stored = project->certificate(id);
        return stored ? furtherPlatformsOf(stored->certificate) : std::vector<std::string>();
    };
    session.background().inOrder(
        parent, read,
        [=, &session, folder = session.projectFolder()](const std::vector<std::string>& further) {
            if (folder == session.projectFolder())
                open(session, parent, current, further);
        });
}

} // namespace

void addPlatformActions(Actions& actions, Session& session, QWidget* owner)
{
    const auto add = [&](const char* id, const QString& text, const char* icon, OpenOnPlan open) {
        QAction* action =
            actions.add({id, text, Menu::Run, 0, {}, icon}, owner, [&session, owner, open] {
                openOnCurrentPlan(session, owner->window(), open);
            });
        action->setEnabled(false);
        QObject::connect(&session, &Session::currentPlanChanged, action, [action, &session] {
            action->setEnabled(session.currentPlan() &&
                               !session.currentPlan()->plan.target.program);
            action->setVisible(!session.currentPlan() ||
                               !isJvm(session.currentPlan()->plan.target));
        });
    };
    add("platforms.certify", PlatformList::tr("Certify on Other Platforms…"), "devices",
        askWhereToCertify);
    add("platforms.differential", PlatformList::tr("Run the Differential…"), "diff",
        openDifferentialWindow);
    add("platforms.phone", PlatformList::tr("Run on a Phone…"), "phone",
        [](Session& its, QWidget* parent, const CurrentPlan& current,
           const std::vector<std::string>&) { openPhoneWindow(its, parent, current); });
}

} // namespace assay::ui
