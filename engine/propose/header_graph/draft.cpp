#include "engine/propose/header_graph/draft.h"

#include "engine/api/lifecycles.h"
#include "model/message/texts/producers.def"

#include <ranges>

namespace assay {
namespace {

constexpr int deepestChain = 3; // of objects made from other objects
constexpr std::size_t mostMakersTried = 4;

Function freeOfTheCLibrary()
{
    return {.symbol = "free",
            .header = "stdlib.h",
            .parameters = {{"ptr", typeFromSpelling("void *")}},
            .role = Role::Destroy,
            .contract = {{{claim::Has{"ptr", Property::Released}, FactSource::Documented}}}};
}

// A destructor's own word for its parameter is usually the best name for the object.
std::string nameFor(const Type& pointer, const Function* releaser)
{
    if (pointer.base != BaseType::Record)
        return pointer.isText() ? "string" : "buffer";
    const std::string own = releaser ? releaser->parameters.front().name : "";
    if (own.size() > 2 && !own.starts_with("arg"))
        return own;
    std::vector<std::string> parts = wordsOfName(pointeeOf(pointer).name);
    std::erase_if(parts, [](const std::string& word) { return word.size() < 3; });
    return parts.empty() ? "object" : parts.back();
}

} // namespace

Draft::Draft(const Catalogue& catalogue) : m_catalogue(&catalogue)
{
    m_plan.producer = "header_graph";
}

std::string Draft::freshId(const std::string& wanted)
{
    std::string id = wanted;
    for (int number = 2; !m_ids.insert(id).second; ++number)
        id = wanted + "_" + std::to_string(number);
    return id;
}

const LiveObject* Draft::newest(const Type& type) const
{
    const auto found = std::find_if(m_objects.rbegin(), m_objects.rend(), [&](const auto& object) {
        return object.pointer.resolved == type.resolved;
    });
    return found == m_objects.rend() ? nullptr : &*found;
}

std::optional<Message> Draft::prepareFor(const Callable& callable)
{
    Draft attempt = *this;
    auto why = attempt.provide(callable, 0);
    if (!why)
        *this = std::move(attempt);
    return why;
}

std::optional<Message> Draft::call(const Callable& callable, CallStyle style)
{
    auto why = prepareFor(callable);
    if (!why)
        addCall(callable, style);
    return why;
}

std::optional<Message> Draft::callAndRelease(const Callable& callable, CallStyle style)
{
    auto why = call(callable, style);
    if (!why && productOf(callable)) {
        if (m_objects.back().release)
            m_plan.body.push_back(*m_objects.back().release);
        m_objects.pop_back();
    }
    return why;
}

std::optional<Message> Draft::provide(const Callable& callable, int depth)
{
    const Function& function = callable.function();
    std::set<std::string> given;
    for (std::size_t index = 0; index < callable.needs.size(); ++index) {
        const Parameter& parameter = function.parameters[index];
        if (!std::holds_alternative<need::Object>(callable.needs[index]))
            continue;
        // One object as both source and destination is rarely what a function expects.
        const bool repeated = !given.insert(parameter.type.resolved).second;
        if (repeated && mayChange(m_catalogue->library(), function, function.parameters.front()))
            return text::needsTwoObjects(parameter.name);
        const bool optional = function.contract.has(parameter.name, Property::Nullable) &&
                              (index > 0 || productOf(callable));
        if (!newest(parameter.type) && !optional && !make(parameter.type, callable, depth))
            return text::nothingMakes(parameter.name, parameter.type.name);
    }
    return std::nullopt;
}

bool Draft::make(const Type& object, const Callable& user, int depth)
{
    std::vector<const Callable*> makers = m_catalogue->makersOf(object, user.function().symbol);
    makers.resize(depth < deepestChain ? std::min(makers.size(), mostMakersTried) : 0);
    for (const Callable* maker : makers) {
        Draft attempt = *this;
        if (attempt.provide(*maker, depth + 1))
            continue;
        attempt.addCall(*maker, {.takesInput = parsesText(*maker)});
        *this = std::move(attempt);
        return true;
    }
    return false;
}

void Draft::addCall(const Callable& callable, CallStyle style)
{
    const Function& function = callable.function();
    m_plan.functions[function.symbol] = function;
    Call call{.function = function.symbol};
    for (std::size_t index = 0; index < callable.needs.size(); ++index)
        supply(callable, index, style, call);
    std::ranges::sort(call.arguments, {}, [&](const Argument& argument) {
        return function.parameter(argument.parameter);
    });
    if (function.contract.first<claim::ReturnsOwned>())
        call.binds = declare(function.returns, Storage::Handle, function, {});
    append(function.symbol, std::move(call));
}

std::string Draft::declare(Type pointer, Storage storage, const Function& maker, std::string name)
{
    static const Function libcFree = freeOfTheCLibrary();
    const Placement placement = storage == Storage::Inline ? Placement::Inline : Placement::Heap;
    const Function* releaser = releaserOf(m_catalogue->library(), pointer, placement, maker.symbol);
    const std::string id = freshId(name.empty() ? nameFor(pointer, releaser) : std::move(name));
    if (!releaser && placement == Placement::Heap)
        releaser = &libcFree;

    m_plan.resources.push_back(
        {id, storage == Storage::Inline ? pointeeOf(pointer) : pointer, storage});
    const NamedConstant* version = versionOf(m_catalogue->library().api, pointer);
    if (version && storage == Storage::Inline)
        m_plan.resources.back().initialFields["version"] = version->name;
    LiveObject& object = m_objects.emplace_back(LiveObject{id, std::move(pointer), &maker});
    if (releaser) {
        m_plan.functions[releaser->symbol] = *releaser;
        object.release =
            Step{freshId("release_" + id),
                 Call{.function = releaser->symbol,
                      .arguments = {{releaser->parameters[0].name, value::Resource{id}}},
                      .destroys = id,
                      .guards = {id}}};
    }
    return id;
}

void Draft::append(std::string id, decltype(Step::action) action)
{
    m_plan.body.push_back({freshId(id), std::move(action)});
}

Sequence Draft::takeStepsFrom(std::size_t index)
{
    Sequence taken(m_plan.body.begin() + static_cast<std::ptrdiff_t>(index), m_plan.body.end());
    m_plan.body.resize(index);
    return taken;
}

Plan Draft::finish(std::string name, std::string notes) const
{
    Plan plan = m_plan;
    plan.name = std::move(name);
    plan.notes = std::move(notes);
    plan.target = m_catalogue->library().target;
    for (const LiveObject& object : m_objects | std::views::reverse) {
        if (object.release)
            plan.body.push_back(*object.release);
    }
    return plan;
}

} // namespace assay
