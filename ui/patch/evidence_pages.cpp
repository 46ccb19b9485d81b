#include "ui/patch/evidence_pages.h"

#include "ui/certificate/fault_card.h"
#include "ui/findings/finding_words.h"
#include "ui/patch/patch_words.h"
#include "ui/plans/trial/hex_view.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {
namespace {

constexpr std::size_t largestWitness = 16 * mebibyte;
constexpr int mostWitnessRows = 4;
constexpr int mostFramesInView = 6;
constexpr int mostReportInView = 20;

QString groupOf(const PatchFault& fault)
{
    if (fault.isWitness)
        return PatchWords::tr("Witnesses");
    const std::array groups{PatchWords::tr("Fixed"), PatchWords::tr("Still there"),
                            PatchWords::tr("Changed by the patch"),
                            PatchWords::tr("Introduced by the patch"),
                            PatchWords::tr("Unrelated to the patch")};
    return groups.at(static_cast<std::size_t>(fault.fate));
}

QLayout* makeWitnessBytes(const PatchFault& fault, Background& background)
{
    QLabel* caption = makeParagraph({}, TextStyle::Muted);
    auto* bytes = new HexView;
    bytes->setUnmarkedName({});
    bytes->hide();
    background.run(
        bytes, [file = fault.input] { return readBytes(file, largestWitness); },
        [=, isMinimised = fault.isMinimised](std::string input) {
            constexpr int bytesInRow = 16;
            const auto size = std::ssize(input);
            caption->setText((isMinimised ? PatchWords::tr("Its input, minimised to %1")
                                          : PatchWords::tr("Its input, of %1"))
                                 .arg(bytesText(size)));
            const auto rows = std::min<std::int64_t>(size / bytesInRow + 1, mostWitnessRows);
            bytes->setFixedHeight(static_cast<int>(rows) * (bytes->fontMetrics().height() + 4) +
                                  spacing::normal);
            bytes->setInput(std::make_shared<const std::string>(std::move(input)), {});
            bytes->setVisible(size > 0);
        },
        [caption](const Error& failure) { caption->setText(translated(failure.message())); });
    return makeColumn({caption, bytes}, 0, spacing::tight);
}

QLayout* makeFaultLeads(const PatchFault& fault, const HarnessAttempt& attempt,
                        Navigation& navigation)
{
    QHBoxLayout* row =
        makeRow({makeCopyButton(PatchWords::tr("Copy the input's path"), toQString(fault.input))});
    if (!attempt.harness.empty())
        row->addWidget(
            makeCopyButton(PatchWords::tr("Copy the harness's path"), toQString(attempt.harness)));
    if (attempt.planId) {
        QPushButton* link = makeLink(PatchWords::tr("Try the input"),
                                     [&navigation, plan = *attempt.planId, input = fault.input] {
                                         Q_EMIT navigation.inputRequested(plan, input);
                                     });
        link->setToolTip(PatchWords::tr("In Plans, call by call"));
        row->addWidget(link);
    }
    row->addStretch(1);
    return row;
}

Card* makePatchFaultCard(const PatchFault& fault, const PatchCheck& check, Session& session)
{
    const auto position = static_cast<std::size_t>(fault.attempt);
    const HarnessAttempt attempt =
        position < check.attempts.size() ? check.attempts[position] : HarnessAttempt();
    const CrashRecord& crash = fault.crash();
    auto* card = new Card;
    card->setAccessibleName(endingText(crash));
    card->add(makeItem(lookOf(fault.fate).icon(), endingText(crash), translated(fault.why),
                       TextStyle::Strong));
    card->add(makeFacts({{PatchWords::tr("Before the patch"), endingText(fault.before)},
                         {PatchWords::tr("After it"), endingText(fault.after)},
                         {PatchWords::tr("Harness"), toQString(attempt.name)}}));
    if (!fault.input.empty()) {
        card->add(makeWitnessBytes(fault, session.background()));
        card->add(makeFaultLeads(fault, attempt, session.navigation()));
    }
    std::vector<Frame> frames;
    for (const OwnedFrame& owned : crash.stack)
        frames.push_back(owned.frame);
    if (!frames.empty() && fault.fate != FaultFate::Fixed)
        card->add(makeCodeBox(stackText(frames), PatchWords::tr("Stack"), mostFramesInView));
    const QString report = PatchWords::tr("The detector's report");
    card->add(
        makeDisclosure(report, makeCodeBox(toQString(crash.report), report, mostReportInView)));
    return card;
}

Card* makeRemarksCard(const QString& caption, const std::vector<Message>& sentences)
{
    auto* card = new Card(caption);
    for (const Message& sentence : sentences)
        card->add(makeItem(themedIcon("bullet", Colour::Accent), translated(sentence)));
    return card;
}

QString effortText(const QString& pattern, const FuzzingEffort& effort)
{
    return pattern.arg(effort.executions).arg(effort.seconds, 0, 'f', 1);
}

QString detailOfAttempt(const HarnessAttempt& attempt)
{
    QStringList parts{attempt.producer == "user" ? PatchWords::tr("Yours")
                                                 : producerText(attempt.producer)};
    if (attempt.before)
        parts << effortText(PatchWords::tr("before: %L1 inputs in %L2 s"), *attempt.before);
    if (attempt.after)
        parts << effortText(PatchWords::tr("after: %L1 inputs in %L2 s"), *attempt.after);
    return (parts.join(" · ") + '\n' + translatedLines(attempt.reasons)).trimmed();
}

QLayout* makeNothingPage(const QString& title, const QString& advice)
{
    return makeColumn({new EmptyState({}, title, advice)});
}

} // namespace

