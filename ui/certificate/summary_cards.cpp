#include "ui/certificate/summary_cards.h"

#include "engine/stopping/trials_table.h"
#include "model/file/shell_words.h"
#include "model/verdict/wording.h"
#include "ui/devices/device_words.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct Cards {
    Q_DECLARE_TR_FUNCTIONS(Cards)
};

constexpr int emblemSize = 40;

QString gatesThat(Outcome outcome, const GateResults& gates)
{
    QStringList labels;
    for (const GateResult& result : gates) {
        if (result.outcome() == outcome)
            labels << gateLabel(result.gate).replace(' ', QChar::Nbsp);
    }
    return labels.join(", ");
}

QString reasonFor(const Certificate& certificate)
{
    switch (certificate.verdict()) {
    case CertificateVerdict::Certified:
        return Cards::tr("Every gate that applies ran and passed.");
    case CertificateVerdict::Provisional:
        return Cards::tr("No gate failed. Not run: %1.")
            .arg(gatesThat(Outcome::NotRun, certificate.gates));
    case CertificateVerdict::Refused:
        return Cards::tr("Failed: %1.").arg(gatesThat(Outcome::Fail, certificate.gates));
    }
    Q_UNREACHABLE();
}

QString campaignText(const Certificate& certificate)
{
    const std::optional<CampaignFigures>& campaign = certificate.campaign;
    if (!campaign)
        return Cards::tr("No campaign ran.");
    const QLocale locale;
    const QString runs = Cards::tr("%1 inputs in %2 s")
                             .arg(locale.toString(qlonglong{campaign->executions}),
                                  locale.toString(campaign->seconds, 'f', 1));
    if (!campaign->edges)
        return Cards::tr("The campaign ran %1. Coverage was not measured.").arg(runs);
    const bool inBlocks = certificate.build && !certificate.build->measuredModules.empty();
    return (inBlocks ? Cards::tr("The campaign ran %1 and covered %2 blocks.")
                     : Cards::tr("The campaign ran %1 and covered %2 edges."))
        .arg(runs, locale.toString(qlonglong{*campaign->edges}));
}

// A digest has nowhere to wrap. The whole of it is in the saved file.
QString abridged(const std::string& digest)
{
    constexpr std::size_t digitsShown = 16;
    return digest.empty() ? QString() : toQString(digest.substr(0, digitsShown)) + "…";
}

QString digestLines(const std::vector<FileDigest>& files)
{
    QStringList lines;
    for (const FileDigest& file : files)
        lines << toQString(file.sha256) + "  " + pathText(file.path);
    return lines.join('\n');
}

QLayout* makeInputs(const BuildRecord& build)
{
    constexpr int mostLines = 10;
    const QString title = Cards::tr("Files read (%1)").arg(build.inputs.size());
    return makeDisclosure(title, makeCodeBox(digestLines(build.inputs), title, mostLines));
}

void addRecipe(const Recipe& recipe, Facts& facts)
{
    if (recipe.authoredHarness)
        facts.emplace_back(Cards::tr("Run as written"), toQString(recipe.authoredHarness->path));
    facts.insert(
        facts.end(),
        {{Cards::tr("Seeds (%L1)").arg(recipe.seeds.count), abridged(recipe.seeds.sha256)},
         {Cards::tr("Corpus (%L1)").arg(recipe.corpus.count), abridged(recipe.corpus.sha256)},
         {Cards::tr("Dictionary"), abridged(recipe.dictionarySha256)}});
}

QString detailOf(const DetectorCheck& check)
{
    QStringList sentences{translated(check.account)};
    if (check.libraryInstrumented)
        sentences << (*check.libraryInstrumented
                          ? Cards::tr("It watches the library's code.")
                          : Cards::tr("It does not watch all of the library's code."));
    if (check.inputsRun)
        sentences << Cards::tr("Inputs run: %L1.").arg(*check.inputsRun);
    return sentences.join(' ');
}

Card* verdictCard(CertificateVerdict verdict, bool stale, const QString& reason,
                  const QString& figures, QLayout* below)
{
    const Look look = lookOf(verdict);
    const Colour tint = stale ? Colour::Muted : look.colour;
    const QString title = stale ? Cards::tr("%1, but stale").arg(look.label) : look.label;
    QVBoxLayout* text = makeColumn({makeLabel(title, TextStyle::Title), makeParagraph(reason),
                                    makeParagraph(figures, TextStyle::Muted)},
                                   0, spacing::tight);
    if (below)
        text->addLayout(below);
    auto* card = new Card({}, tint);
    card->setAccessibleName(Cards::tr("Verdict"));
    card->add(withEmblem(themedIcon(look.shape, tint), text));
    return card;
}

} // namespace

bool isOfProgram(const Certificate& certificate)
{
    const std::optional<BuildRecord>& build = certificate.build;
    return build && build->harnessSha256.empty() && !build->measuredModules.empty();
}

