#include "engine/followup/finding_report.h"

#include "engine/followup/other_sources.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/triage_cli.def"
#include "model/version.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay {
namespace {

using namespace doc;
using Rows = std::vector<std::vector<Phrase>>;

constexpr std::size_t mostFrames = 24;
constexpr std::size_t mostBytesShown = 512;

std::string hexDump(std::string_view bytes)
{
    constexpr std::size_t width = 16;
    std::string dump;
    for (std::size_t offset = 0; offset < bytes.size(); offset += width) {
        std::string digits;
        std::string letters;
        for (const unsigned char byte : bytes.substr(offset, width)) {
            digits += fmt::format("{:02x} ", byte);
            letters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
        }
        dump += fmt::format("{:08x}  {:<48} {}\n", offset, digits, letters);
    }
    return dump;
}

template <class Value, class Spell>
Message spelledOrNone(const std::optional<Value>& value, Spell spell)
{
    return value ? asArgument(spell(*value)) : verbatim("-");
}

// A rung that is not reached may hold some of its evidence all the same.
Message standingOf(const RungStanding& rung)
{
    if (rung.evidence.empty() || rung.needs.empty())
        return rung.needs.empty() ? rung.evidence : rung.needs;
    return text::reportHeldAndNeeded(rung.evidence, rung.needs);
}

class FindingSections {
public:
    FindingSections(const ReportedFinding& reported, int level)
        : m_finding(reported.finding),
          m_reproducer(reported.reproducer),
          m_root(libraryFolderOf(m_finding.origin)),
          m_level(level)
    {
    }

    Blocks all() &&
    {
        addSummary();
        addUnproved();
        addStack(text::findingStackHeading(), m_finding.crash.stack);
        addStack(text::findingFreedHeading(), m_finding.crash.freedBy);
        addStack(text::findingAllocatedHeading(), m_finding.crash.allocatedBy);
        addReproduction();
        if (m_finding.judgement)
            addJudgement(*m_finding.judgement);
        addHistory();
        heading(text::findingReportHeading());
        m_blocks.emplace_back(Listing{m_finding.crash.report});
        return std::move(m_blocks);
    }

private:
    void heading(const Message& title) { m_blocks.emplace_back(Heading{title, m_level}); }
    void paragraph(const Phrase& words) { m_blocks.emplace_back(Paragraph{{words}}); }
    void table(std::string key, std::vector<Column> columns, Rows rows)
    {
        m_blocks.emplace_back(
            Table{std::move(key), labelOf(m_finding.id), std::move(columns), std::move(rows)});
    }

    void addSummary()
    {
        const std::optional<Judgement>& judged = m_finding.judgement;
        Rows rows{{text::reportSubject(), code(m_finding.origin.name)},
                  {text::reportRung(),
                   judged ? text::reportOnRung(judged->rung, topRung,
                                               claimOfRung(judged->rung, ladderOf(m_finding.crash)))
                          : Message()},
                  {text::reportBlame(),
                   judged ? text::reportWordAndWhy(wordFor(judged->blame.party), judged->blame.why)
                          : Message()},
                  {text::reportRate(),
                   judged && judged->reproduction
                       ? text::reportHits(judged->reproduction->hits, judged->reproduction->runs)
                       : Message()},
                  {text::reportInputs(), asArgument(m_finding.inputs.size())},
                  {text::reportStatus(), wordFor(m_finding.status)}};
        if (!m_finding.crash.detail.empty())
            rows.insert(rows.begin(), {text::reportDetail(), code(m_finding.crash.detail)});
        if (judged && judged->ruling)
            rows.push_back(
                {text::f3Ruling(),
                 text::reportWordAndWhy(wordFor(judged->ruling->verdict), judged->ruling->why)});
        if (const auto& build = m_finding.origin.build)
            rows.push_back({text::reportCompiler(), verbatim(build->compiler)});
        table("finding", {{}, {}}, std::move(rows));
        if (const auto& persons = m_finding.overridden) {
            const Message rung = spelledOrNone(persons->rung, [](int each) { return each; });
            const Message blame =
                spelledOrNone(persons->blame, [](Party each) { return wordFor(each); });
            paragraph(text::findingOverrideLine(persons->author, rung, blame, persons->reason));
        }
    }

    void addUnproved()
    {
        List claims;
        for (const Message& claim : unprovedOf(m_finding))
            claims.items.push_back({claim});
        m_blocks.emplace_back(Panel{text::findingUnprovedHeading(), Outcome::NotRun, {claims}});
    }