FaultsPage makeFaultsPage(const PatchCheck& check, Session& session)
{
    if (check.faults.empty())
        return {makeNothingPage(PatchWords::tr("No input faulted"),
                                PatchWords::tr("Neither before the patch, nor after it."))};
    QVBoxLayout* column = makeColumn({}, spacing::wide);
    FaultsPage page{column};
    std::map<QString, QVBoxLayout*> groups;
    for (const PatchFault& fault : check.faults) {
        QVBoxLayout*& group = groups[groupOf(fault)];
        if (group == nullptr) {
            group = makeColumn({makeLabel(groupOf(fault), TextStyle::Caption)});
            column->addLayout(group);
            column->addSpacing(spacing::normal);
        }
        group->addWidget(page.cards.emplace_back(makePatchFaultCard(fault, check, session)));
    }
    column->addStretch(1);
    return page;
}

QLayout* makeGapsPage(const PatchCheck& check)
{
    if (check.notExercised.empty() && check.remarks.empty())
        return makeNothingPage(
            PatchWords::tr("Nothing is listed"),
            PatchWords::tr("The graph has the lines that ran in each function."));
    QVBoxLayout* column = makeColumn({}, spacing::wide, spacing::wide);
    if (!check.notExercised.empty())
        column->addWidget(makeRemarksCard(PatchWords::tr("The check says nothing about these"),
                                          check.notExercised));
    if (!check.remarks.empty())
        column->addWidget(makeRemarksCard(PatchWords::tr("Remarks"), check.remarks));
    column->addStretch(1);
    return column;
}

QLayout* makeAttemptsPage(const PatchCheck& check, Session& session)
{
    if (check.attempts.empty())
        return makeNothingPage(PatchWords::tr("No harness was tried"), translated(check.why));
    QVBoxLayout* column = makeColumn(
        {makeParagraph(PatchWords::tr("A harness is accepted if it passes the gates, builds, and "
                                      "faults in the region before the patch."),
                       TextStyle::Muted)},
        spacing::wide, spacing::normal + spacing::tight);
    for (const HarnessAttempt& attempt : check.attempts) {
        const Look look = lookOf(attempt.outcome);
        QHBoxLayout* row =
            makeItem(look.icon(), PatchWords::tr("%1: %2").arg(toQString(attempt.name), look.label),
                     detailOfAttempt(attempt), TextStyle::Strong);
        if (attempt.planId)
            row->addWidget(makeLink(PatchWords::tr("Open the plan"),
                                    [&session, plan = *attempt.planId] {
                                        Q_EMIT session.navigation().planRequested(plan);
                                    }),
                           0, Qt::AlignTop);
        column->addLayout(row);
    }
    column->addStretch(1);
    return column;
}

} // namespace assay::ui
