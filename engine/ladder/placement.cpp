#include "engine/ladder/placement.h"

#include "engine/ladder/ceiling.h"
#include "engine/ladder/fault_sites.h"
#include "engine/ladder/finding_trial.h"
#include "engine/ladder/gates/finding_gates.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/ladder.def"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr int reducibleRung = 2;
constexpr int memorySafetyRung = 3;
constexpr int sinkRung = 5;
constexpr std::size_t mostRangesNamed = 6;

// Of one rung, apart from those below it.
struct Grounds {
    Message held;
    Message lacking; // empty if its evidence is all there
};

Message joined(const Message& first, const Message& second)
{
    return first.empty() ? second : second.empty() ? first : text::ladderAnd(first, second);
}

bool isCircular(const CrashRecord& crash, const SecondOpinion& opinion)
{
    return opinion.oracle == Oracle::Valgrind && crash.reporter == Reporter::Valgrind;
}

// Why a gate did not pass; empty if it did.
Message objectionOf(const Judgement& judgement, FindingGate gate)
{
    const FindingGateResult* result = resultOf(judgement.gates, gate);
    if (result == nullptr)
        return text::rungGateMissing(wordFor(gate));
    if (result->reason())
        return *result->reason();
    const std::vector<Violation>& violations = result->checked().violations;
    const auto block = std::ranges::find(violations, Severity::Block, &Violation::severity);
    return block == violations.end() ? Message() : block->message;
}

Grounds realAndReducible(const Finding& finding, const Judgement& judgement)
{
    const auto& count = judgement.reproduction;
    Grounds grounds;
    if (count && count->hits > 0)
        grounds.held = text::rungReproduced(count->hits, count->runs);
    if (const Message why = objectionOf(judgement, FindingGate::F1); !why.empty())
        return {grounds.held, text::rungNeedsReproduction(why)};
    if (const Message why = objectionOf(judgement, FindingGate::F2); !why.empty())
        return {grounds.held, text::rungNeedsMinimising(why)};
    if (const auto& smaller = finding.minimised)
        grounds.held =
            joined(grounds.held, text::rungMinimised(smaller->originalSize, smaller->size));
    const FindingGateResult* artefact = resultOf(judgement.gates, FindingGate::F5);
    if (artefact && artefact->outcome() == Outcome::Fail)
        grounds.lacking = objectionOf(judgement, FindingGate::F5);
    return grounds;
}

// Its sanitizer cannot be taken out, so nothing can give a second opinion on it.
Grounds needsSources(const Finding& finding, const FindingBlame& blame)
{
    const OwnedFrames& stack = finding.crash.stack;
    const auto own = std::ranges::find(stack, Owner::Harness, &OwnedFrame::owner);
    const Message remedy = own != stack.end() && own->frame.location
                               ? text::rungNeedsThisSource(own->frame.location->file)
                               : text::rungNeedsSource();
    const Message lacking = joined(text::rungNeedsOracle(), remedy);
    if (blame.party == Party::Unknown)
        return {{}, joined(text::rungNeedsBlame(blame.why), lacking)};
    return {blame.why, lacking};
}

Grounds memoryUnsafe(const Finding& finding, const Judgement& judgement)
{
    const FindingBlame& blame = judgement.blame;
    if (blame.party == Party::Harness)
        return {{}, text::rungHarnessStops(blame.why)};
    if (!violatesMemorySafety(finding.crash.faultClass))
        return {{}, text::rungKindStops(wordFor(finding.crash.faultClass))};

    const SecondOpinion* second = confirmationOf(finding.crash, judgement);
    const SubjectKind kind = finding.origin.kind;
    const bool isUsersBuild = kind == SubjectKind::LibFuzzer || kind == SubjectKind::Program;
    if (!second && isUsersBuild && !finding.origin.target.program)
        return needsSources(finding, blame);
    if (blame.party == Party::Unknown)
        return {second ? second->account : Message(), text::rungNeedsBlame(blame.why)};
    if (second)
        return {joined(blame.why, second->account)};
    Message lacking = text::rungNeedsOracle();
    for (const SecondOpinion& opinion : judgement.opinions)
        lacking = joined(lacking, opinion.account);
    return {blame.why, lacking};
}

