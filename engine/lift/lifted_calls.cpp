// The PlanLifter's calls and stores.
#include "engine/api/special_types.h"
#include "engine/api/vocabulary.h"
#include "engine/lift/plan_lifter.h"
#include "engine/lift/tidying.h"

#include <utility>

namespace assay::usage {
namespace {

constexpr std::size_t mostLiftedCalls = 48;
constexpr int mostCallsOfOneFunction = 3;

Condition successOf(const std::string& step, Failure failure)
{
    const Comparison comparison = failure == Failure::Negative  ? Comparison::GreaterOrEqual
                                  : failure == Failure::NonZero ? Comparison::Equal
                                                                : Comparison::NotEqual;
    return condition::Compare{value::ResultOf{step}, comparison, value::Number{"0"}};
}

std::string nameForResult(const Type& type)
{
    if (type.base != BaseType::Record)
        return type.isText() ? "string" : "buffer";
    std::vector<std::string> spoken = wordsOfName(type.resolved.substr(0, type.resolved.find('<')));
    std::erase_if(spoken, [](const auto& word) {
        return word.size() < 3 || word == "struct" || word == "def";
    });
    return spoken.empty() ? "object" : spoken.back();
}

} // namespace

void PlanLifter::addCall(const Event& event, Sequence& steps)
{
    const Function& function = *event.function;
    if (const std::vector<std::string> released = releasedBy(event); !released.empty()) {
        m_ended.insert(released.begin(), released.end());
        return;
    }
    const auto repeats = std::ranges::count_if(
        m_made, [&](const auto& made) { return made.second.function == function.key(); });
    const BodyEvidence* body = m_library.bodyOf(function);
    const bool isDefined = body || function.isInline || m_library.bodies.empty();
    if (function.variadic || !isDefined || function.contract.first<claim::Internal>() ||
        m_made.size() >= mostLiftedCalls || repeats >= mostCallsOfOneFunction)
        return;

    Pending pending{.event = &event, .call = {.function = function.key()}};
    pending.id = freshId(function.form == CallForm::Constructor ? "construct" : function.symbol);
    if (!addBuffers(pending))
        return;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        const Parameter& parameter = function.parameters[at];
        const auto value = pending.given.contains(parameter.name)
                               ? pending.given.at(parameter.name)
                               : argumentFor(parameter, event.terms[at], pending);
        if (!value)
            return;
        pending.call.arguments.push_back({parameter.name, *value});
        const std::string* id = resourceOf(*value);
        if (id && *id != pending.call.binds && m_plan.resource(*id)->storage != Storage::Out)
            addOnce(pending.call.guards, *id);
    }
    if (bindResult(pending))
        commit(std::move(pending), steps);
}

bool PlanLifter::bindResult(Pending& pending)
{
    const Function& function = *pending.event->function;
    const Type& type = function.returns;
    const std::string identity = identityOfResult(pending.event->id);
    const bool isObject = type.base == BaseType::Record && !type.isPointer();
    const bool isOwned = function.contract.first<claim::ReturnsOwned>() != nullptr;
    const bool isHandle =
        type.indirection == 1 && (type.base == BaseType::Record || type.isBytePointer());
    if (!isObject && !isOwned && !isHandle) {
        if (!type.isVoid())
            pending.values[identity] = value::ResultOf{pending.id};
        return true;
    }
    const bool isBorrowed = type.isConst || function.contract.first<claim::ReturnsBorrowed>();
    if (!pending.call.binds.empty() || (!isObject && !isOwned && !isBorrowed))
        return false;
    declare(identity, nameForResult(type), heldAs(type),
            isObject ? Storage::Object : Storage::Handle, pending);
    if (isOwned || (isObject && destructorOf(type)))
        pending.owned.push_back(
            {pending.call.binds, identity, isObject ? pointerTo(type) : type, pending.event});
    return true;
}

