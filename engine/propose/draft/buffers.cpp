// The part of Draft that gives a call bytes to read and room to write.
#include "engine/propose/calls/c_functions.h"
#include "engine/propose/draft/draft.h"

namespace assay {
namespace {

constexpr std::size_t mostSamples = 48;
constexpr std::size_t longestSample = 400;
constexpr int statementsOfParser = 200; // a smaller function takes a name, and not a language
constexpr std::uint64_t roomyOutput = std::uint64_t{128} * 1024;
constexpr std::uint64_t elementsInArray = 256;
constexpr std::int64_t longestStretch = 100000; // past the windows of 32 and 64 KiB that are usual
constexpr std::int64_t tightOutput = 600;
const Value largestSizedBuffer = value::Number{"4194304"};

// So few that one call's key is often another's.
const std::vector<std::string> plainWords{"a", "b", "name", "1"};

std::vector<std::string> samplesFor(const Library& library, const Callable& callable,
                                    std::size_t index)
{
    const Function& function = callable.function;
    const auto seen = library.precedents.find({function.key(), function.parameters[index].name});
    if (seen == library.precedents.end())
        return {};
    std::vector<std::string> samples = seen->second.texts;
    std::erase_if(samples, [](const std::string& text) { return text.size() > longestSample; });
    const auto* text = std::get_if<need::Text>(&callable.needs[index]);
    const bool isSetting = text != nullptr && text->isSetting;
    const bool isName = !isSetting && callable.reach() < statementsOfParser;
    samples.resize(std::min(samples.size(), isName ? plainWords.size() : mostSamples));
    if (isName)
        samples.insert(samples.end(), plainWords.begin(), plainWords.end());
    return samples;
}

bool holdsNumbers(const Type& pointer)
{
    return pointer.base != BaseType::Byte && pointer.base != BaseType::Void;
}

} // namespace

// On facts alone a plan has one input, and a terminated copy serves the calls that take a length.
Data Draft::input(SliceKind kind)
{
    const bool isProbed = m_catalogue->trust() == Trust::Probes;
    std::string& id = m_inputs[isProbed ? kind : SliceKind::Bytes];
    if (id.empty()) {
        id = freshId(kind == SliceKind::CString ? "text" : "input");
        m_plan.slices.push_back({.id = id,
                                 .kind = kind,
                                 .remainder = !isProbed,
                                 .origin = isProbed ? SliceOrigin::Whole : SliceOrigin::Front});
    } else if (kind == SliceKind::CString) {
        std::ranges::find(m_plan.slices, id, &Slice::id)->kind = kind;
    }
    return {value::Input{id}, value::LengthOf{id}, id, kind == SliceKind::CString};
}

Data Draft::piecesOf(const Data& whole)
{
    const std::string id = freshId("chunk");
    m_plan.slices.push_back({.id = id, .origin = SliceOrigin::Piece, .source = whole.slice});
    return {value::Input{id}, value::LengthOf{id}, id};
}

Data Draft::dataFrom(Feed feed, SliceKind kind, const std::string& name,
                     const std::vector<std::string>& samples)
{
    if (feed == Feed::Input || (feed == Feed::Stretched && kind == SliceKind::CString))
        return input(kind);
    if (feed == Feed::Stretched) {
        const std::string id = freshId("long_" + name);
        m_plan.scratch.push_back({.id = id,
                                  .kind = ScratchKind::Filled,
                                  .capacity = longestStretch,
                                  .startsFrom = input(kind).slice});
        return {value::Scratch{id}, vary(value::Bounded{{}, 0, longestStretch}, id + "_size")};
    }
    Slice slice{
        .id = freshId(name), .kind = kind, .origin = SliceOrigin::Window, .salt = nextSalt()};
    if (feed == Feed::Samples) {
        slice.origin = SliceOrigin::Sample;
        slice.samples = samples;
    }
    const std::string id = m_plan.slices.emplace_back(std::move(slice)).id;
    return {value::Input{id}, value::LengthOf{id}, id, kind == SliceKind::CString};
}

Data Draft::dataFor(const Prepared& prepared, std::size_t index, SliceKind kind)
{
    const Callable& callable = *prepared.callable;
    const CallStyle& style = prepared.style;
    const Parameter& parameter = callable.function.parameters[index];
    const bool getsInput = style.takesInput && callable.inputParameter() == index;
    if (getsInput && style.given)
        return *style.given;
    if (getsInput || m_catalogue->trust() == Trust::Facts)
        return input(kind);

    std::vector<std::string> samples = samplesFor(m_catalogue->library(), callable, index);
    const auto* text = std::get_if<need::Text>(&callable.needs[index]);
    Feed feed = text && text->isSetting && !samples.empty() ? Feed::Samples : style.otherData;
    if (feed == Feed::Stretched && !isEncoder(callable))
        feed = Feed::Input;
    if (feed == Feed::Samples && samples.empty()) {
        if (parsesText(callable) && callable.inputParameter() == index)
            feed = Feed::Input;
        else if (!text && !isStandard(callable.function))
            feed = Feed::Window;
        samples = plainWords;
    }
    return dataFrom(feed, kind, parameter.name, samples);
}

std::string Draft::outputBuffer()
{
    if (m_output.empty()) {
        m_output = freshId("output");
        m_plan.scratch.push_back({m_output});
        if (m_catalogue->trust() == Trust::Probes)
            m_plan.scratch.back().capacity = roomyOutput;
    }
    return m_output;
}

Value Draft::scratchFor(const Prepared& prepared, std::size_t index, Scratch scratch)
{
    const Parameter& parameter = prepared.callable->function.parameters[index];
    scratch.id = freshId(parameter.name);
    const bool isBuffer = scratch.kind == ScratchKind::Bytes || scratch.kind == ScratchKind::Filled;
    if (isBuffer && holdsNumbers(parameter.type))
        scratch.element = pointeeOf(parameter.type).name;
    return value::Scratch{m_plan.scratch.emplace_back(std::move(scratch)).id};
}

// A pointer or a size that is passed by address gets a variable, which the callee may advance.
Value Draft::cursor(const Parameter& parameter, const Value& start, bool isRenewed)
{
    const Type variable = pointeeOf(parameter.type);
    Scratch scratch{.id = freshId(parameter.name),
                    .kind = variable.isPointer() ? ScratchKind::Pointer : ScratchKind::Size,
                    .cType = variable.name};
    const std::string* source = sliceOf(start) ? sliceOf(start) : scratchOf(start);
    const bool isWhole = source != nullptr && !std::holds_alternative<value::Bounded>(start) &&
                         (variable.isPointer() || !std::holds_alternative<value::Scratch>(start));
    if (isWhole)
        scratch.startsFrom = *source;
    if (!isWhole || isRenewed)
        append("set_" + scratch.id, Put{value::Scratch{scratch.id}, start});
    return value::ScratchAddress{m_plan.scratch.emplace_back(std::move(scratch)).id};
}

void Draft::supplyBytes(const Prepared& prepared, std::size_t index, Call& call)
{
    const Function& function = prepared.callable->function;
    const Parameter& buffer = function.parameters[index];
    const auto& bytes = std::get<need::Bytes>(prepared.callable->needs[index]);
    const Parameter& extent = *function.parameter(bytes.length);
    const bool isText = function.contract.has(buffer.name, Property::NulTerminated);
    Data data = dataFor(prepared, index, isText ? SliceKind::CString : SliceKind::Bytes);
    if (holdsNumbers(buffer.type)) {
        constexpr std::int64_t mostElements = 16;
        data.start = scratchFor(
            prepared, index,
            {.kind = ScratchKind::Filled, .capacity = elementsInArray, .startsFrom = data.slice});
        data.length = vary(value::Bounded{{}, 0, mostElements}, extent.name);
    }
    if (bytes.isEnd)
        data.length = value::EndOf{data.slice};
    const bool extentByAddress = extent.type.indirection == (bytes.isEnd ? 2 : 1);
    call.arguments.push_back(
        {buffer.name, buffer.type.indirection == 2
                          ? cursor(buffer, data.start, prepared.style.isRepeated)
                          : data.start});
    call.arguments.push_back(
        {extent.name,
         extentByAddress ? cursor(extent, data.length, prepared.style.isRepeated) : data.length});
}

void Draft::supplySpace(const Prepared& prepared, std::size_t index, Call& call)
{
    const Function& function = prepared.callable->function;
    const Parameter& buffer = function.parameters[index];
    const Parameter& extent =
        *function.parameter(std::get<need::Space>(prepared.callable->needs[index]).capacity);
    const bool isShared =
        !holdsNumbers(buffer.type) && prepared.callable->first<need::Space>() == index;
    Value start = isShared ? value::Scratch{outputBuffer()}
                           : scratchFor(prepared, index, {.capacity = elementsInArray * 4});
    Value capacity = value::CapacityOf{*scratchOf(start)};
    if (prepared.style.isTight)
        capacity = vary(value::Bounded{{}, 0, tightOutput}, extent.name);
    call.arguments.push_back({buffer.name, buffer.type.indirection == 2
                                               ? cursor(buffer, start, prepared.style.isRepeated)
                                               : start});
    call.arguments.push_back({extent.name, extent.type.isPointer()
                                               ? cursor(extent, capacity, prepared.style.isRepeated)
                                               : capacity});
}

std::string Draft::allocate(const std::string& name, const Value& size)
{
    const Type pointer = cCalloc().returns;
    const std::string id = declare({name, pointer}, {.pointer = pointer, .isFrozen = true});
    m_functions.insert(m_functions.end(), {&cCalloc(), &cFree()});
    m_objects.back().release =
        Step{freshId("release_" + id), Call{.function = cFree().symbol,
                                            .arguments = {{"ptr", value::Resource{id}}},
                                            .destroys = id,
                                            .guards = {id}}};
    append("allocate_" + id, Call{.function = cCalloc().symbol,
                                  .arguments = {{"count", size}, {"size", value::Number{"1"}}},
                                  .binds = id});
    return id;
}

// Asks, caps the answer, and allocates exactly that.
std::optional<std::string> Draft::sizedBuffer(const Prepared& prepared, std::size_t index,
                                              int depth)
{
    const Callable* query =
        m_catalogue->callable(std::get<need::Sized>(prepared.callable->needs[index]).query);
    const auto isObject = [](const Need& need) {
        return std::holds_alternative<need::Object>(need);
    };
    if (query == nullptr || !std::ranges::all_of(query->needs, isObject))
        return std::nullopt;
    Prepared asking{query};
    for (std::size_t at = 0; at < query->needs.size(); ++at) {
        const LiveObject* object = newest(query->function.parameters[at].type);
        if (object == nullptr)
            return std::nullopt;
        asking.objects[at] = object->id;
    }
    if (provide(asking, depth + 1))
        return std::nullopt;
    const Value size = value::ResultOf{addCall(asking)};

    const std::size_t start = steps();
    const std::string id = allocate(prepared.callable->function.parameters[index].name, size);
    append("if_not_empty", Choice{condition::Compare{size, Comparison::Greater, value::Number{"0"}},
                                  takeStepsFrom(start)});
    append("if_not_huge",
           Choice{condition::Compare{size, Comparison::LessOrEqual, largestSizedBuffer},
                  takeStepsFrom(start)});
    return id;
}

} // namespace assay
