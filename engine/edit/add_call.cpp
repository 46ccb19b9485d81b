#include "engine/edit/add_call.h"

#include "engine/api/vocabulary.h"
#include "engine/edit/arguments.h"
#include "engine/edit/identifiers.h"
#include "engine/propose/jvm/java_words.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "model/plan/outline.h"

#include <fmt/ranges.h>

namespace assay {
namespace {

// Without the library's prefix: `tree_add_leaf` gives add_leaf, and so does `Tree::addLeaf`.
std::string idForCall(const Plan& plan, const Function& function)
{
    const bool isJava = plan.target.language == Language::Jvm;
    std::string_view name = isJava ? lastNameOf(function.symbol) : unqualified(function.symbol);
    if (const std::size_t prefix = name.find('_');
        prefix != std::string_view::npos && name == function.symbol)
        name.remove_prefix(prefix);
    std::vector<std::string> parts = wordsOfName(name);
    if (function.form == CallForm::Constructor || function.form == CallForm::Destructor)
        parts.insert(parts.begin(), function.form == CallForm::Constructor ? "make" : "end");
    return idFor(plan, fmt::to_string(fmt::join(parts, "_")), "call");
}

// A selected call stands for what it binds.
Place meaningOf(const Plan& plan, const Place& selected)
{
    const Step* step = selected.kind == PlaceKind::Step ? plan.step(selected.id) : nullptr;
    if (step && step->call() && !step->call()->binds.empty())
        return {PlaceKind::Resource, step->call()->binds};
    return {selected.kind, selected.id};
}

// The end of the plan, unless what the call would take is destroyed by then.
Position beforeTeardown(const Plan& plan, const Function& function, const Place& selected)
{
    const std::vector<LiveResource> atEnd = liveResourcesAt(plan, {});
    const auto isWanted = [&](const Resource& resource) {
        return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
            const auto servesInstead = [&](const LiveResource& live) {
                return wouldTake(function, parameter, *plan.resource(live.resource));
            };
            return wouldTake(function, parameter, resource) &&
                   !function.contract.has(parameter.name, Property::Filled) &&
                   !releasingParameter(function, resource) &&
                   (selected == Place{PlaceKind::Resource, resource.id} ||
                    std::ranges::none_of(atEnd, servesInstead));
        });
    };
    for (const Step& step : plan.body) {
        const Resource* ended = step.call() ? plan.resource(step.call()->destroys) : nullptr;
        if (ended && isWanted(*ended))
            return {Anchor::Before, step.id};
    }
    return {};
}

// A Java plan is mostly one attempt, whose last steps close what it opened.
Position beforeClosing(const Plan& plan)
{
    const Sequence* steps = &plan.body;
    Position position;
    if (const auto* attempt =
            steps->empty() ? nullptr : std::get_if<Attempt>(&steps->back().action)) {
        position = {Anchor::EndOfFirstChild, steps->back().id};
        steps = &attempt->body;
    }
    for (auto step = steps->rbegin();
         step != steps->rend() && step->call() && !step->call()->destroys.empty(); ++step)
        position = {Anchor::Before, step->id};
    return position;
}

Position placeToDestroy(const Plan& plan, const std::string& resource)
{
    const PlanIndex index(plan);
    return endOfLife(index, lifetimesOf(plan).resources[*index.resourceNumber(resource)]);
}

// So that the leak which the new call starts with has its fix.
void declareReleaser(Plan& plan, const Function& creator, const Resource& made, const Api& api)
{
    if (creator.contract.first<claim::ReturnsBorrowed>())
        return;
    const auto owned = creator.contract.all<claim::ReturnsOwned>();
    const ApiFunction* releaser = owned.empty() ? nullptr : api.function(owned.front().releasedBy);
    for (const ApiFunction& each : api.functions) {
        const Parameter* released = releaser ? nullptr : releasingParameter(each.function, made);
        if (released && wouldTake(each.function, *released, made))
            releaser = &each;
    }
    if (releaser)
        plan.functions.emplace(releaser->function.key(), releaser->function);
}

} // namespace

Edited addCall(Plan plan, const Function& function, const Position& at, const Place& selected,
               const Api* api)
{
    if (!slotOf(plan.body, at))
        return {std::move(plan)};
    const Function declared = plan.functions.emplace(function.key(), function).first->second;
    const Place meant = meaningOf(plan, selected);
    Position position = at;
    if (at.anchor == Anchor::EndOfPlan)
        position = plan.target.language == Language::Jvm ? beforeClosing(plan)
                                                         : beforeTeardown(plan, declared, meant);
    Call call = wiredCall(plan, {declared, position, meant, api});
    if (const Resource* made = plan.resource(call.binds); made && api)
        declareReleaser(plan, declared, *made, *api);
    if (at.anchor == Anchor::EndOfPlan && position == at && !call.destroys.empty())
        position = placeToDestroy(plan, call.destroys);
    const Step step{idForCall(plan, declared), std::move(call)};
    return {applyEdits(std::move(plan), {edit::InsertStep{position, step}}),
            {PlaceKind::Step, step.id}};
}

} // namespace assay
