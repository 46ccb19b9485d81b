#include "engine/draw/marks.h"

namespace assay {
namespace {

bool hasPort(const Plan& plan, const Step& step, const std::string& parameter)
{
    const Call* call = step.call();
    const Function* function = call ? plan.function(call->function) : nullptr;
    return (call && call->argument(parameter)) || (function && function->parameter(parameter));
}

std::vector<Place> bearersOf(const Plan& plan, const Place& place)
{
    std::vector<Place> bearers;
    const auto addStep = [&](const Step& step) {
        const bool onPort = hasPort(plan, step, place.parameter);
        bearers.push_back({PlaceKind::Step, step.id, onPort ? place.parameter : ""});
    };
    if (place.kind == PlaceKind::Function) {
        for (const Step* step : plan.calls()) {
            if (step->call()->function == place.id)
                addStep(*step);
        }
    } else if (place.kind == PlaceKind::Step && plan.step(place.id)) {
        addStep(*plan.step(place.id));
    } else if ((place.kind == PlaceKind::Slice && plan.slice(place.id)) ||
               (place.kind == PlaceKind::Resource && plan.resource(place.id)) ||
               (place.kind == PlaceKind::Scratch && plan.scratchNamed(place.id)) ||
               (place.kind == PlaceKind::Stub && plan.stub(place.id)) ||
               place.kind == PlaceKind::RawBlock) {
        bearers.push_back({place.kind, place.id});
    }
    return bearers.empty() ? std::vector{Place{}} : bearers;
}

} // namespace

Marks marksOf(const Plan& plan, const GateResults& results)
{
    Marks marks;
    for (const GateResult& result : results) {
        for (const Violation& violation : result.violations()) {
            for (const Place& bearer : bearersOf(plan, violation.place))
                marks[bearer].push_back(violation);
        }
    }
    for (auto& [place, violations] : marks)
        std::ranges::sort(violations, std::greater(), &Violation::severity);
    return marks;
}

} // namespace assay
