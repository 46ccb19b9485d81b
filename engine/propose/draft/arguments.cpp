// The part of Draft that turns a parameter's need into an argument.
#include "engine/api/stub_answer.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/calls/scalars.h"
#include "engine/propose/draft/draft.h"
#include "model/match.h"

namespace assay {
namespace {

constexpr std::size_t mostDenseFlags = 3;
constexpr std::int64_t widestDenseRange = 1 << 12;
constexpr std::uint64_t elementsOfUnknownArray = 256;

// Valid wherever a string is, for a key or a name that is not the input.
const value::Text anyWord{"a"};

// `dumps_flags`
std::string optionName(const Function& function, const Parameter& parameter)
{
    const std::vector<std::string> parts = wordsOfName(unqualified(function.symbol));
    const bool isUsable =
        !parts.empty() && std::isalpha(static_cast<unsigned char>(parts.back()[0])) != 0;
    return (isUsable ? parts.back() : "option") + "_" + parameter.name;
}

SliceKind widthFor(const Value& varied)
{
    constexpr std::int64_t valuesOfByte = 256;
    if (const auto* range = std::get_if<value::Bounded>(&varied))
        return range->max - range->min < valuesOfByte ? SliceKind::U8 : SliceKind::U32;
    const auto* flags = std::get_if<value::Flags>(&varied);
    if (!flags || flags->flags.size() <= 8)
        return SliceKind::U8;
    return flags->flags.size() <= 16 ? SliceKind::U16 : SliceKind::U32;
}

// Many flags at once mostly cancel out, and in a wide range the small numbers matter most.
bool isBetterSparse(const Value& varied)
{
    const auto* flags = std::get_if<value::Flags>(&varied);
    const auto* range = std::get_if<value::Bounded>(&varied);
    return (flags && flags->flags.size() > mostDenseFlags) ||
           (range && range->max - range->min > widestDenseRange);
}

bool isAboutMemory(CallbackUse use)
{
    return use == CallbackUse::Allocate || use == CallbackUse::Reallocate ||
           use == CallbackUse::Release;
}

} // namespace

// Options come from a hash, so that the library's own files are seeds as they stand.
Value Draft::vary(Value value, const std::string& name, SliceOrigin origin)
{
    Slice slice{.id = freshId(name), .kind = widthFor(value), .origin = origin};
    if (m_catalogue->trust() == Trust::Probes || origin == SliceOrigin::Turn) {
        slice.salt = nextSalt();
        slice.sparse = isBetterSparse(value);
    }
    std::visit(
        [&](auto& each) {
            if constexpr (requires { each.slice; })
                each.slice = slice.id;
        },
        value);
    m_plan.slices.push_back(std::move(slice));
    return value;
}

Value Draft::number(const need::Scalar& scalar, const std::string& name, const CallStyle& style)
{
    if (!style.variesOptions || !scalar.varied)
        return scalar.plain;
    if (!scalar.sharedAs.empty()) {
        Value shared = *scalar.varied;
        if (m_plan.slice(scalar.sharedAs) == nullptr)
            return vary(shared, scalar.sharedAs);
        std::get<value::Bounded>(shared).slice = scalar.sharedAs;
        return shared;
    }
    return vary(style.goesLarge ? scalar.large.value_or(*scalar.varied) : *scalar.varied, name,
                style.isRepeated ? SliceOrigin::Turn : SliceOrigin::Hash);
}

Value Draft::stubFor(const Parameter& parameter, CallbackUse use)
{
    Stub stub{freshId("on_" + parameter.name), use,
              *m_catalogue->library().api.callback(parameter.type)};
    if (use == CallbackUse::Supply)
        stub.source = input(SliceKind::Bytes).slice;
    if (use == CallbackUse::Supply || use == CallbackUse::Observe)
        setAnswer(stub);
    return value::Callback{m_plan.stubs.emplace_back(std::move(stub)).id};
}

Value Draft::text(const Prepared& prepared, std::size_t index)
{
    const Callable& callable = *prepared.callable;
    const Parameter& parameter = callable.function.parameters[index];
    const bool getsInput = prepared.style.takesInput && callable.inputParameter() == index;
    const bool isLeftNull = !getsInput && !prepared.style.suppliesOptional &&
                            callable.function.contract.has(parameter.name, Property::Nullable);
    const bool isSetting = std::get<need::Text>(callable.needs[index]).isSetting;
    const bool isSecondary =
        isSetting || (productOf(callable) && callable.inputParameter() != index);
    if (isLeftNull && isSecondary)
        return value::Null{};
    // A literal is read-only, so a string that may be written is a copy of some input.
    if (m_catalogue->trust() == Trust::Facts && !getsInput && parameter.type.isConst)
        return anyWord;
    return dataFor(prepared, index, SliceKind::CString).start;
}

void Draft::supply(const Prepared& prepared, std::size_t index, Call& call)
{
    const Callable& callable = *prepared.callable;
    const CallStyle& style = prepared.style;
    const Function& function = callable.function;
    const Parameter& parameter = function.parameters[index];
    const auto give = [&](Value value) { call.arguments.push_back({parameter.name, value}); };
    const auto guard = [&](const std::string& id) {
        const Resource* own = m_plan.resource(id);
        if (std::ranges::count(call.guards, id) == 0 && (!own || own->storage != Storage::Out))
            call.guards.push_back(id);
    };
    const auto giveObject = [&] {
        const auto object = prepared.objects.find(index);
        if (object == prepared.objects.end())
            return give(value::Null{});
        give(value::Resource{object->second});
        guard(object->second);
        if (takesOver(function, parameter))
            call.handsOver.push_back(object->second);
    };
    const auto filled = [&](ScratchKind kind, std::uint64_t capacity) {
        const std::string source = dataFor(prepared, index, SliceKind::Bytes).slice;
        return scratchFor(prepared, index,
                          {.kind = kind, .capacity = capacity, .startsFrom = source});
    };
    if (style.given && !style.given->guard.empty())
        guard(style.given->guard);
    match(
        callable.needs[index], [&](const need::Bytes&) { supplyBytes(prepared, index, call); },
        [&](const need::Space&) { supplySpace(prepared, index, call); },
        [](const need::SizeOfBuffer&) {}, [&](const need::Text&) { give(text(prepared, index)); },
        [&](const need::Sized&) { giveObject(); }, [&](const need::Object&) { giveObject(); },
        [&](const need::Pixels&) {
            give(filled(ScratchKind::Filled, rowStride * largestDimension));
        },
        [&](const need::Array&) {
            give(parameter.type.isConst
                     ? filled(ScratchKind::Filled, elementsOfUnknownArray)
                     : scratchFor(prepared, index, {.capacity = elementsOfUnknownArray}));
        },
        [&](const need::NewObject&) {
            const bool isNamed = parameter.name.size() > 2 && parameter.type.indirection == 1;
            call.binds = bind(callable, isNamed ? parameter.name : "");
            give(value::Resource{call.binds});
        },
        [&](const need::Slate&) { give(value::Out{}); },
        [&](const need::Callback& callback) {
            const bool isLeftNull = isAboutMemory(callback.use) && !style.suppliesOptional &&
                                    function.contract.has(parameter.name, Property::Nullable);
            give(isLeftNull ? value::Null{} : stubFor(parameter, callback.use));
        },
        [&](const need::File& file) {
            give(file.isWritten ? scratchFor(prepared, index, {.kind = file.kind})
                                : filled(file.kind, Scratch().capacity));
        },
        [&](const need::Scalar& scalar) {
            const bool asksIfLast = style.isLastChunk && parameter.type.isInteger() &&
                                    speaksOf(parameter.name, Topic::LastChunk);
            give(asksIfLast ? *style.isLastChunk
                            : number(scalar, optionName(function, parameter), style));
        });
}

} // namespace assay
