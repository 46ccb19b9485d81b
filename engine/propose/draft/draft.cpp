#include "engine/propose/draft/draft.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"

#include <fmt/format.h>
#include <ranges>

namespace assay {
namespace {

std::string nounOf(const Type& pointer)
{
    std::vector<std::string> parts = wordsOfName(unqualified(pointeeOf(pointer).name));
    std::erase_if(parts, [](const std::string& word) { return word.size() < 3; });
    return parts.empty() ? "object" : parts.back();
}

// A destructor's own word for its parameter is usually the best name for the object.
std::string nameFor(const Product& product, const Function* releaser)
{
    if (product.pointer.base != BaseType::Record) {
        if (product.isBorrowed)
            return "iterator";
        return product.pointer.isText() ? "string" : "buffer";
    }
    const bool namesIt =
        releaser && releaser->form == CallForm::Free && releaser->parameters.size() == 1;
    const std::string own = namesIt ? releaser->parameters.front().name : "";
    return own.size() > 2 && !own.starts_with("arg") ? own : nounOf(product.pointer);
}

// Of a struct that has no destructor, a part that has one.
std::optional<std::pair<std::string, const Function*>>
releasablePart(const Library& library, const Type& pointer, std::string_view maker)
{
    const Record* record = library.api.record(pointer);
    for (const Parameter& field : record ? record->fields : std::vector<Parameter>()) {
        if (field.type.base != BaseType::Record || field.type.isPointer())
            continue;
        if (const Function* releaser =
                releaserOf(library, pointerTo(field.type), Placement::Inline, maker))
            return std::pair(field.name, releaser);
    }
    return std::nullopt;
}

} // namespace

std::string stepNameOf(const Function& function)
{
    if (function.form == CallForm::Free &&
        function.symbol.find_first_of(": .<") == std::string::npos)
        return function.symbol;
    const std::string words =
        fmt::format("{}", fmt::join(wordsOfName(unqualified(function.symbol)), "_"));
    return function.form == CallForm::Constructor ? "new_" + words : words;
}

std::map<std::string, Message> whyUncallable(const Catalogue& catalogue)
{
    std::map<std::string, Message> reasons = catalogue.uncallable();
    for (const Callable* callable : catalogue.callables()) {
        const auto prepared = Draft(catalogue).prepare(*callable, {});
        if (const auto* why = std::get_if<Message>(&prepared))
            reasons[callable->function.key()] = *why;
    }
    return reasons;
}

Draft::Draft(const Catalogue& catalogue, std::vector<LiveObject> outer)
    : m_catalogue(&catalogue), m_objects(std::move(outer)), m_outer(m_objects.size())
{
    for (const LiveObject& object : m_objects)
        reserve(object.id);
}

std::string Draft::freshId(const std::string& wanted)
{
    std::string id = wanted;
    for (int number = 2; !m_ids.insert(id).second; ++number)
        id = wanted + "_" + std::to_string(number);
    return id;
}

std::uint32_t Draft::nextSalt() const
{
    return static_cast<std::uint32_t>(m_plan.slices.size()) + 1;
}

const LiveObject* Draft::newest(const Type& type) const
{
    const auto found = std::find_if(m_objects.rbegin(), m_objects.rend(), [&](const auto& object) {
        return isKindOf(object.pointer, type);
    });
    return found == m_objects.rend() ? nullptr : &*found;
}

std::variant<Prepared, Message> Draft::prepare(const Callable& callable, const CallStyle& style)
{
    Draft attempt = *this;
    Prepared prepared{&callable, style};
    if (const auto why = attempt.provide(prepared, 0))
        return *why;
    *this = std::move(attempt);
    return prepared;
}

std::optional<Message> Draft::call(const Callable& callable, const CallStyle& style)
{
    const auto prepared = prepare(callable, style);
    if (const auto* why = std::get_if<Message>(&prepared))
        return *why;
    addCall(std::get<Prepared>(prepared));
    return std::nullopt;
}

std::optional<Message> Draft::callAndRelease(const Callable& callable, const CallStyle& style)
{
    auto why = call(callable, style);
    if (!why && productOf(callable))
        releaseNewest();
    return why;
}

void Draft::releaseNewest()
{
    if (const std::optional<Step>& release = m_objects.back().release)
        m_plan.body.push_back(*release);
    m_objects.pop_back();
}

std::string Draft::addCall(const Prepared& prepared, const std::string& rebinds)
{
    const Callable& callable = *prepared.callable;
    const Function& function = callable.function;
    m_functions.push_back(&function);
    m_called.push_back(&callable);

    Call call{.function = function.key(), .binds = rebinds};
    const std::size_t given = firstLeftOut(callable, prepared.style);
    for (std::size_t index = 0; index < callable.needs.size(); ++index) {
        if (index < given)
            supply(prepared, index, call);
        else
            call.arguments.push_back({function.parameters[index].name, value::Default{}});
    }
    std::ranges::sort(call.arguments, {}, [&](const Argument& argument) {
        return function.parameter(argument.parameter);
    });
    if (call.binds.empty() && productOf(callable))
        call.binds = bind(callable, {});
    return append(stepNameOf(function), std::move(call));
}

std::string Draft::declare(Resource resource, LiveObject object)
{
    resource.id = object.id = freshId(resource.id);
    const NamedConstant* version = versionOf(m_catalogue->library().api, object.pointer);
    if (version && (resource.storage == Storage::Inline || resource.storage == Storage::Out))
        resource.initialFields["version"] = version->name;
    m_plan.resources.push_back(std::move(resource));
    return m_objects.emplace_back(std::move(object)).id;
}

std::string Draft::bind(const Callable& maker, const std::string& name)
{
    Product product = *productOf(maker);
    const bool isHeld = product.storage == Storage::Inline || product.storage == Storage::Object;
    if (isHeld)
        product.pointer = pointerTo(pointeeOf(product.pointer));
    const std::string id =
        declare({name.empty() ? nameFor(product, maker.releaser) : name,
                 isHeld ? pointeeOf(product.pointer) : product.pointer, product.storage},
                {.pointer = product.pointer, .maker = maker.function.symbol});
    m_objects.back().release = releaseOf(id, product, maker);
    return id;
}

std::optional<Step> Draft::releaseOf(const std::string& id, const Product& product,
                                     const Callable& maker)
{
    const Function* releaser = maker.releaser;
    Value released = value::Resource{id};
    if (releaser == nullptr && product.storage == Storage::Inline) {
        if (const auto part =
                releasablePart(m_catalogue->library(), product.pointer, maker.function.symbol)) {
            released = value::Field{id, part->first};
            releaser = part->second;
        }
    }
    if (releaser == nullptr)
        return std::nullopt;

    m_functions.push_back(releaser);
    Call call{.function = releaser->key(), .destroys = id, .guards = {id}};
    const Parameter* own = releaser->parameters.size() == 1
                               ? &releaser->parameters.front()
                               : releasedParameter(*releaser, product.pointer);
    for (const Parameter& parameter : releaser->parameters) {
        const bool isParent = parameter.type.indirection == 1 &&
                              !releaser->contract.has(parameter.name, Property::Released);
        const LiveObject* parent = isParent ? newest(parameter.type) : nullptr;
        Value argument = parameter.type.isPointer() ? Value(value::Null{}) : value::Number{"0"};
        if (&parameter == own) {
            argument = released;
        } else if (parent) {
            argument = value::Resource{parent->id};
            call.guards.push_back(parent->id);
        }
        call.arguments.push_back({parameter.name, std::move(argument)});
    }
    return Step{freshId("release_" + id), std::move(call)};
}

std::string Draft::append(const std::string& id, decltype(Step::action) action)
{
    m_plan.body.push_back({freshId(id), std::move(action)});
    return m_plan.body.back().id;
}

void Draft::appendIfCreated(const std::string& resource, Sequence steps)
{
    const Resource* own = m_plan.resource(resource);
    if (own && own->storage == Storage::Out)
        std::ranges::move(steps, std::back_inserter(m_plan.body));
    else if (!steps.empty())
        append("if_" + resource, Choice{condition::Created{resource}, std::move(steps)});
}

Sequence Draft::takeStepsFrom(std::size_t index)
{
    const auto start = m_plan.body.begin() + static_cast<std::ptrdiff_t>(index);
    Sequence taken(std::make_move_iterator(start), std::make_move_iterator(m_plan.body.end()));
    m_plan.body.resize(index);
    return taken;
}

Plan Draft::finish(std::string name, std::string notes) const
{
    Plan plan = m_plan;
    plan.name = std::move(name);
    plan.notes = std::move(notes);
    bool mayJump = std::ranges::count(plan.stubs, CallbackUse::Escape, &Stub::use) > 0;
    std::set<std::string> exceptions;
    for (const Function* function : m_functions)
        plan.functions[function->key()] = *function;
    for (const Callable* callable : m_called) {
        const Function& function = callable->function;
        mayJump = mayJump || function.contract.first<claim::MayJump>() != nullptr;
        exceptions.insert(function.declaredExceptions.begin(), function.declaredExceptions.end());
    }
    if (mayJump || !exceptions.empty()) {
        Attempt attempt{std::move(plan.body), {exceptions.begin(), exceptions.end()}};
        plan.body = {{Draft(*this).freshId("attempt"), std::move(attempt)}};
    }
    for (const LiveObject& object : m_objects | std::views::drop(m_outer) | std::views::reverse) {
        if (object.release)
            plan.body.push_back(*object.release);
    }
    return plan;
}

} // namespace assay