std::string rangesOf(const ByteControl& control, Controlled what)
{
    std::vector<std::string> ranges;
    for (const ControllingBytes& bytes : control.bytes) {
        if (bytes.what != what)
            continue;
        const std::int64_t last = bytes.offset + bytes.length - 1;
        ranges.push_back(bytes.length == 1 ? std::to_string(last)
                                           : fmt::format("{}-{}", bytes.offset, last));
    }
    if (ranges.size() > mostRangesNamed) {
        ranges.resize(mostRangesNamed);
        ranges.emplace_back("...");
    }
    return fmt::format("{}", fmt::join(ranges, ", "));
}

Message measuredControl(const Judgement& judgement, std::initializer_list<Controlled> kinds)
{
    Message held;
    for (const Controlled what : kinds) {
        for (const ByteControl& control : judgement.control) {
            const std::string ranges = rangesOf(control, what);
            const bool byLength = std::ranges::count(control.byLength, what) > 0;
            const bool isFirst = &control == &judgement.control.front();
            if (!ranges.empty())
                held = joined(held, isFirst ? text::rungBytesControl(nameOf(what), ranges)
                                            : text::rungOriginalControls(nameOf(what), ranges));
            if (byLength)
                held = joined(held, text::rungLengthControls(nameOf(what)));
            if (byLength || !ranges.empty())
                break;
        }
    }
    return held;
}

Grounds accessControlled(const Judgement& judgement, const Message& needs)
{
    using enum Controlled;
    if (Message held = measuredControl(judgement, {Address, Size, Value, Operand}); !held.empty())
        return {std::move(held)};
    std::int64_t runs = 0;
    for (const ByteControl& control : judgement.control)
        runs += control.runs;
    return {
        {},
        joined(needs, runs > 0 ? text::rungNoControlSeen(runs) : judgement.whyControlUnmeasured)};
}

// A demonstration for rung 6 is one for rung 5 too.
Message attachedFor(const Judgement& judgement, int rung)
{
    Message held;
    for (const AttachedEvidence& each : judgement.attached) {
        if (each.rung >= rung)
            held = joined(held, each.author.empty()
                                    ? text::rungAttached(each.description)
                                    : text::rungAttachedBy(each.author, each.description));
    }
    return held;
}

Grounds heldOr(Message held, Message lacking)
{
    return held.empty() ? Grounds{{}, std::move(lacking)} : Grounds{std::move(held)};
}

std::vector<Grounds> groundsOf(const Finding& finding, const Judgement& judgement)
{
    const Message hold =
        measuredControl(judgement, {Controlled::CodePointer, Controlled::Neighbour});
    return {{judgement.reproduction ? text::rungRan() : text::rungRanElsewhere()},
            {text::rungSeen(wordFor(finding.crash.reporter), describe(finding.crash))},
            realAndReducible(finding, judgement),
            memoryUnsafe(finding, judgement),
            accessControlled(judgement, text::rungNeedsControl()),
            heldOr(joined(hold, attachedFor(judgement, topRung - 1)), text::rungNeedsHold()),
            heldOr(attachedFor(judgement, topRung), text::rungNeedsDemonstration())};
}

bool stopsAtFirstRung(const Judgement& judgement)
{
    return judgement.ruling && judgement.ruling->verdict != ExceptionVerdict::Defect &&
           judgement.ruling->verdict != ExceptionVerdict::Unknown;
}

Grounds defectOfLibrary(const Finding& finding, const Judgement& judgement)
{
    const ExceptionRuling ruling = judgement.ruling.value_or(ExceptionRuling());
    if (ruling.verdict != ExceptionVerdict::Defect)
        return {{}, text::jvmRungNeedsDefect(ruling.why)};
    if (judgement.blame.party != Party::Library)
        return {ruling.why, text::rungNeedsBlame(judgement.blame.why)};
    if (const SecondOpinion* second = confirmationOf(finding.crash, judgement))
        return {joined(ruling.why, second->account)};
    Message lacking = text::jvmRungNeedsXint();
    for (const SecondOpinion& opinion : judgement.opinions)
        lacking = joined(lacking, opinion.account);
    return {ruling.why, lacking};
}

