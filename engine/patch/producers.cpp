#include "engine/patch/producers.h"

#include "engine/audit/audit.h"

#include "engine/propose/composer.h"
#include "engine/propose/producer.h"
#include "engine/search/search.h"
#include "engine/seeds/dictionary.h"
#include "model/append.h"
#include "model/format/plan_file.h"
#include "model/message/texts/patch.def"

namespace assay::patch {
namespace {

constexpr std::size_t triggersForSearch = 4;
constexpr int campaignsInSearch = 8;
constexpr double effortInSearch = 2; // as a multiple of its time

// The search tries first the calls that may lead to the most statements. Here only those count that
// lie behind the ways to the patch, and behind no other function.
Library aimedAt(const Region& region, Library library)
{
    for (const auto& [key, body] : library.bodies) {
        if (region.leadsToPatch(key))
            continue;
        for (const int function : body.reaches)
            library.statements[function] = 0;
    }
    return library;
}

// A harness that was written to show one exception lets the others escape too. They are told from
// faults all the same.
void allowRefusals(GateResults& gates)
{
    for (GateResult& result : gates) {
        auto* checked = std::get_if<Checked>(&result.verdict);
        if (checked == nullptr)
            continue;
        for (Violation& violation : checked->violations) {
            if (violation.code == "S6.UNCAUGHT_EXCEPTION")
                violation.severity = std::min(violation.severity, Severity::Warn);
        }
    }
}

} // namespace

PatchCandidate usersHarness(const Path& file, const TestStand& stand, int jobs, const Job& job,
                            std::vector<Message>& remarks)
{
    const Target& target = stand.library.target;
    if (file.extension() == ".json") {
        Plan plan = readPlanFile(file);
        plan.target = target;
        return {.plan = std::move(plan), .isUsers = true};
    }
    PatchCandidate candidate{.plan = {.name = file.stem(), .target = target, .knobs = stand.knobs},
                             .isUsers = true,
                             .source = SourceFile{file.filename(), readText(file, largestHarness)}};
    try {
        candidate.lifted = readAuthoredHarness(file, candidate.plan, jobs, stand.backends, job);
        candidate.plan = candidate.lifted->lift;
        allowRefusals(candidate.lifted->staticGates);
    } catch (const Error& error) {
        remarks.push_back(text::patchHarnessNotGated(error.message()));
    }
    return candidate;
}

std::vector<PatchCandidate> proposedPlans(const Library& library)
{
    std::vector<PatchCandidate> candidates;
    for (const Producer produce : allProducers()) {
        for (Plan& plan : produce(library).plans)
            candidates.push_back({std::move(plan)});
    }
    for (Rivals<Opening>& rivals : Composer(library).openings()) {
        if (!rivals.empty())
            candidates.emplace_back(PatchCandidate{std::move(rivals.front().plan)}).plan.producer =
                "search";
    }
    return candidates;
}

std::vector<PatchCandidate> searchedPlans(const TestStand& stand, Seconds time, int workers,
                                          const Job& job)
{
    const Library library = aimedAt(stand.region, stand.library);
    const MinedInputs& mined = stand.rig.mined();
    std::vector<std::string> guesses = stand.ledger.triggers(std::nullopt, triggersForSearch);
    if (stand.reproducer)
        guesses.push_back(*stand.reproducer);
    append(guesses, mined.seeds);
    search::Search search(
        {.library = library,
         .knobs = stand.knobs,
         .validInputs = stand.rig.validInputs(),
         .minedInputs = guesses,
         .dictionaryFor = [&](const Plan& plan) { return dictionaryFor(plan, library, mined); },
         .seed = stand.seed,
         .workers = workers,
         .mostCampaigns = campaignsInSearch,
         .effort = time * effortInSearch},
        *stand.built.before, stand.backends, job);
    search.run(time);

    std::vector<PatchCandidate> candidates;
    for (search::KeptCrash& crash : search.takeCrashes()) {
        if (crash.cause != search::Cause::WrongCall)
            candidates.push_back({std::move(crash.plan), {std::move(crash.input)}});
    }
    for (std::size_t index = 0; index < search.harnessCount(); ++index) {
        if (std::optional<search::WideHarness> wide = search.harness(index))
            candidates.push_back({std::move(wide->plan), std::move(wide->corpus)});
    }
    return candidates;
}

} // namespace assay::patch
