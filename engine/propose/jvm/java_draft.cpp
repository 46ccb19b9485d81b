#include "engine/propose/jvm/java_draft.h"

#include "engine/propose/jvm/java_samples.h"
#include "engine/propose/jvm/java_words.h"
#include "engine/propose/jvm/refusals.h"
#include "model/api/java_types.h"
#include "model/match.h"

namespace assay {
namespace {

constexpr std::uint64_t bufferElements = 4096;
constexpr std::uint64_t longestWindow = 256;

SliceKind sliceKindFor(const Type& parameter)
{
    const bool isText =
        javaShapeOf(parameter) == JavaShape::Text || parameter.resolved.starts_with("java.lang.");
    return isText ? SliceKind::CString : SliceKind::Bytes;
}

Value constantNamed(const std::string& option)
{
    const bool isNumber = option.find_first_of("-0123456789") == 0;
    return isNumber ? Value(value::Number{option}) : value::Constant{option};
}

Value sizeOfArgument(const Value& buffer)
{
    if (const std::string* scratch = scratchOf(buffer))
        return value::CapacityOf{*scratch};
    const std::string* slice = sliceOf(buffer);
    return slice ? Value(value::LengthOf{*slice}) : value::Number{"0"};
}

bool isWorthBinding(const Function& function)
{
    const JavaShape shape = javaShapeOf(function.returns);
    if (shape == JavaShape::Text || shape == JavaShape::Buffer)
        return says(function, JavaWord::Producing);
    return shape == JavaShape::Object || shape == JavaShape::Source || shape == JavaShape::Sink;
}

} // namespace

bool mayBindNull(const Function& function, const Call& call)
{
    // Of the JDK's methods that a plan calls, only those that give an element can.
    const bool isJdks = isJdkClass(function.header) && function.returns.resolved != javaObject &&
                        !function.contract.failure();
    return !call.guards.empty() || (function.form != CallForm::Constructor && !isJdks);
}

JavaDraft::JavaDraft(const JavaCatalogue& catalogue, std::span<const JavaObject> outer)
    : m_catalogue(catalogue), m_objects(outer.begin(), outer.end())
{
    for (const JavaObject& object : outer)
        m_ids.insert(object.id);
}

std::string JavaDraft::freshId(const std::string& wanted)
{
    std::string id = wanted;
    for (int number = 2; !m_ids.insert(id).second; ++number)
        id = wanted + "_" + std::to_string(number);
    return id;
}

const JavaObject* JavaDraft::objectNamed(const Value& value) const
{
    const std::string* id = resourceOf(value);
    const auto found = id ? std::ranges::find(m_objects, *id, &JavaObject::id) : m_objects.end();
    return found == m_objects.end() ? nullptr : &*found;
}

std::string JavaDraft::declareSlice(Slice slice)
{
    slice.id = freshId(slice.id);
    if (slice.origin != SliceOrigin::Whole)
        slice.salt = static_cast<std::uint32_t>(m_plan.slices.size() + 1);
    return m_plan.slices.emplace_back(std::move(slice)).id;
}

Value JavaDraft::input(const Type& parameter)
{
    const SliceKind kind = sliceKindFor(parameter);
    const std::string name = kind == SliceKind::CString ? "inputText" : "input";
    if (!m_shared.contains(name))
        m_shared[name] = declareSlice({.id = name, .kind = kind, .origin = SliceOrigin::Whole});
    return value::Input{m_shared[name]};
}

Value JavaDraft::samples(const std::string& name, std::vector<std::string> texts, SliceKind kind)
{
    if (texts.size() == 1 && kind == SliceKind::CString)
        return value::Text{texts.front()};
    return value::Input{declareSlice(
        {.id = name, .kind = kind, .origin = SliceOrigin::Sample, .samples = std::move(texts)})};
}

Value JavaDraft::scratch(const std::string& name, ScratchKind kind, const std::string& type)
{
    m_plan.scratch.push_back({.id = freshId(name), .kind = kind, .cType = type});
    return value::Scratch{m_plan.scratch.back().id};
}

Value JavaDraft::space(const Type& buffer)
{
    if (!m_shared.contains(buffer.resolved)) {
        scratch("buffer", ScratchKind::Bytes, buffer.resolved);
        m_plan.scratch.back().capacity = bufferElements;
        m_shared[buffer.resolved] = m_plan.scratch.back().id;
    }
    return value::Scratch{m_shared[buffer.resolved]};
}

Value JavaDraft::inPlaceOfData(const JavaObject& given, const Type& wanted)
{
    const Value bytes = value::Resource{given.id};
    if (isJavaAssignable(given.type, wanted))
        return bytes;
    const JavaCallable* carrier =
        isSeekableChannel(wanted) ? m_catalogue.carrierOf(wanted) : nullptr;
    const JavaOutcome wrapped = carrier ? call(*carrier, {.values = {{0, bytes}}})
                                        : call(JdkCall::StreamOverBytes, {bytes});
    return value::Resource{wrapped.result.value_or(given).id};
}

Value JavaDraft::dataFor(const JavaCallable& callable, std::size_t index, const JavaStyle& style)
{
    const Parameter& parameter = callable.function().parameters[index];
    const JavaFeed feed = index == callable.input ? style.feed : JavaFeed::Samples;
    if (isSeekableChannel(parameter.type)) {
        if (const JavaCallable* carrier = m_catalogue.carrierOf(parameter.type))
            return value::Resource{
                call(*carrier, {.feed = JavaFeed::Input}).result.value_or(JavaObject()).id};
    }
    const SliceKind kind = sliceKindFor(parameter.type);
    if (feed == JavaFeed::Samples && kind == SliceKind::CString)
        return samples(parameter.name, samplesFor(m_catalogue.library(), callable.function()),
                       kind);
    const bool isStream = parameter.type.base == BaseType::Record;
    if (feed == JavaFeed::Input || isStream)
        return input(parameter.type);
    return value::Input{declareSlice({.id = parameter.name,
                                      .kind = kind,
                                      .maxLength = longestWindow,
                                      .origin = SliceOrigin::Window})};
}

Value JavaDraft::objectFor(const JavaCallable& callable, std::size_t index, const JavaStyle& style,
                           int depth)
{
    const Type& type = std::get<supply::Object>(callable.supplies[index]).type;
    const auto makers = m_catalogue.makersOf(type);
    if (makers.empty())
        return type.resolved == javaObject ? Value(value::Text{"a"}) : value::Null{};

    // Makers that are given the same object, such as a parser's options, mostly should share it.
    const std::string sharedAs = "made " + type.resolved;
    if (depth > 0 && m_shared.contains(sharedAs))
        return value::Resource{m_shared[sharedAs]};
    const bool isRich = style.isConfigurable && depth == 0 && callable.isMethod() && index == 0;
    const JavaCallable& maker = isRich ? *m_catalogue.richestMakerOf(type) : *makers.front();
    const JavaOutcome made = callAt(maker, {.variesOptions = style.variesOptions}, depth + 1);
    const std::string id = made.result.value_or(JavaObject()).id;
    if (depth > 0 && maker.supplies.empty())
        m_shared[sharedAs] = id;
    return value::Resource{id};
}

Value JavaDraft::supplyOne(const JavaCallable& callable, std::size_t index, const JavaStyle& style,
                           const Call& sofar, int depth)
{
    const Parameter& parameter = callable.function().parameters[index];
    if (const auto given = style.values.find(index); given != style.values.end())
        return given->second;
    if (const auto given = style.objects.find(index); given != style.objects.end()) {
        const bool isData = std::holds_alternative<supply::Data>(callable.supplies[index]);
        return isData ? inPlaceOfData(given->second, parameter.type)
                      : value::Resource{given->second.id};
    }
    return match(
        callable.supplies[index],
        [&](const supply::Object&) { return objectFor(callable, index, style, depth); },
        [&](const supply::Data&) { return dataFor(callable, index, style); },
        [&](const supply::File&) {
            const Value content = input(javaType("byte[]"));
            Value file = scratch("file", ScratchKind::Path, parameter.type.resolved);
            m_plan.scratch.back().startsFrom = *sliceOf(content);
            return file;
        },
        [&](const supply::Sink&) {
            return scratch("sink", ScratchKind::Stream, parameter.type.resolved);
        },
        [&](const supply::Space&) { return space(parameter.type); },
        [&](const supply::SizeOf& size) {
            return size.parameter < sofar.arguments.size()
                       ? sizeOfArgument(sofar.arguments[size.parameter].value)
                       : value::Number{"0"};
        },
        [&](const supply::Options& choice) -> Value {
            if (!style.variesOptions || choice.options.size() == 1)
                return constantNamed(choice.options.front());
            return value::OneOf{
                declareSlice(
                    {.id = parameter.name, .kind = SliceKind::U8, .origin = SliceOrigin::Hash}),
                choice.options};
        },
        [&](const supply::Texts& texts) -> Value {
            if (!style.variesOptions)
                return value::Text{texts.samples.front()};
            return samples(parameter.name, texts.samples, SliceKind::CString);
        },
        [](const supply::Fixed& fixed) { return fixed.value; });
}

JavaOutcome JavaDraft::callAt(const JavaCallable& callable, const JavaStyle& style, int depth)
{
    const Function& function = callable.function();
    Call call{.function = function.key()};
    for (std::size_t index = 0; index < callable.supplies.size(); ++index) {
        Value value = supplyOne(callable, index, style, call, depth);
        call.arguments.push_back({function.parameters[index].name, std::move(value)});
    }
    const bool isOwned = function.contract.first<claim::ReturnsOwned>() != nullptr;
    const bool binds = isOwned || function.role == Role::Create || depth > 0 ||
                       (style.bindsResult && isWorthBinding(function));
    return append(function, std::move(call),
                  binds && isJavaReference(function.returns) ? std::optional(function.returns)
                                                             : std::nullopt);
}

JavaOutcome JavaDraft::call(const JavaCallable& callable, const JavaStyle& style)
{
    return callAt(callable, style, 0);
}

JavaOutcome JavaDraft::call(JdkCall which, const std::vector<Value>& arguments,
                            const std::optional<Type>& result)
{
    // The library's own version tells what it throws, and what it reaches.
    const Function& inherited = jdkFunction(which);
    const JavaObject* receiver =
        inherited.form == CallForm::Method ? objectNamed(arguments.front()) : nullptr;
    const Function* own = receiver ? m_catalogue.overrideIn(receiver->type, inherited) : nullptr;
    const Function& function = own ? *own : inherited;

    Call call{.function = function.key()};
    for (std::size_t index = 0; index < arguments.size(); ++index)
        call.arguments.push_back({function.parameters[index].name, arguments[index]});
    if (!isJavaReference(function.returns))
        return append(function, std::move(call), std::nullopt);
    const bool isNarrower = result && isJavaAssignable(*result, function.returns);
    return append(function, std::move(call), isNarrower ? *result : function.returns);
}

JavaOutcome JavaDraft::append(const Function& function, Call call,
                              const std::optional<Type>& result)
{
    for (const Argument& argument : call.arguments) {
        const JavaObject* object = objectNamed(argument.value);
        if (object && object->mayBeNull && std::ranges::count(call.guards, object->id) == 0)
            call.guards.push_back(object->id);
    }
    const bool isConstructor = function.form == CallForm::Constructor;
    const std::string name(lastNameOf(function.symbol));
    JavaOutcome outcome{freshId(isConstructor ? "new" + name : name)};
    if (function.form == CallForm::Method) {
        if (const JavaObject* receiver = objectNamed(call.arguments.front().value))
            outcome.receiver = *receiver;
    }
    if (result) {
        call.binds = freshId(variableNameFor(*result));
        m_plan.resources.push_back({call.binds, *result});
        outcome.result =
            m_objects.emplace_back(JavaObject{call.binds, *result, mayBindNull(function, call)});
    }

    const auto owned = function.contract.all<claim::ReturnsOwned>();
    const JavaCallable* closer =
        result && !owned.empty() ? m_catalogue.callable(owned.front().releasedBy) : nullptr;
    if (closer != nullptr) {
        const Function& close = closer->function();
        m_functions.push_back(&close);
        m_closes.push_back({freshId("close"), Call{.function = close.key(),
                                                   .arguments = {{close.parameters.front().name,
                                                                  value::Resource{call.binds}}},
                                                   .destroys = call.binds,
                                                   .guards = {call.binds}}});
    }
    m_functions.push_back(&function);
    m_plan.body.push_back({outcome.step, std::move(call)});
    return outcome;
}

void JavaDraft::closeSince(const Mark& mark)
{
    for (; m_closes.size() > mark.open; m_closes.pop_back())
        m_plan.body.push_back(std::move(m_closes.back()));
}

void JavaDraft::loop(const Mark& start, const std::string& name, int mostTurns)
{
    closeSince(start);
    const auto first = m_plan.body.begin() + static_cast<std::ptrdiff_t>(start.steps);
    Sequence body(std::make_move_iterator(first), std::make_move_iterator(m_plan.body.end()));
    m_plan.body.resize(start.steps);
    m_plan.body.push_back({freshId(name), Loop{mostTurns, std::move(body)}});
}

void JavaDraft::stopWhen(const std::string& reason, Condition condition)
{
    Sequence leave{{freshId("stop"), Exit{ExitScope::Loop}}};
    m_plan.body.push_back({freshId(reason), Choice{std::move(condition), std::move(leave)}});
}

Plan JavaDraft::finish(std::vector<std::string> catches)
{
    closeSince({});
    for (const Function* function : m_functions)
        m_plan.functions.try_emplace(function->key(), *function);
    if (!catches.empty())
        m_plan.body = {{freshId("attempt"), Attempt{std::move(m_plan.body), std::move(catches)}}};
    return std::move(m_plan);
}

Plan JavaDraft::finishPlan() &&
{
    m_plan.target = m_catalogue.library().target;
    m_plan.platforms = {"jvm-openjdk-x86_64"};
    return finish(allRefusalsOf(m_functions));
}

Plan JavaDraft::finishPart() &&
{
    return finish(refusalsOf(m_functions));
}

} // namespace assay