Grounds boundaryCrossed(const Finding& finding, const Judgement& judgement)
{
    const Message attached = attachedFor(judgement, sinkRung);
    if (finding.crash.faultClass != FaultClass::Sink)
        return heldOr(attached, text::jvmRungNeedsSink());
    const Message seen = joined(text::rulingSink(finding.crash.kind), attached);
    if (judgement.blame.party != Party::Library)
        return {seen, text::rungNeedsBlame(judgement.blame.why)};
    return {seen};
}

std::vector<Grounds> jvmGroundsOf(const Finding& finding, const Judgement& judgement)
{
    const bool isSink = finding.crash.faultClass == FaultClass::Sink;
    const Grounds skipped{{}, text::jvmRungSkipped()};
    Grounds real = realAndReducible(finding, judgement);
    if (judgement.ruling && stopsAtFirstRung(judgement))
        real.lacking = text::jvmRungStops(judgement.ruling->why);
    const std::vector<Grounds> shared = groundsOf(finding, judgement);
    return {shared[0],
            shared[1],
            real,
            isSink ? skipped : defectOfLibrary(finding, judgement),
            isSink ? skipped : accessControlled(judgement, text::jvmRungNeedsOperand()),
            boundaryCrossed(finding, judgement),
            shared[topRung]};
}

// The rung that this one stands on.
int footingOf(int rung, const CrashRecord& crash)
{
    return rung == sinkRung && crash.faultClass == FaultClass::Sink ? reducibleRung : rung - 1;
}

// A demonstration is made on the shipped program, so a platform that is fully trusted allows it.
bool isAbove(const RungCeiling& ceiling, int rung)
{
    return rung > ceiling.rung && ceiling.rung < fullCeiling;
}

std::vector<RungStanding> climb(const Finding& finding, const Judgement& judgement)
{
    const RungCeiling ceiling = ceilingOf(finding.origin.platform);
    const LadderKind ladder = ladderOf(finding.crash);
    const bool isJava = ladder == LadderKind::Jvm;
    const bool canNeverClimb =
        judgement.blame.party == Party::Harness ||
        (isJava ? stopsAtFirstRung(judgement) : !violatesMemorySafety(finding.crash.faultClass));
    std::vector<RungStanding> rungs;
    for (auto& [held, lacking] : (isJava ? jvmGroundsOf : groundsOf)(finding, judgement)) {
        const int number = static_cast<int>(rungs.size());
        const int footing = footingOf(number, finding.crash);
        const bool hasFooting = rungs.empty() || rungs[footing].reached;
        if (isAbove(ceiling, number) && hasFooting)
            lacking = joined(lacking, ceiling.why);
        if (!hasFooting && (lacking.empty() || (canNeverClimb && number > memorySafetyRung)))
            lacking = text::rungNeedsBelow(footing);
        rungs.push_back({number, lacking.empty(), std::move(held), std::move(lacking), ladder});
    }
    return rungs;
}

} // namespace

const SecondOpinion* confirmationOf(const CrashRecord& crash, const Judgement& judgement)
{
    const auto found = std::ranges::find_if(judgement.opinions, [&](const SecondOpinion& each) {
        return each.outcome == Outcome::Pass && !isCircular(crash, each);
    });
    return found == judgement.opinions.end() ? nullptr : &*found;
}

bool isConfirmedOnlyByDiscoverer(const CrashRecord& crash, const Judgement& judgement)
{
    return confirmationOf(crash, judgement) == nullptr &&
           std::ranges::count(judgement.opinions, Outcome::Pass, &SecondOpinion::outcome) > 0;
}

Judgement placed(const Finding& finding, Judgement judgement)
{
    std::erase_if(judgement.gates,
                  [](const FindingGateResult& result) { return result.gate >= FindingGate::F7; });
    judgement.rungs = climb(finding, judgement);
    for (const RungStanding& rung : judgement.rungs) {
        if (rung.reached)
            judgement.rung = rung.number;
    }
    judgement.unproved = whatIsUnproved(finding, judgement);
    judgement.gates.push_back({FindingGate::F7, checkRung(finding, judgement)});
    judgement.gates.push_back({FindingGate::F8, checkExclusions(judgement)});
    return judgement;
}

} // namespace assay
