#include "engine/patch/conclusion.h"

#include "engine/patch/wording.h"
#include "engine/project/file_name.h"
#include "engine/project/import_plan.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "model/message/texts/patch.def"
#include "model/text/quantities.h"

#include <algorithm>

namespace assay::patch {
namespace {

std::string kept(const Path& file, std::string_view bytes)
{
    writeFile(file, bytes);
    return file;
}

HarnessAttempt keepHarness(const TriedHarness& tried, const CheckKeeping& keeping, const Job& job)
{
    HarnessAttempt record = tried.record;
    const Path folder = keeping.folder / "harnesses" / safeFileName(record.name);
    const SourceFile& source = tried.twin->emitted().harness;
    record.harness = kept(folder / source.name, source.text);
    if (tried.certificate)
        record.certificate =
            kept(folder / "certificate.json", certificateToJson(*tried.certificate));
    if (tried.twin->candidate().source)
        return record;

    Plan plan = tried.twin->candidate().plan;
    plan.target = keeping.trees.withUsersPaths(plan.target);
    record.plan = kept(folder / "plan.json", planToJson(plan));
    if (record.outcome == AttemptOutcome::Accepted) {
        const PlanId id = importPlan(keeping.project, plan).id;
        if (tried.certificate && plan == tried.twin->candidate().plan)
            keeping.project.saveCertificate(id, *tried.certificate);
        record.planId = id;
        job.report(progress::PlansStored{{id}});
    }
    return record;
}

// A stack names copies of the tree and of the harness, which are soon gone.
CrashRecord withLastingPaths(CrashRecord crash, const Path& harness, const Trees& trees)
{
    crash.report = trees.withUsersPaths(std::move(crash.report));
    crash.definedIn = trees.withUsersPaths(std::move(crash.definedIn));
    for (OwnedFrames* stack : {&crash.stack, &crash.freedBy, &crash.allocatedBy}) {
        for (auto& [frame, owner] : *stack) {
            if (!frame.location)
                continue;
            std::string& file = frame.location->file;
            const bool isHarness = file.starts_with('/') &&
                                   Path(file).filename() == harness.filename() &&
                                   owner == Owner::Harness;
            if (isHarness)
                crash.report = replacedIn(std::move(crash.report), file, harness);
            file = isHarness ? harness.string() : trees.withUsersPaths(file);
        }
    }
    return crash;
}

PatchFault keepFault(const LedgerRow& row, const PatchCheck& check, const CheckKeeping& keeping)
{
    const InputComparison& example = row.example;
    const auto crashOn = [&](Side side) -> std::optional<CrashRecord> {
        const SeenFault* own = example.find(row.group, side);
        const SeenFault* shown = own ? own : example.ending(side);
        if (shown == nullptr)
            return std::nullopt;
        return withLastingPaths(shown->crash, check.attempts[example.attempt].harness,
                                keeping.trees);
    };
    const std::string name =
        std::string(row.ruling.isWitness ? "witness" : wordFor(row.ruling.fate)) + "-" +
        std::to_string(check.faults.size() + 1);
    return {.fate = row.ruling.fate,
            .isWitness = row.ruling.isWitness,
            .why = row.ruling.why,
            .attempt = example.attempt,
            .input = kept(keeping.folder / "inputs" / name, example.input),
            .isMinimised = example.isMinimised,
            .before = crashOn(Side::Before),
            .after = crashOn(Side::After),
            .inputsBefore = row.ruling.inputs.before,
            .inputsAfter = row.ruling.inputs.after};
}

Message whyIncomplete(const PatchFault& witness)
{
    const auto sentence = witness.fate == FaultFate::Introduced ? text::patchIntroduces
                          : witness.fate == FaultFate::Changed  ? text::patchChangesFault
                                                                : text::patchLeavesFault;
    return sentence(describeCrash(witness.crash()));
}

Message whyNotShown(const PatchCheck& check, const Region& region)
{
    if (!check.attempts.empty())
        return text::patchNothingTriggered(check.attempts.size());
    return region.entryPoints().empty() ? text::patchNoEntryPoint() : text::patchNoPlan();
}

void reachVerdict(PatchCheck& check, const std::deque<TriedHarness>& tried, const Region& region)
{
    int accepted = 0;
    bool wasFuzzed = false;
    std::int64_t executions = 0;
    for (const TriedHarness& each : tried) {
        if (each.record.outcome != AttemptOutcome::Accepted)
            continue;
        ++accepted;
        wasFuzzed = wasFuzzed || each.hunter->hasSoughtSiblings();
        executions += each.record.after.value_or(FuzzingEffort()).executions;
    }
    const bool anyRemains =
        std::ranges::count(check.faults, FaultFate::Survives, &PatchFault::fate) > 0;
    if (!check.faults.empty() && check.faults.front().isWitness) {
        check.verdict = PatchVerdict::Incomplete;
        check.why = whyIncomplete(check.faults.front());
    } else if (anyRemains || (accepted > 0 && !wasFuzzed)) {
        check.why = text::patchCutShort();
    } else if (accepted > 0) {
        check.verdict = PatchVerdict::Held;
        check.why = text::patchHeld(accepted,
                                    quantityText(static_cast<double>(executions), Quantity::Count));
    } else {
        check.why = whyNotShown(check, region);
    }
}

} // namespace

void conclude(PatchCheck& check, const TestStand& stand, const std::deque<TriedHarness>& tried,
              const CheckKeeping& keeping, const Job& job)
{
    std::vector<LedgerRow> rows = stand.ledger.rows();
    bool anyAccepted = false;
    for (const TriedHarness& each : tried) {
        const bool isAccepted = each.record.outcome == AttemptOutcome::Accepted;
        const bool metFault = std::ranges::any_of(rows, [&](const LedgerRow& row) {
            return row.example.attempt == std::ssize(check.attempts);
        });
        check.attempts.push_back(isAccepted || metFault ? keepHarness(each, keeping, job)
                                                        : each.record);
        anyAccepted = anyAccepted || isAccepted;
    }
    for (LedgerRow& row : rows) {
        row.ruling.isWitness = row.ruling.isWitness && anyAccepted;
        check.faults.push_back(keepFault(row, check, keeping));
    }
    reachVerdict(check, tried, stand.region);
}

} // namespace assay::patch