void PlanLifter::commit(Pending pending, Sequence& steps)
{
    const Event& event = *pending.event;
    const Function& function = *event.function;
    for (const auto& [identity, value] : pending.values) {
        m_values[identity] = value;
        m_ended.erase(identity);
        if (resourceOf(value) && *resourceOf(value) != pending.call.binds)
            addWaitingStores(identity, false, steps);
    }
    std::ranges::move(pending.before, std::back_inserter(steps));
    std::ranges::move(pending.owned, std::back_inserter(m_owned));
    m_plan.functions[function.key()] = function;
    m_made[event.id] = pending.call;
    steps.push_back({pending.id, pending.call, event.location});
    m_feeds += pending.isFed ? 1 : 0;
    for (OpenLoop& loop : m_loops)
        loop.mayBeAbandoned |= mayJump(function) || !function.declaredExceptions.empty();
    if (!pending.advance.empty())
        m_loops.back().advance = pending.advance;

    const auto failure = function.contract.failure();
    const bool matters = pending.isFed || !pending.call.binds.empty() ||
                         (!m_loops.empty() && function.role != Role::Query);
    if (failure && function.returns.isInteger() && matters) {
        require(successOf(pending.id, *failure), steps);
        if (!m_loops.empty() && speaksOf(function.symbol, Topic::Stepping))
            m_loops.back().hasEnd = true;
    }
    for (const auto& [identity, value] : pending.values)
        addWaitingStores(identity, true, steps);
}

void PlanLifter::addWaitingStores(const std::string& identity, bool hasBegun, Sequence& steps)
{
    for (const Event* store : std::exchange(m_waitingStores[identity], {})) {
        // Constants are initial fields, and hooks must not change under an object that has begun.
        const Holds holds = store->terms.back().holds;
        if (holds != Holds::Null && holds != Holds::Literal &&
            (holds != Holds::Function || !hasBegun))
            addStore(*store, steps);
    }
}

void PlanLifter::addStore(const Event& event, Sequence& steps)
{
    const Term& place = event.terms.front();
    const Term& term = event.terms.back();
    const std::string identity = identityOf(place);
    if (!m_values.contains(identity) || m_ended.contains(identity)) {
        m_waitingStores[identity].push_back(&event);
        return;
    }
    const std::string* id = resourceOf(m_values.at(identity));
    const Record* record = id ? m_library.api.record(m_plan.resource(*id)->type) : nullptr;
    if (!record)
        return;
    const std::string resource = *id;
    const auto assign = [&](const std::string& field, Value value) {
        steps.push_back(
            {freshId("set_" + field), Assign{{resource, field}, std::move(value)}, event.location});
    };

    Pending pending;
    for (const claim::Length& pair : record->contract.all<claim::Length>()) {
        if (pair.buffer == place.text && term.holds != Holds::Null) {
            const std::string slice = nextInput(pending);
            std::ranges::move(pending.before, std::back_inserter(steps));
            assign(pair.buffer, value::Input{slice});
            assign(pair.length, value::LengthOf{slice});
            ++m_feeds;
            if (!pending.advance.empty())
                m_loops.back().advance = pending.advance;
        }
        if (pair.buffer == place.text || pair.length == place.text)
            return;
    }
    for (const claim::Capacity& pair : record->contract.all<claim::Capacity>()) {
        if (pair.buffer == place.text && term.holds != Holds::Null) {
            const std::string scratch = addScratch({.id = "output"});
            assign(pair.buffer, value::Scratch{scratch});
            assign(pair.capacity, value::CapacityOf{scratch});
        }
        if (pair.buffer == place.text || pair.capacity == place.text)
            return;
    }
    const auto field = std::ranges::find(record->fields, place.text, &Parameter::name);
    if (term.holds == Holds::Literal && !speaksOf(place.text, Topic::Length)) {
        assign(place.text, term.literal);
    } else if (term.holds == Holds::Function && field != record->fields.end()) {
        if (const auto stub = stubFor(*field, record->contract, term, pending))
            assign(place.text, *stub);
    }
}

} // namespace assay::usage
