#include "engine/patch/fates.h"

#include "model/message/texts/patch.def"

#include <algorithm>

namespace assay::patch {
namespace {

// All that the inputs show of one group of faults.
struct FaultTally {
    const CrashRecord* crash = nullptr;
    Bearing bearing = Bearing::Outside;
    Gravity gravity = Gravity::Blamed;
    Sided<int> inputs;
    bool isCured = false;       // on some input
    bool isConvicted = false;   // on some input
    bool isReproducers = false; // it is what the user's input is known for
    bool isNew = false;         // on an input that the unpatched code ran to its end without it
    std::set<int> replaces;     // the faults that ended its inputs before the patch

    bool isGrave() const { return gravity == Gravity::Grave; }
    bool isOld() const { return inputs.before > 0; }
    bool persists() const { return inputs.after > 0; }
};

using FaultTallies = std::map<int, FaultTally>;

// A plan of Assay's may meet a lesser fault on the reproducer, and miss the one that it is for.
const SeenFault* faultOfReproducer(const InputComparison& run)
{
    const auto main = std::ranges::max_element(run.faults.before, {}, [&](const SeenFault& fault) {
        return std::tuple(fault.gravity, run.cures(fault.group), fault.bearing);
    });
    if (!run.isReproducer || main == run.faults.before.end())
        return nullptr;
    const bool isCured = run.cures(main->group);
    const bool isTelling = main->gravity == Gravity::Grave ||
                           (isCured && main->endsRun && main->gravity != Gravity::Blamed);
    const bool counts = run.isOfUsersHarness ? !main->conviction || isCured : isTelling;
    return counts ? &*main : nullptr;
}

void tallyUp(const InputComparison& run, FaultTallies& tallies)
{
    for (const Side side : bothSides) {
        for (const SeenFault& fault : run.faults[side]) {
            FaultTally& tally = tallies[fault.group];
            tally.crash = tally.crash ? tally.crash : &fault.crash;
            tally.bearing = std::max(tally.bearing, fault.bearing);
            tally.gravity = std::max(tally.gravity, fault.gravity);
            tally.isCured = tally.isCured || run.cures(fault.group);
            tally.isConvicted = tally.isConvicted || fault.conviction.has_value();
            ++tally.inputs[side];
        }
    }
    for (const SeenFault& fault : run.faults.after) {
        if (const SeenFault* earlier = run.ending(Side::Before))
            tallies[fault.group].replaces.insert(earlier->group);
        else if (!run.find(fault.group, Side::Before))
            tallies[fault.group].isNew = true;
    }
    if (const SeenFault* fault = faultOfReproducer(run))
        tallies[fault->group].isReproducers = true;
}

// One wild index may land in a red zone, or in memory that is not mapped at all.
bool isOfSameClass(const CrashRecord& one, const CrashRecord& other)
{
    const auto classOf = [](const CrashRecord& crash) {
        return crash.faultClass == FaultClass::WildAccess ? FaultClass::Overflow : crash.faultClass;
    };
    return classOf(one) == classOf(other);
}

// Empty unless the library made that memory.
std::string originOfMemory(const CrashRecord& crash)
{
    const auto maker = std::ranges::find_if(
        crash.allocatedBy, [](const OwnedFrame& each) { return each.owner != Owner::Runtime; });
    const std::string variable = crash.access.block.value_or(MemoryBlock()).variable;
    if (maker == crash.allocatedBy.end())
        return crash.definedIn.empty() ? "" : variable;
    if (maker->owner != Owner::Library || !crash.access.block)
        return {};
    const auto caller = std::next(maker);
    const bool hasCaller = caller != crash.allocatedBy.end() && caller->owner == Owner::Library;
    return shortName(maker->frame.function) + " " +
           (hasCaller ? shortName(caller->frame.function) : "") + " " + variable;
}

// A check may be missing in one function, and the crash come in another that runs after it.
bool isKin(const FaultTally& tally, const CrashRecord& known)
{
    const CrashRecord& crash = *tally.crash;
    if (shortName(crash.topFrame) == shortName(known.topFrame))
        return true;
    const bool isBeneath = std::ranges::any_of(crash.stack, [&](const OwnedFrame& each) {
        return each.owner == Owner::Library &&
               shortName(each.frame.function) == shortName(known.topFrame);
    });
    const std::string memory = originOfMemory(crash);
    return isOfSameClass(crash, known) && (tally.bearing == Bearing::Under || isBeneath ||
                                           (!memory.empty() && memory == originOfMemory(known)));
}

bool neverEnds(const FaultTally& tally)
{
    return tally.crash->faultClass == FaultClass::Timeout ||
           tally.crash->faultClass == FaultClass::StackExhaustion;
}

class FateRules {
public:
    explicit FateRules(FaultTallies tallies) : m_tallies(std::move(tallies))
    {
        aimAtWhatIsCertain();
        if (m_rulings.empty())
            aimAtWhatIsLikely();
        aimAtKin();
        aim(text::patchWhyCured(), false,
            [](const FaultTally& tally) { return tally.isCured && !tally.persists(); });
    }

