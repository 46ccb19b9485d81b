#include "ui/findings/verdict_page.h"

#include "engine/followup/finding_report.h"
#include "ui/findings/finding_words.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/sheet.h"

#include <array>
#include <ranges>

namespace assay::ui {
namespace {

QString blameText(Party party)
{
    const std::array sentences{FindingWords::tr("The library is at fault"),
                               FindingWords::tr("The harness is at fault, not the library"),
                               FindingWords::tr("Whose fault it is has not been settled")};
    return sentences.at(static_cast<std::size_t>(party));
}

QString rulingText(ExceptionVerdict verdict)
{
    const std::array sentences{FindingWords::tr("It is a defect"),
                               FindingWords::tr("The harness threw the exception"),
                               FindingWords::tr("The stack, the heap or the time ran out"),
                               FindingWords::tr("The exception is part of the contract"),
                               FindingWords::tr("What the exception means is not known")};
    return sentences.at(static_cast<std::size_t>(verdict));
}

Card* makeAssayCard(const Finding& finding)
{
    const Look blame = blameLook(finding);
    auto* card = new Card(FindingWords::tr("Assay's verdict"), blame.colour);
    if (!finding.judgement) {
        card->add(makeItem(blame.icon(), FindingWords::tr("Only grouped so far"),
                           FindingWords::tr("No gate has run, so it is on no rung. If no triage is "
                                            "under way, choose Minimise and Judge."),
                           TextStyle::Strong));
        return card;
    }
    const Judgement& judgement = *finding.judgement;
    card->add(makeParagraph(rungText(judgement.rung, ladderOf(finding.crash)), TextStyle::Heading));
    card->add(makeItem(blame.icon(), blameText(judgement.blame.party),
                       translated(judgement.blame.why), TextStyle::Strong));
    if (judgement.ruling && judgement.ruling->why != judgement.blame.why)
        card->add(makeItem(themedIcon("fact", Colour::Accent),
                           rulingText(judgement.ruling->verdict), translated(judgement.ruling->why),
                           TextStyle::Strong));
    for (const RungStanding& rung : judgement.rungs) {
        if (rung.number == judgement.rung + 1)
            card->add(makeItem(themedIcon("arrow-up", Colour::Accent),
                               FindingWords::tr("Why it is not on rung %1").arg(rung.number),
                               translated(rung.needs), TextStyle::Strong));
    }
    return card;
}

Card* makeOverrideCard(const FindingOverride& verdict, LadderKind ladder)
{
    auto* card = new Card(FindingWords::tr("A person's verdict"), Colour::Accent);
    if (verdict.rung)
        card->add(makeParagraph(rungText(*verdict.rung, ladder), TextStyle::Strong));
    if (verdict.blame)
        card->add(makeItem(blameLook(*verdict.blame).icon(), blameText(*verdict.blame), {},
                           TextStyle::Strong));
    card->add(makeItem(themedIcon("edit", Colour::Accent), toQString(verdict.reason),
                       bylineText(verdict.author, verdict.at)));
    return card;
}

Card* makeSentencesCard(const QString& caption, const QString& icon,
                        const std::vector<Message>& sentences)
{
    auto* card = new Card(caption);
    for (const Message& sentence : sentences)
        card->add(makeItem(themedIcon(icon, Colour::Muted), translated(sentence)));
    return card;
}

QString standingText(const RungStanding& rung)
{
    QStringList lines;
    if (!rung.evidence.empty())
        lines << FindingWords::tr("Held: %1").arg(translated(rung.evidence));
    if (!rung.needs.empty())
        lines << translated(rung.needs);
    return lines.join('\n');
}

Card* makeRungsCard(const Judgement& judgement, const Path& project)
{
    auto* card = new Card(FindingWords::tr("Evidence for each rung"));
    for (const RungStanding& rung : std::views::reverse(judgement.rungs)) {
        card->add(makeItem(lookOf(rung.reached ? Outcome::Pass : Outcome::NotRun).icon(),
                           rungText(rung.number, rung.ladder), standingText(rung),
                           rung.reached ? TextStyle::Strong : TextStyle::Body));
    }
    for (const AttachedEvidence& attached : judgement.attached) {
        if (attached.kept.empty())
            continue;
        const QString action =
            FindingWords::tr("Copy the path of %1").arg(toQString(attached.fileName));
        card->add(makeCopyButton(action, pathText(project / attached.kept)));
    }
    return card;
}

Look recheckLook(RecheckOutcome outcome)
{
    switch (outcome) {
    case RecheckOutcome::StillFaults:
        return {lookOf(Outcome::Fail).shape, Colour::Fail, FindingWords::tr("It still faults")};
    case RecheckOutcome::Fixed:
        return {lookOf(Outcome::Pass).shape, Colour::Pass, FindingWords::tr("Fixed")};
    case RecheckOutcome::FaultsDifferently:
        return {lookOf(Severity::Warn).shape, Colour::Warning,
                FindingWords::tr("It faults differently")};
    case RecheckOutcome::NotRun:
        return lookOf(Outcome::NotRun);
    }
    Q_UNREACHABLE();
}

void addRecheck(Card& card, const FindingRecheck& recheck)
{
    const Look look = recheckLook(recheck.outcome);
    card.add(
        makeItem(look.icon(),
                 FindingWords::tr("Re-checked %1: %2").arg(bylineText({}, recheck.at), look.label),
                 translated(recheck.account), TextStyle::Strong));
    card.add(makeFacts({{FindingWords::tr("Sources"), shortPath(recheck.root)},
                        {FindingWords::tr("At commit"), toQString(recheck.commit)}}));
}

void addBisection(Card& card, const FindingBisection& bisection)
{
    QStringList candidates;
    for (const std::string& commit : bisection.candidates)
        candidates << toQString(commit);
    card.add(makeItem(themedIcon("diff", Colour::Accent),
                      FindingWords::tr("Bisected %1").arg(bylineText({}, bisection.at)),
                      translated(bisection.account), TextStyle::Strong));
    card.add(makeFacts({{FindingWords::tr("Commit"), toQString(bisection.commit)},
                        {FindingWords::tr("Subject"), toQString(bisection.subject)},
                        {FindingWords::tr("Author"), toQString(bisection.author)},
                        {FindingWords::tr("Date"), toQString(bisection.date)},
                        {FindingWords::tr("Candidates"), candidates.join('\n')}}));
}

Card* makeHistoryCard(const Finding& finding)
{
    auto* card = new Card(FindingWords::tr("In other versions"));
    if (!finding.rechecks.empty())
        addRecheck(*card, finding.rechecks.back());
    if (finding.bisection)
        addBisection(*card, *finding.bisection);
    return card;
}

} // namespace

QLayout* makeVerdictPage(const Finding& finding, const Path& project)
{
    QHBoxLayout* verdicts = makeRow({}, 0, spacing::wide);
    verdicts->addWidget(makeAssayCard(finding), 3);
    if (finding.overridden)
        verdicts->addWidget(makeOverrideCard(*finding.overridden, ladderOf(finding.crash)), 2);

    QVBoxLayout* page = makeColumn({}, spacing::wide, spacing::wide);
    page->addLayout(verdicts);
    if (!finding.rechecks.empty() || finding.bisection)
        page->addWidget(makeHistoryCard(finding));
    page->addWidget(makeSentencesCard(FindingWords::tr("Why it is one finding"), "bullet",
                                      finding.whyOneGroup));
    if (const std::vector<Message> unproved = unprovedOf(finding); !unproved.empty())
        page->addWidget(makeSentencesCard(FindingWords::tr("Not proved"), "blind", unproved));
    if (finding.judgement)
        page->addWidget(makeRungsCard(*finding.judgement, project));
    page->addStretch(1);
    return page;
}

} // namespace assay::ui