QLayout* withEmblem(const QIcon& icon, QLayout* text)
{
    QHBoxLayout* row = makeRow({}, 0, spacing::normal + spacing::tight);
    row->addWidget(new IconLabel(icon, emblemSize), 0, Qt::AlignTop);
    row->addLayout(text, 1);
    return row;
}

Card* makeVerdictCard(const Certificate& certificate, bool stale, QLayout* faultLinks)
{
    return verdictCard(certificate.verdict(), stale, reasonFor(certificate),
                       isOfProgram(certificate)
                           ? campaignText(certificate)
                           : producerText(certificate.producer) + ". " + campaignText(certificate),
                       faultLinks);
}

Card* makeVerdictCard(const SuiteCertificate& suite, bool stale)
{
    return verdictCard(
        suite.verdict(), stale, Cards::tr("A suite has the verdict of its weakest harness."),
        suite.edges ? Cards::tr("Between them they cover %L1 edges.").arg(*suite.edges)
                    : Cards::tr("Their joint coverage was not measured."),
        nullptr);
}

Card* makeHarnessesCard(const SuiteCertificate& suite, const CertificateLinks& links)
{
    auto* card = new Card(Cards::tr("Harnesses (%1)").arg(suite.harnesses.size()));
    for (const SuiteMember& member : suite.harnesses) {
        const Certificate& each = member.certificate;
        const Look look = lookOf(each.verdict());
        QStringList detail{look.label + '.', campaignText(each)};
        if (!each.faults.empty())
            detail << Cards::tr("Faults: %1.").arg(each.faults.size());
        QHBoxLayout* row =
            makeItem(look.icon(), toQString(each.plan), detail.join(' '), TextStyle::Strong);
        row->addWidget(makeLink(Cards::tr("Its certificate"),
                                [links, name = each.plan] { links.showHarness(name); }),
                       0, Qt::AlignTop);
        card->add(row);
    }
    return card;
}

Card* makeDetectorsCard(const Certificate& certificate)
{
    auto* card = new Card(Cards::tr("Detectors and their canaries"));
    if (!certificate.build || certificate.build->detectors.empty()) {
        card->add(makeParagraph(Cards::tr("No canary was run."), TextStyle::Muted));
        return card;
    }
    for (const DetectorCheck& check : certificate.build->detectors) {
        const Look look = lookOf(check.outcome);
        const QString name = translated(wording::of(check.detector));
        card->add(
            makeItem(look.icon(), Cards::tr("%1: %2").arg(name, look.label), detailOf(check)));
    }
    return card;
}

Card* makeGuessesCard(const Certificate& certificate)
{
    auto* card = new Card(Cards::tr("Guesses that it rests on"));
    for (const GuessedFact& guess : certificate.guesses)
        card->add(
            makeItem(themedIcon("guess", Colour::Muted),
                     Cards::tr("%1: %2").arg(toQString(guess.function), translated(guess.claim))));
    if (certificate.guesses.empty())
        card->add(makeParagraph(Cards::tr("None."), TextStyle::Muted));
    return card;
}

Card* makeTrialsCard(const Certificate& certificate)
{
    auto* card = new Card(Cards::tr("Trials after the gates"));
    std::string campaign;
    for (const TrialRecord& trial : certificate.trials) {
        if (std::exchange(campaign, trial.campaign) != trial.campaign)
            card->add(makeParagraph(toQString(campaign), TextStyle::Strong));
        const QIcon icon = trial.bugs > 0
                               ? themedIcon("bug", Colour::Fail)
                               : lookOf(trial.bugs ? Outcome::Pass : Outcome::NotRun).icon();
        card->add(makeItem(icon, translated(figuresOf(trial)), translated(stoppingOf(trial))));
    }
    return card;
}

Card* makeBuildCard(const Certificate& certificate)
{
    Facts facts{{Cards::tr("Producer"), toQString(certificate.producer)},
                {Cards::tr("Seed"), QString::number(certificate.seed)},
                {Cards::tr("Evidence key"), abridged(certificate.evidenceKey)},
                {Cards::tr("Plan SHA-256"), abridged(certificate.planSha256)}};
    if (certificate.recipe)
        addRecipe(*certificate.recipe, facts);
    const std::optional<BuildRecord>& build = certificate.build;
    if (build)
        facts.insert(
            facts.end(),
            {{Cards::tr("Harness SHA-256"), abridged(build->harnessSha256)},
             {Cards::tr("Compiler"), toQString(build->compiler)},
             {Cards::tr("Flags"), toQString(shellLine(build->flags))},
             {Cards::tr("Measured modules"), listText(build->measuredModules)},
             {Cards::tr("Device"), toQString(build->device)},
             {Cards::tr("Sandboxed"), build->sandboxed ? Cards::tr("yes") : Cards::tr("no")}});
    auto* card = new Card(Cards::tr("Build record"));
    card->add(makeFacts(facts, TextStyle::Code));
    if (build)
        card->add(makeInputs(*build));
    else
        card->add(makeParagraph(Cards::tr("Nothing was built."), TextStyle::Muted));
    return card;
}

} // namespace assay::ui
