#include "ui/model_producer/ask_model.h"

#include "ui/model_producer/consent.h"
#include "ui/model_producer/model_fields.h"
#include "ui/model_producer/model_words.h"
#include "ui/model_producer/replies_window.h"
#include "ui/session/job_specs.h"
#include "ui/session/session.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/form_dialog.h"
#include "ui/window/actions.h"

#include <QSpinBox>

namespace assay::ui {
namespace {

constexpr int mostReplies = 1000;

void askForPlans(Session& session, QWidget* window, const ModelProposeRequest& pattern)
{
    const auto answer = std::make_shared<std::optional<ModelProposal>>();
    const auto jobFor = [pattern, answer,
                         backends = session.backends()](const ModelSettings& model) {
        ModelProposeRequest request = pattern;
        request.model = model;
        return JobSpec{ModelWords::tr("Ask a model about %1").arg(nameOf(request.propose.target)),
                       {commandFor(request)},
                       [=](const Job& job) {
                           return tallyOf(
                               answer->emplace(proposeWithModel(request, backends, job)));
                       }};
    };
    startWithConsent(session, window, pattern.model, jobFor, [&session, window, answer](JobId job) {
        session.whenEnded(job, window, [&session, window, answer] {
            if (*answer)
                showReplies(session, window, **answer);
        });
    });
}

void askWhichModel(Session& session, QWidget* window)
{
    const TargetRequest target = session.target()->request;
    auto* form = new FormDialog(
        session, window, ModelWords::tr("Ask a Model for Plans"),
        ModelWords::tr("A language model proposes further plans for %1. They face the same gates "
                       "as any other, and it has no say in their ranking. You read the first "
                       "request before anything is sent.")
            .arg(nameOf(target)));
    const ModelFields model(*form);
    QSpinBox* wanted = makeCountBox(ModelProposeRequest().wanted, 1, mostReplies);
    QSpinBox* attempts = makeCountBox(ModelProposeRequest().attempts, 1, mostReplies);
    form->addFields(
        {{ModelWords::tr("Plans wanted"), wanted}, {ModelWords::tr("Most replies"), attempts}});
    form->ask(ModelWords::tr("Show the request…"), [=, &session] {
        if (const QString missing = model.whatIsMissing(); !missing.isEmpty())
            return form->complain(missing);
        askForPlans(session, window,
                    {{target, {session.projectFolder()}},
                     model.settings(),
                     wanted->value(),
                     attempts->value()});
        form->accept();
    });
}

} // namespace

void addModelAction(Actions& actions, Session& session, QWidget* owner)
{
    QAction* action = actions.add(
        {"model.ask", ModelWords::tr("Ask a Mode&l for Plans…"), Menu::Plan, 0, {}, "model"}, owner,
        [&session, owner] { askWhichModel(session, owner->window()); });
    const auto follow = [action, &session] {
        action->setEnabled(session.target() && !session.target()->target.program);
    };
    QObject::connect(&session, &Session::targetChanged, action, follow);
    follow();
}

} // namespace assay::ui
