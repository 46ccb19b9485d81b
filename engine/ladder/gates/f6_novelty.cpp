// F6: whether the user's list of known bugs, or an earlier finding, already has this one.
#include "engine/ladder/gates/finding_gates.h"
#include "engine/triage/frame_roles.h"
#include "model/file/digest.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

constexpr Code known{"F6.KNOWN"};
constexpr Code resembles{"F6.RESEMBLES"};
constexpr Code regression{"F6.REGRESSION"};

// Harness Forge's: the kind and the top four functions. A ledger may or may not have counted the
// detector's own frames.
std::string forgeSignature(const CrashRecord& crash, bool withRuntime)
{
    constexpr int depth = 4;
    constexpr std::size_t digits = 16;
    std::string joined = crash.kind;
    int taken = 0;
    for (const OwnedFrame& each : crash.stack) {
        if ((withRuntime || each.owner != Owner::Runtime) && taken++ < depth)
            joined += "|" + each.frame.function;
    }
    return sha256(joined).substr(0, digits);
}

bool hasInput(const Finding& finding, const std::string& digest)
{
    return (finding.minimised && finding.minimised->sha256 == digest) ||
           std::ranges::count(finding.inputs, digest, &FindingInput::sha256) > 0;
}

// A digest or a signature is enough. Names must all agree, since each alone fits many bugs.
bool isListedAs(const Finding& finding, const KnownBug& bug)
{
    const CrashRecord& crash = finding.crash;
    if (!bug.inputSha256.empty() && hasInput(finding, bug.inputSha256))
        return true;
    if (!bug.signature.empty() &&
        (bug.signature == finding.signature || bug.signature == forgeSignature(crash, true) ||
         bug.signature == forgeSignature(crash, false)))
        return true;
    const std::string qualified = crash.topFrame.substr(0, crash.topFrame.find('('));
    const std::string bare = bareName({crash.topFrame});
    // Of an inlined function, only the bare name is known.
    const bool isNamed = bug.function == crash.topFrame || bug.function == qualified ||
                         bug.function == bare || bareName({bug.function}) == crash.topFrame;
    return !bug.function.empty() && isNamed && (bug.kind.empty() || bug.kind == crash.kind);
}

void compareWithEarlier(const Finding& finding, const std::vector<Finding>& all, Checked& found)
{
    for (const Finding& earlier : all) {
        if (earlier.id >= finding.id || !isSameFaultInOtherSources(earlier.crash, finding.crash))
            continue;
        const std::string label = labelOf(earlier.id);
        if (earlier.status == FindingStatus::Fixed)
            found.warn(regression, {}, text::f6Regression(label), {});
        else if (finding.minimised && hasInput(earlier, finding.minimised->sha256))
            found.block(known, {}, text::f6Duplicate(label), {text::f6MergeFix()});
        else
            found.warn(resembles, {}, text::f6Resembles(label), {text::f6MergeFix()});
    }
    if (finding.status == FindingStatus::Fixed)
        found.warn(regression, {}, text::f6Regression(labelOf(finding.id)), {});
}

} // namespace

Verdict checkNovelty(const Finding& finding, const FindingContext& context)
{
    Checked found;
    compareWithEarlier(finding, context.findings, found);
    if (!context.knownBugs) {
        return NotRun{found.violations.empty()
                          ? text::f6NoList()
                          : text::ladderAnd(text::f6NoList(), found.violations.front().message)};
    }
    for (const KnownBug& bug : *context.knownBugs) {
        if (isListedAs(finding, bug))
            found.block(known, {}, text::f6Known(bug.label), {text::f6KnownFix()});
    }
    const std::int64_t earlier = std::ranges::count_if(
        context.findings, [&](const Finding& other) { return other.id < finding.id; });
    found.evidence = {
        {"known_bugs", text::f6Listed(), std::int64_t{std::ssize(*context.knownBugs)}},
        {"earlier_findings", text::f6Earlier(), earlier}};
    return found;
}

} // namespace assay
