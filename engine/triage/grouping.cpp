#include "engine/triage/grouping.h"

#include "engine/ordering.h"
#include "engine/triage/finding_summary.h"
#include "engine/triage/frame_roles.h"
#include "model/file/digest.h"
#include "model/message/error.h"
#include "model/message/texts/triage.def"

#include <map>
#include <set>

namespace assay {
namespace {

// Empty where the stack is a matter of chance.
std::string callPathOf(const CrashRecord& crash)
{
    if (crash.faultClass == FaultClass::Timeout || crash.faultClass == FaultClass::StackExhaustion)
        return {};
    std::vector<std::string> functions;
    for (const auto& [frame, owner] : crash.stack) {
        if (owner != Owner::Runtime)
            functions.push_back(plainName(frame));
    }
    return sha256OfParts(functions);
}

// Two lines that overrun a block of one fixed size may well be two bugs. Where its size is worked
// out from the input, the fault is in that sum.
bool mayJoinKin(FindingStore& store, FindingId kin, const CrashRecord& crash)
{
    const auto& own = crash.access.block;
    if (crash.faultClass != FaultClass::Overflow || !own)
        return true;
    return std::ranges::any_of(store.sightingsIn(kin), [&](const Sighting& sighting) {
        return store.crashOf(sighting).access.block.value_or(*own).size != own->size;
    });
}

std::optional<FindingId> findingOf(FindingStore& store, const CrashCause& cause,
                                   const CrashRecord& crash)
{
    if (const auto found = store.findingFor(cause.signature))
        return found;
    for (const std::string& kin : cause.kin) {
        if (const auto found = store.findingFor(kin); found && mayJoinKin(store, *found, crash))
            return found;
    }
    return std::nullopt;
}

// What is routed already stays so.
void claim(FindingStore& store, const CrashCause& cause, FindingId id)
{
    std::vector<std::string> signatures = cause.aliases;
    signatures.push_back(cause.signature);
    for (const std::string& signature : signatures) {
        if (!store.findingFor(signature))
            store.route(signature, id);
    }
}

FindingId newFinding(FindingStore& store, const std::string& signature)
{
    return store.addFinding({.signature = signature, .firstSeen = timeNow()});
}

std::optional<Sighting> earlierSighting(FindingStore& store, const CrashingInput& crashing,
                                        const IgnoredFrames& ignored)
{
    const std::vector<Sighting> all = store.sightingsOfInput(crashing.input.sha256);
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Sighting& sighting) {
        return isSameFaultInOtherSources(store.crashOf(sighting), crashing.crash, ignored);
    });
    return found == all.rend() ? std::nullopt : std::optional(*found);
}

FindingId fileCrash(FindingStore& store, const std::string& originKey,
                    const CrashingInput& crashing, std::optional<Sighting> earlier,
                    const IgnoredFrames& ignored)
{
    if (earlier && earlier->originKey == originKey) {
        addSources(earlier->input, crashing.input.sources);
        store.updateSighting(*earlier);
        return earlier->finding;
    }
    const CrashCause cause = causeOf(crashing.crash, ignored);
    Sighting sighting{.input = crashing.input,
                      .originKey = originKey,
                      .signature = cause.signature,
                      .callPath = callPathOf(crashing.crash)};
    if (earlier) {
        sighting.finding = earlier->finding;
        sighting.placement = earlier->placement;
        // An input that was split off by itself does not take its whole cause along.
        claim(store, cause, store.findingFor(earlier->signature).value_or(earlier->finding));
    } else {
        const std::optional<FindingId> found = findingOf(store, cause, crashing.crash);
        sighting.finding = found ? *found : newFinding(store, cause.signature);
        claim(store, cause, sighting.finding);
    }
    store.addSighting(sighting, crashing.crash);
    return sighting.finding;
}

bool isNamed(const FindingInput& input, const std::string& name)
{
    constexpr std::size_t shortestDigest = 8;
    if (name.size() >= shortestDigest && input.sha256.starts_with(name))
        return true;
    return std::ranges::any_of(input.sources, [&](const std::string& source) {
        return Path(source).filename() == name || source == absolutePath(name);
    });
}

std::set<std::string> digestsNamed(const Finding& finding, std::span<const std::string> names)
{
    std::set<std::string> digests;
    for (const std::string& name : names) {
        const auto named = [&](const FindingInput& input) { return isNamed(input, name); };
        const auto found = std::ranges::find_if(finding.inputs, named);
        if (found == finding.inputs.end())
            throw Error(ErrorKind::BadInput, text::splitNoSuchInput(labelOf(finding.id), name));
        if (std::ranges::count_if(finding.inputs, named) > 1)
            throw Error(ErrorKind::BadInput, text::splitAmbiguous(labelOf(finding.id), name));
        digests.insert(found->sha256);
    }
    if (digests.empty() || digests.size() == finding.inputs.size())
        throw Error(ErrorKind::BadInput, text::splitNeedsSome(labelOf(finding.id)));
    return digests;
}

void moveSightings(FindingStore& store, FindingId from, FindingId to,
                   const std::set<std::string>& digests)
{
    std::set<std::string> left;
    std::set<std::string> moved;
    for (Sighting& sighting : store.sightingsIn(from)) {
        if (!digests.contains(sighting.input.sha256)) {
            left.insert(sighting.signature);
            continue;
        }
        moved.insert(sighting.signature);
        sighting.finding = to;
        sighting.placement = PlacedBy::Split;
        store.updateSighting(sighting);
    }
    for (const std::string& signature : moved) {
        if (!left.contains(signature) && store.findingFor(signature) == from)
            store.route(signature, to);
    }
}

