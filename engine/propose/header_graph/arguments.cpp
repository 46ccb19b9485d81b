// The part of Draft that turns a parameter's need into an argument.
#include "engine/propose/header_graph/draft.h"
#include "model/match.h"

namespace assay {
namespace {

// Valid wherever a string is, for a key or a name that is not the input.
const value::Text anyWord{"a"};

// `dumps_flags`
std::string optionName(const Function& function, const Parameter& parameter)
{
    const std::vector<std::string> parts = wordsOfName(function.symbol);
    const bool isUsable =
        !parts.empty() && std::isalpha(static_cast<unsigned char>(parts.back()[0])) != 0;
    return (isUsable ? parts.back() : "option") + "_" + parameter.name;
}

SliceKind widthFor(const Value& varied)
{
    const auto* flags = std::get_if<value::Flags>(&varied);
    if (!flags || flags->flags.size() <= 8)
        return SliceKind::U8;
    return flags->flags.size() <= 16 ? SliceKind::U16 : SliceKind::U32;
}

} // namespace

// A plan has one input. A terminated copy of it serves the calls that take a length, too.
std::string Draft::inputSlice(SliceKind kind)
{
    if (m_input.empty()) {
        m_input = freshId(kind == SliceKind::CString ? "text" : "input");
        m_plan.slices.push_back({m_input, kind, true});
    } else if (kind == SliceKind::CString) {
        std::ranges::find(m_plan.slices, m_input, &Slice::id)->kind = kind;
    }
    return m_input;
}

std::string Draft::outputBuffer()
{
    if (m_output.empty()) {
        m_output = freshId("output");
        m_plan.scratch.push_back({m_output});
    }
    return m_output;
}

// Options come from a hash, so that the library's own files are seeds as they stand.
Value Draft::vary(Value value, const std::string& name)
{
    const std::string id = freshId(name);
    m_plan.slices.push_back({.id = id, .kind = widthFor(value), .origin = SliceOrigin::Hash});
    std::visit(
        [&](auto& each) {
            if constexpr (requires { each.slice; })
                each.slice = id;
        },
        value);
    return value;
}

// A pointer or a size that is passed by address gets a variable, which the callee may advance.
void Draft::supplyBuffer(const Function& function, const Parameter& buffer, const std::string& size,
                         const std::string& source, Call& call)
{
    const auto byAddress = [&](const Parameter& parameter, ScratchKind kind) -> Value {
        const std::string id = freshId(parameter.name);
        const Type variable = pointeeOf(parameter.type);
        m_plan.scratch.push_back(
            {.id = id, .kind = kind, .cType = variable.name, .startsFrom = source});
        return value::ScratchAddress{id};
    };
    const bool isInput = source == m_input;
    const Value start = isInput ? Value(value::Input{source}) : value::Scratch{source};
    const Value extent = isInput ? Value(value::LengthOf{source}) : value::CapacityOf{source};
    const Parameter& length = *function.parameter(size);
    call.arguments.push_back({buffer.name, buffer.type.indirection == 2
                                               ? byAddress(buffer, ScratchKind::Pointer)
                                               : start});
    call.arguments.push_back(
        {size, length.type.isPointer() ? byAddress(length, ScratchKind::Size) : extent});
}

void Draft::supply(const Callable& callable, std::size_t index, CallStyle style, Call& call)
{
    const Function& function = callable.function();
    const Parameter& parameter = function.parameters[index];
    const auto give = [&](Value value) { call.arguments.push_back({parameter.name, value}); };
    const bool mayBeNull = function.contract.has(parameter.name, Property::Nullable);
    match(
        callable.needs[index],
        [&](const need::Bytes& bytes) {
            supplyBuffer(function, parameter, bytes.length, inputSlice(SliceKind::Bytes), call);
        },
        [&](const need::Space& space) {
            supplyBuffer(function, parameter, space.capacity, outputBuffer(), call);
        },
        [](const need::SizeOfBuffer&) {},
        [&](const need::Text& text) {
            // A literal is read-only, so a string that may be written is the input's copy.
            if ((style.takesInput && callable.inputParameter() == index) || !parameter.type.isConst)
                give(value::Input{inputSlice(SliceKind::CString)});
            else
                give(mayBeNull && text.isSetting ? Value(value::Null{}) : anyWord);
        },
        [&](const need::Object&) {
            const LiveObject* object = newest(parameter.type);
            give(object ? Value(value::Resource{object->id}) : value::Null{});
            if (object && std::ranges::count(call.guards, object->id) == 0)
                call.guards.push_back(object->id);
        },
        [&](const need::NewObject&) {
            const Storage storage =
                parameter.type.indirection == 2 ? Storage::OutParam : Storage::Inline;
            const bool isNamed = parameter.name.size() > 2 && storage == Storage::Inline;
            call.binds =
                declare(*productOf(callable), storage, function, isNamed ? parameter.name : "");
            give(value::Resource{call.binds});
        },
        [&](const need::Slate&) { give(value::Out{}); },
        [&](const need::Scalar& scalar) {
            const bool varies = style.variesOptions && scalar.varied;
            give(varies ? vary(*scalar.varied, optionName(function, parameter)) : scalar.plain);
        });
}

} // namespace assay
