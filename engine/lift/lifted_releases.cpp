// How the PlanLifter ends objects: as the test does if it can, and else by their contracts.
#include "engine/api/lifecycles.h"
#include "engine/lift/plan_lifter.h"
#include "engine/lift/tidying.h"
#include "engine/propose/calls/c_functions.h"

namespace assay::usage {

const Function* PlanLifter::destructorOf(const Type& object) const
{
    const Api& api = m_library.api;
    const auto found = std::ranges::find_if(api.functions, [&](const ApiFunction& each) {
        return each.function.form == CallForm::Destructor &&
               sameBase(each.function.parameters.front().type, object);
    });
    return found == api.functions.end() ? nullptr : &found->function;
}

const Event* PlanLifter::releaseAfter(const std::string& identity, int event) const
{
    const auto found = std::ranges::find_if(m_events, [&](const Event* each) {
        return each->id > event && std::ranges::count(releasedBy(*each), identity) > 0;
    });
    return found == m_events.end() ? nullptr : *found;
}

std::optional<Call> PlanLifter::testsRelease(const Owned& owned)
{
    const Event* event = releaseAfter(owned.identity, owned.maker->id);
    if (!event || owned.isAllocation)
        return std::nullopt;
    const Function& function = *event->function;
    Call call{.function = function.key(), .destroys = owned.resource, .guards = {owned.resource}};
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        const std::string& name = function.parameters[at].name;
        const Term& term = event->terms[at];
        const bool isOwn = identityOf(term) == owned.identity && term.holds != Holds::Field;
        auto value = isOwn ? value::Resource{owned.resource}
                           : valueOf(term.holds == Holds::Address ? term.parts.front() : term);
        if (!value && !function.contract.has(name, Property::Released))
            return std::nullopt;
        call.arguments.push_back({name, value.value_or(value::Null{})});
        const std::string* other = value ? resourceOf(*value) : nullptr;
        if (other && *other != owned.resource)
            addOnce(function.contract.has(name, Property::Released) ? call.alsoDestroys
                                                                    : call.guards,
                    *other);
    }
    m_plan.functions[function.key()] = function;
    return call;
}

std::optional<Call> PlanLifter::usualRelease(const Owned& owned)
{
    const Storage storage = m_plan.resource(owned.resource)->storage;
    const Function& maker = *owned.maker->function;
    const bool isOnHeap = storage == Storage::Handle || storage == Storage::OutParam;
    const Function* releaser = destructorOf(owned.pointer);
    if (!releaser && !owned.isAllocation)
        releaser = releaserOf(m_library, owned.pointer,
                              isOnHeap ? Placement::Heap : Placement::Inline, maker.symbol);
    if (!releaser && isOnHeap && owned.pointer.base != BaseType::Record)
        releaser = &cFree();
    auto call = releaser ? releaseBy(*releaser, owned) : std::nullopt;
    m_wouldLeak = m_wouldLeak || (!call && isOnHeap);
    return call;
}

// Its other parameters take null if they are released too, and else what the object was made from.
std::optional<Call> PlanLifter::releaseBy(const Function& releaser, const Owned& owned)
{
    const Parameter* subject = releaser.parameters.size() == 1
                                   ? releaser.parameters.data()
                                   : releasedParameter(releaser, owned.pointer);
    const std::vector<std::string>& parents = m_made.at(owned.maker->id).guards;
    Call call{.function = releaser.key(), .destroys = owned.resource, .guards = {owned.resource}};
    for (const Parameter& parameter : releaser.parameters) {
        const auto parent = std::ranges::find_if(parents, [&](const std::string& id) {
            return sameBase(m_plan.resource(id)->type, parameter.type);
        });
        if (&parameter == subject)
            call.arguments.push_back({parameter.name, value::Resource{owned.resource}});
        else if (releaser.contract.has(parameter.name, Property::Released))
            call.arguments.push_back({parameter.name, value::Null{}});
        else if (parent != parents.end())
            call.arguments.push_back(
                {parameter.name, value::Resource{call.guards.emplace_back(*parent)}});
        else
            return std::nullopt;
    }
    m_plan.functions[releaser.key()] = releaser;
    return call;
}

void PlanLifter::addReleases(std::size_t from, Sequence& steps)
{
    std::set<std::string> covered;
    Sequence releases;
    for (std::size_t at = from; at < m_owned.size(); ++at) {
        const Owned& owned = m_owned[at];
        if (covered.contains(owned.resource))
            continue;
        auto call = testsRelease(owned);
        if (!call)
            call = usualRelease(owned);
        if (!call)
            continue;
        covered.insert(call->alsoDestroys.begin(), call->alsoDestroys.end());
        releases.push_back({freshId("release_" + owned.resource), std::move(*call)});
    }
    std::move(releases.rbegin(), releases.rend(), std::back_inserter(steps));
}

} // namespace assay::usage