// In the order in which they may claim a cause: what a person placed, then each finding's own.
enum class Precedence { ByHand, FirstOfFinding, Other, SplitOffAlone };

std::vector<std::pair<Precedence, Sighting>> allSightings(FindingStore& store)
{
    std::vector<std::pair<Precedence, Sighting>> all;
    for (const Finding& finding : store.findings()) {
        for (Sighting& sighting : store.sightingsIn(finding.id)) {
            Precedence precedence = Precedence::Other;
            if (sighting.placement != PlacedBy::ByCause)
                precedence = store.findingFor(sighting.signature) == finding.id
                                 ? Precedence::ByHand
                                 : Precedence::SplitOffAlone;
            else if (sighting.input.sha256 == finding.inputs.at(0).sha256)
                precedence = Precedence::FirstOfFinding;
            all.emplace_back(precedence, std::move(sighting));
        }
    }
    sortStably(all, [](const auto& each) { return each.first; });
    return all;
}

void regroup(FindingStore& store, const IgnoredFrames& ignored)
{
    auto all = allSightings(store);
    store.forgetRoutes();
    std::map<FindingId, FindingId> wentTo;
    for (auto& [precedence, sighting] : all) {
        const CrashRecord crash = store.crashOf(sighting);
        const CrashCause cause = causeOf(crash, ignored);
        const FindingId was = sighting.finding;
        const std::optional<FindingId> found = findingOf(store, cause, crash);
        if (precedence == Precedence::FirstOfFinding)
            sighting.finding = found.value_or(was);
        else if (precedence == Precedence::Other)
            sighting.finding = found ? *found : newFinding(store, cause.signature);
        sighting.signature = cause.signature;
        claim(store, cause, sighting.finding);
        store.updateSighting(sighting);
        wentTo.emplace(was, sighting.finding);
        if (precedence == Precedence::FirstOfFinding && sighting.finding == was)
            store.update(was, [&](Finding& finding) { finding.signature = cause.signature; });
    }
    for (const auto& [was, now] : wentTo) {
        if (store.sightingsIn(was).empty())
            absorbFinding(store, was, now);
    }
    for (const Finding& finding : store.findings())
        summariseFinding(store, finding.id);
}

} // namespace

std::vector<FindingId> fileCrashes(FindingStore& store, const FindingOrigin& origin,
                                   std::span<const CrashingInput> crashes)
{
    std::set<FindingId> touched;
    store.inOneTransaction([&] {
        const IgnoredFrames ignored = store.ignoredFrames();
        const std::string originKey = store.saveOrigin(origin);
        // Inputs that were seen before go first, to carry their findings over to lines that moved.
        std::vector<const CrashingInput*> unseen;
        for (const CrashingInput& crashing : crashes) {
            if (auto earlier = earlierSighting(store, crashing, ignored))
                touched.insert(fileCrash(store, originKey, crashing, std::move(earlier), ignored));
            else
                unseen.push_back(&crashing);
        }
        for (const CrashingInput* crashing : unseen)
            touched.insert(fileCrash(store, originKey, *crashing, {}, ignored));
        for (const FindingId id : touched)
            summariseFinding(store, id);
    });
    return {touched.begin(), touched.end()};
}

Finding mergeFindings(FindingStore& store, std::span<const FindingId> ids)
{
    Finding merged;
    store.inOneTransaction([&] {
        std::set<FindingId> present;
        for (const FindingId id : ids)
            present.insert(requireFinding(store, id).id);
        if (present.size() < 2)
            throw Error(ErrorKind::BadInput, text::mergeNeedsTwo());
        const FindingId into = *present.begin();
        for (auto id = std::next(present.begin()); id != present.end(); ++id)
            absorbFinding(store, *id, into);
        for (Sighting& sighting : store.sightingsIn(into)) {
            sighting.placement = PlacedBy::Merged;
            store.updateSighting(sighting);
        }
        merged = summariseFinding(store, into);
    });
    return merged;
}

Finding splitFinding(FindingStore& store, FindingId id, std::span<const std::string> inputs)
{
    Finding part;
    store.inOneTransaction([&] {
        const Finding whole = requireFinding(store, id);
        const std::set<std::string> digests = digestsNamed(whole, inputs);
        const FindingId added = newFinding(store, whole.signature);
        moveSightings(store, whole.id, added, digests);
        // What was measured on the first input goes where that input goes.
        if (digests.contains(whole.inputs.front().sha256)) {
            store.update(added, [&](Finding& finding) {
                finding.minimised = whole.minimised;
                finding.judgement = whole.judgement;
            });
            store.update(whole.id, [](Finding& finding) {
                finding.minimised.reset();
                finding.judgement.reset();
            });
        }
        summariseFinding(store, whole.id);
        part = summariseFinding(store, added);
    });
    return part;
}

void ignoreFrames(FindingStore& store, const IgnoredFrames& frames)
{
    store.inOneTransaction([&] {
        store.setIgnoredFrames(frames);
        regroup(store, frames);
    });
}

} // namespace assay