    void addStack(const Message& title, const OwnedFrames& stack)
    {
        Rows rows;
        for (const auto& [frame, owner] :
             std::span(stack).first(std::min(stack.size(), mostFrames))) {
            const auto& at = frame.location;
            rows.push_back(
                {code(frame.function),
                 code(at ? fmt::format("{}:{}", movedWord(at->file, m_root, "."), at->line) : " "),
                 Phrase(wordFor(owner), Style::Faint)});
        }
        if (rows.empty())
            return;
        heading(title);
        table({}, {{text::reportFunction()}, {text::reportWhere()}, {text::reportWhose()}},
              std::move(rows));
    }

    void addReproduction()
    {
        heading(text::reportReproduce());
        const auto* made = std::get_if<Reproducer>(&m_reproducer);
        if (made == nullptr)
            return paragraph(std::get<Message>(m_reproducer));
        const bool isJava = isJvm(m_finding.origin.target);
        if (!made->source)
            paragraph(text::reportSaveInput());
        else
            paragraph(isJava ? text::junitSaveSource(made->source->name)
                             : text::reportSaveSource(made->source->name));
        m_blocks.emplace_back(Listing{"here=.; " + made->command, "sh"});
        paragraph(text::reportInputSize(made->input.size(),
                                        std::min(made->input.size(), mostBytesShown)));
        m_blocks.emplace_back(Listing{hexDump(made->input.substr(0, mostBytesShown))});
        if (made->source)
            m_blocks.emplace_back(Listing{made->source->text, isJava ? "java" : "c"});
    }

    void addJudgement(const Judgement& judgement)
    {
        Rows rungs;
        for (const RungStanding& rung : judgement.rungs)
            rungs.push_back(
                {marked(rung.reached ? Outcome::Pass : Outcome::NotRun, asArgument(rung.number)),
                 claimOfRung(rung.number, rung.ladder), standingOf(rung)});
        heading(text::findingLadderHeading());
        table("ladder", {{text::reportRung()}, {text::reportClaim()}, {text::reportEvidence()}},
              std::move(rungs));

        Rows gates;
        for (const FindingGateResult& result : judgement.gates) {
            const std::vector<Violation>& violations = result.checked().violations;
            const Message said =
                violations.empty() ? purposeOf(result.gate) : violations[0].message;
            gates.push_back({text::reportGateName(wordFor(result.gate), titleOf(result.gate)),
                             marked(result.outcome()),
                             result.reason() != nullptr ? *result.reason() : said});
        }
        heading(text::findingGatesHeading());
        table("gates", {{text::reportGate()}, {text::reportOutcome()}, {text::reportDetail()}},
              std::move(gates));
    }

    void addHistory()
    {
        List lines;
        if (m_finding.bisection)
            lines.items.push_back({m_finding.bisection->account});
        for (const FindingRecheck& each : m_finding.rechecks)
            lines.items.push_back({{each.at, Style::Faint}, code(each.commit), each.account});
        for (const FindingNote& note : m_finding.notes)
            lines.items.push_back(
                {{note.at, Style::Faint}, {note.author, Style::Strong}, verbatim(note.text)});
        if (lines.items.empty())
            return;
        heading(text::reportHistory());
        m_blocks.emplace_back(std::move(lines));
    }

    const Finding& m_finding;
    const std::variant<Reproducer, Message>& m_reproducer;
    Path m_root;
    int m_level;
    Blocks m_blocks;
};

} // namespace

doc::Document findingsReport(std::span<const ReportedFinding> findings)
{
    const bool isAlone = findings.size() == 1;
    Document document{isAlone ? headlineOf(findings.front().finding)
                              : text::findingsHeading(findings.size()),
                      text::reportMadeBy(assayVersion())};
    for (const ReportedFinding& reported : findings) {
        if (!isAlone)
            document.blocks.emplace_back(Heading{headlineOf(reported.finding)});
        std::ranges::move(FindingSections(reported, isAlone ? 1 : 2).all(),
                          std::back_inserter(document.blocks));
    }
    return document;
}

Message headlineOf(const Finding& finding)
{
    const CrashRecord& crash = finding.crash;
    const std::string label = labelOf(finding.id);
    return crash.topFrame.empty() ? text::findingTitleNoFrame(label, crash.kind)
                                  : text::findingTitle(label, crash.kind, crash.topFrame);
}

std::vector<Message> unprovedOf(const Finding& finding)
{
    return finding.judgement ? finding.judgement->unproved
                             : std::vector<Message>{text::reportOnlyGrouped()};
}

} // namespace assay