    std::map<int, FaultRuling> rule()
    {
        for (const auto& [group, tally] : m_tallies) {
            FaultRuling& ruling = m_rulings[group];
            if (ruling.isTarget) {
                ruling.fate = tally.persists() ? FaultFate::Survives : FaultFate::Fixed;
                ruling.isWitness = tally.persists();
            } else {
                ruling = tally.isOld() ? ruleOnOld(tally) : ruleOnNew(tally);
            }
            ruling.isFirm = ruling.isFirm && ruling.isWitness;
            ruling.inputs = tally.inputs;
        }
        return m_rulings;
    }

private:
    template <class Test>
    bool aim(const Message& why, bool isFirm, Test test)
    {
        bool found = false;
        for (const auto& [group, tally] : m_tallies) {
            if (!tally.isOld() || !test(tally))
                continue;
            m_rulings.try_emplace(group,
                                  FaultRuling{.why = why, .isTarget = true, .isFirm = isFirm});
            found = true;
        }
        return found;
    }

    void aimAtWhatIsCertain()
    {
        aim(text::patchWhyReproducers(), true, std::mem_fn(&FaultTally::isReproducers));
        aim(text::patchWhyInRegion(), true, [](const FaultTally& tally) {
            return tally.isGrave() && tally.bearing == Bearing::Inside;
        });
    }

    // A new check turns inputs away before they come to an unrelated fault, too. So a fault that is
    // only sometimes cured counts only if nothing else explains the patch.
    void aimAtWhatIsLikely()
    {
        for (const Gravity gravity : {Gravity::Grave, Gravity::Doubtful, Gravity::Lesser}) {
            const auto isCured = [&](const FaultTally& tally) {
                return tally.isCured && tally.gravity == gravity &&
                       (gravity != Gravity::Lesser || tally.bearing != Bearing::Outside ||
                        tally.isConvicted || !tally.persists());
            };
            const auto isGone = [&](const FaultTally& tally) {
                return isCured(tally) && !tally.persists();
            };
            if (aim(text::patchWhyCured(), false, isGone) ||
                aim(text::patchWhyPartlyCured(), false, isCured))
                return;
        }
        aim(text::patchWhyInRegion(), false, [](const FaultTally& tally) {
            return tally.bearing == Bearing::Inside &&
                   (tally.gravity == Gravity::Doubtful ||
                    (tally.gravity == Gravity::Lesser && neverEnds(tally)));
        });
    }

    void aimAtKin()
    {
        for (const auto& [group, ruling] : std::map(m_rulings)) {
            const FaultTally& known = m_tallies.at(group);
            if (known.isCured || known.isReproducers)
                aim(text::patchWhyKin(known.crash->kind, known.crash->topFrame), ruling.isFirm,
                    [&](const FaultTally& tally) {
                        return tally.isGrave() && isKin(tally, *known.crash);
                    });
        }
    }

    static FaultRuling ruleOnOld(const FaultTally& tally)
    {
        if (tally.gravity == Gravity::Blamed || tally.isConvicted)
            return {FaultFate::Unrelated, text::patchWhyHarness()};
        return {FaultFate::Unrelated, tally.bearing == Bearing::Inside ? text::patchWhyOtherKind()
                                                                       : text::patchWhyOutside()};
    }

    // The unpatched code may only have crashed too early to show it.
    FaultRuling ruleOnNew(const FaultTally& tally) const
    {
        const bool isCrash = tally.gravity >= Gravity::Doubtful ||
                             (tally.gravity == Gravity::Lesser && neverEnds(tally));
        const bool isNear = tally.bearing != Bearing::Outside && tally.isGrave();
        if (tally.isNew)
            return {FaultFate::Introduced, text::patchWhyIntroduced(), false, isCrash, isNear};
        for (const int group : tally.replaces) {
            const CrashRecord& earlier = *m_tallies.at(group).crash;
            if (m_rulings.contains(group) && m_rulings.at(group).isTarget)
                return {FaultFate::Changed, text::patchWhyChanged(earlier.kind, earlier.topFrame),
                        false, isCrash, isNear};
        }
        return {FaultFate::Unrelated, text::patchWhyBehindUnrelated()};
    }

    FaultTallies m_tallies;
    std::map<int, FaultRuling> m_rulings;
};

} // namespace

std::map<int, FaultRuling> ruleOnFaults(std::span<const InputComparison* const> comparisons)
{
    FaultTallies tallies;
    for (const InputComparison* comparison : comparisons)
        tallyUp(*comparison, tallies);
    return FateRules(std::move(tallies)).rule();
}

} // namespace assay::patch
