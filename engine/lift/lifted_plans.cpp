#include "engine/lift/lifted_plans.h"

#include "engine/lift/plan_lifter.h"
#include "engine/lift/sequences.h"
#include "engine/static_gates/static_gates.h"
#include "model/message/texts/lifting.def"
#include "model/text/characters.h"

namespace assay::usage {
namespace {

constexpr std::size_t mostLiftedPlans = 30;
constexpr std::size_t mostPlansGated = 200;
constexpr int worthOfCall = 20; // in statements
constexpr int worthOfNovelty = 8;

struct LiftedCandidate {
    Plan plan;
    const Trace* trace = nullptr;
    std::set<int> reached;
    int reach = 0;
    int novelty = 0;
};

// Its functions, in the order of their first calls. Empty if only one does any work.
std::vector<std::string> orderOfCalls(const Plan& plan)
{
    std::vector<std::string> order;
    for (const Step* step : plan.calls()) {
        const Call& call = *step->call();
        if (call.destroys.empty() && std::ranges::count(order, call.function) == 0)
            order.push_back(call.function);
    }
    return order.size() < 2 ? std::vector<std::string>() : order;
}

LiftedCandidate weighed(const Library& library, Plan plan, const Trace& trace)
{
    LiftedCandidate candidate{std::move(plan), &trace};
    for (const auto& [key, function] : candidate.plan.functions) {
        if (const BodyEvidence* body = library.bodyOf(function))
            candidate.reached.insert(body->reaches.begin(), body->reaches.end());
        candidate.reach += worthOfCall;
    }
    for (const int function : candidate.reached)
        candidate.reach += library.statements.at(static_cast<std::size_t>(function));
    candidate.novelty = candidate.reach;
    return candidate;
}

// Takes from each of the rest what the chosen one reaches too.
void discount(const Library& library, const LiftedCandidate& chosen, std::set<std::string>& called,
              std::vector<LiftedCandidate>& rest)
{
    for (LiftedCandidate& other : rest) {
        for (const int function : chosen.reached) {
            if (other.reached.erase(function) > 0)
                other.novelty -= library.statements.at(static_cast<std::size_t>(function));
        }
        for (const auto& [key, function] : chosen.plan.functions) {
            if (!called.contains(key) && other.plan.functions.contains(key))
                other.novelty -= worthOfCall;
        }
    }
    for (const auto& [key, function] : chosen.plan.functions)
        called.insert(key);
}

std::string liftedName(const Trace& trace, const std::vector<Plan>& plans)
{
    std::string stem =
        "lifted_" + (trace.routine == "main" ? Path(trace.file).stem().string() : trace.routine);
    std::ranges::replace_if(stem, [](char letter) { return !isWordCharacter(letter); }, '_');
    std::string name = stem;
    for (int number = 2; std::ranges::count(plans, name, &Plan::name) > 0; ++number)
        name = stem + "_" + std::to_string(number);
    return name;
}

} // namespace

std::vector<Plan> liftPlans(const Library& library, const std::vector<Trace>& traces)
{
    std::vector<LiftedCandidate> candidates;
    std::set<std::vector<std::string>> orders{{}};
    for (const Trace& trace : traces) {
        for (const Trace& sequence : sequencesOf(trace)) {
            auto plan = liftPlan(library, sequence);
            if (plan && orders.insert(orderOfCalls(*plan)).second)
                candidates.push_back(weighed(library, std::move(*plan), trace));
        }
    }

    std::vector<Plan> plans;
    std::set<std::string> called;
    for (std::size_t gated = 0;
         gated < mostPlansGated && plans.size() < mostLiftedPlans && !candidates.empty(); ++gated) {
        const auto best = std::ranges::max_element(candidates, {}, [](const LiftedCandidate& each) {
            return std::pair(worthOfNovelty * each.novelty + each.reach / worthOfNovelty,
                             each.reach);
        });
        LiftedCandidate chosen = std::move(*best);
        candidates.erase(best);
        const Trace& trace = *chosen.trace;
        Plan& plan = chosen.plan;
        plan.name = liftedName(trace, plans);
        plan.producer = "lifted";
        plan.notes = inWords(text::liftNotes(trace.routine, Path(trace.file).filename().string()));
        plan.target = library.target;
        if (isBlocked(validate(plan)))
            continue;
        discount(library, chosen, called, candidates);
        plans.push_back(std::move(plan));
    }
    return plans;
}

} // namespace assay::usage
