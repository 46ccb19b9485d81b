#include "ui/model_producer/replies_window.h"

#include "ui/model_producer/model_words.h"
#include "ui/session/session.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/page_header.h"
#include "ui/widgets/sheet.h"

#include <QDialog>

namespace assay::ui {
namespace {

constexpr QSize repliesSize{720, 400};

// A reply that never became a plan met no gate.
Outcome outcomeOfReply(const ModelAttempt& attempt)
{
    if (attempt.judgement.outcome == ReplyOutcome::Accepted)
        return Outcome::Pass;
    if (attempt.judgement.outcome == ReplyOutcome::Repeated)
        return Outcome::NotApplicable;
    return attempt.plan ? Outcome::Fail : Outcome::NotRun;
}

const StoredPlan* storedPlanOf(const ModelAttempt& attempt, const Proposal& proposal)
{
    if (attempt.judgement.outcome != ReplyOutcome::Accepted)
        return nullptr;
    const auto found = std::ranges::find(proposal.plans, attempt.plan.value().name,
                                         [](const StoredPlan& each) { return each.plan.name; });
    return found == proposal.plans.end() ? nullptr : &*found;
}

QLayout* makeReplies(const ModelProposal& answer, Navigation& navigation)
{
    QVBoxLayout* column = makeColumn({}, spacing::wide, spacing::normal + spacing::tight);
    for (int number = 1; const ModelAttempt& attempt : answer.attempts) {
        const QString title = (attempt.isRepair ? ModelWords::tr("Reply %1, a repair: %2")
                                                : ModelWords::tr("Reply %1: %2"))
                                  .arg(number++)
                                  .arg(translated(describe(attempt.judgement.outcome)));
        QHBoxLayout* row = makeItem(lookOf(outcomeOfReply(attempt)).icon(), title,
                                    translatedLines(attempt.judgement.reasons), TextStyle::Strong);
        if (const StoredPlan* plan = storedPlanOf(attempt, answer.proposal))
            row->addWidget(
                makeLink(ModelWords::tr("Open %1").arg(toQString(plan->plan.name)),
                         [&navigation, id = plan->id] { Q_EMIT navigation.planRequested(id); }),
                0, Qt::AlignTop);
        column->addLayout(row);
    }
    column->addStretch(1);
    return column;
}

} // namespace

QString tallyOf(const ModelProposal& answer)
{
    return ModelWords::tr("Replies: %1. Plans accepted: %2.")
        .arg(answer.attempts.size())
        .arg(std::ranges::count(answer.attempts, Outcome::Pass, outcomeOfReply));
}

void showReplies(Session& session, QWidget* parent, const ModelProposal& answer)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(ModelWords::tr("The Model's Replies"));
    auto* header = new PageHeader;
    header->setProperty("ruled", true);
    header->setText(tallyOf(answer),
                    ModelWords::tr("An accepted plan passed the static gates and builds. Certify "
                                   "it to learn the rest."));
    header->addButton(makeButton(ModelWords::tr("Close"), [dialog] { dialog->close(); }));
    auto* failure = new Banner(dialog);
    if (answer.failure)
        failure->say(lookOf(Severity::Warn), translated(answer.failure->message()));
    auto* sheet = new Sheet(ModelWords::tr("Replies"));
    sheet->setContent(makeReplies(answer, session.navigation()));
    QVBoxLayout* column = makeColumn({header, failure, sheet}, 0, 0);
    column->setStretchFactor(sheet, 1);
    dialog->setLayout(column);
    dialog->resize(repliesSize);
    QObject::connect(&session, &Session::projectChanged, dialog, &QDialog::close);
    dialog->show();
}

} // namespace assay::ui
