// What the PlanLifter passes for data and for memory that a call writes.
#include "engine/api/vocabulary.h"
#include "engine/lift/plan_lifter.h"
#include "engine/propose/calls/c_functions.h"

namespace assay::usage {
namespace {

constexpr std::int64_t largestAllocation = 4 * mebibyte;
constexpr std::int64_t largestFactor = 256; // a width, a height or a count in a computed size
constexpr std::int64_t largestPiece = 1024;

const Term& termFor(const Event& call, const Parameter& parameter)
{
    return call.terms.at(static_cast<std::size_t>(&parameter - call.function->parameters.data()));
}

// The most that a size can be while each of its factors is small. Those are added to `factors`.
std::optional<std::int64_t> upperBoundOf(const Term& size, std::vector<const Term*>& factors)
{
    if (size.holds == Holds::Literal)
        return size.number >= 0 && size.number <= largestAllocation ? std::optional(size.number)
                                                                    : std::nullopt;
    if (size.holds != Holds::Operator) {
        factors.push_back(&size);
        return largestFactor;
    }
    if (size.text == "&" && size.parts.back().holds == Holds::Literal)
        return upperBoundOf(size.parts.back(), factors);
    const auto left = upperBoundOf(size.parts.front(), factors);
    const auto right = upperBoundOf(size.parts.back(), factors);
    if (!left || !right || *left > largestAllocation || *right > largestAllocation)
        return std::nullopt;
    if (size.text == "*" || size.text == "+")
        return size.text == "*" ? *left * *right : *left + *right;
    if (size.text == ">>" && size.parts.back().holds == Holds::Literal)
        return *left >> std::min<std::int64_t>(*right, std::numeric_limits<int>::digits);
    if (size.text == "/" || size.text == "?")
        return size.text == "/" ? *left : std::max(*left, *right);
    return std::nullopt;
}

// Such as the version, which a constructor compares with its own.
bool isHeadersText(const Api& api, const Term& term)
{
    return term.holds == Holds::Text &&
           std::ranges::count(api.texts, term.text, &NamedText::text) > 0;
}

Condition atMost(const Value& value, Value limit)
{
    return condition::Compare{value, Comparison::LessOrEqual, std::move(limit)};
}

Condition isPositive(const Value& value)
{
    return condition::Compare{value, Comparison::Greater, value::Number{"0"}};
}

} // namespace

std::string PlanLifter::inputSlice(SliceKind kind)
{
    for (const Slice& slice : m_plan.slices) {
        if (slice.origin == SliceOrigin::Whole && slice.kind == kind)
            return slice.id;
    }
    const std::string id = freshId(kind == SliceKind::Bytes ? "input" : "text");
    m_plan.slices.push_back({.id = id, .kind = kind, .origin = SliceOrigin::Whole});
    return id;
}

// In a loop, each turn gets the next piece.
std::string PlanLifter::nextInput(Pending& pending)
{
    pending.isFed = true;
    std::string whole = inputSlice(SliceKind::Bytes);
    if (m_loops.empty())
        return whole;
    std::string piece = freshId("piece");
    m_plan.slices.push_back({.id = piece, .origin = SliceOrigin::Piece, .source = whole});
    pending.advance = freshId("advance");
    pending.before.push_back(
        {pending.advance,
         Advance{piece, value::Bounded{drawnSlice("piece_size"), 1, largestPiece}}});
    return piece;
}

std::string PlanLifter::addScratch(Scratch scratch)
{
    scratch.id = freshId(scratch.id);
    return m_plan.scratch.emplace_back(std::move(scratch)).id;
}

bool PlanLifter::addBuffers(Pending& pending)
{
    const Function& function = *pending.event->function;
    const auto isBuffer = [&](const Parameter* buffer, const Parameter* size) {
        return buffer && size && evaluate(termFor(*pending.event, *buffer)) != 0;
    };
    const auto isPlain = [](const Parameter* buffer) { return buffer->type.isBytePointer(); };
    for (const claim::Length& pair : function.contract.all<claim::Length>()) {
        const Parameter* buffer = function.parameter(pair.buffer);
        const Parameter* length = function.parameter(pair.length);
        if (!isBuffer(buffer, length))
            continue;
        if (!isPlain(buffer))
            return false;
        addMeasured(*buffer, *length, pending);
    }
    for (const claim::End& pair : function.contract.all<claim::End>()) {
        const std::string slice = nextInput(pending);
        pending.given[pair.buffer] = value::Input{slice};
        pending.given[pair.end] = value::EndOf{slice};
    }
    for (const claim::Capacity& pair : function.contract.all<claim::Capacity>()) {
        const Parameter* buffer = function.parameter(pair.buffer);
        const Parameter* capacity = function.parameter(pair.capacity);
        if (!isBuffer(buffer, capacity))
            continue;
        if (!isPlain(buffer))
            return false;
        addSpace(*buffer, *capacity, pending);
    }
    return true;
}

// What an earlier call wrote goes on to this one, as in a round trip. Any other data is the input.
void PlanLifter::addMeasured(const Parameter& buffer, const Parameter& length, Pending& pending)
{
    const Term& count = termFor(*pending.event, length);
    const auto written = valueOf(termFor(*pending.event, buffer));
    const auto size = count.holds == Holds::Literal ? std::nullopt : valueOf(count);
    if (written && size && (scratchOf(*written) || resourceOf(*written))) {
        if (const std::string* scratch = scratchOf(*written)) {
            require(isPositive(*size), pending.before);
            require(atMost(*size, value::CapacityOf{*scratch}), pending.before);
        }
        pending.given[buffer.name] = *written;
        pending.given[length.name] = *size;
        return;
    }
    const std::string slice = nextInput(pending);
    pending.given[buffer.name] = value::Input{slice};
    pending.given[length.name] = value::LengthOf{slice};
    if (length.type.isPointer())
        pending.given[length.name] =
            value::ScratchAddress{addScratch({.id = length.name,
                                              .kind = ScratchKind::Size,
                                              .cType = pointeeOf(length.type).name,
                                              .startsFrom = slice})};
}

void PlanLifter::addSpace(const Parameter& buffer, const Parameter& capacity, Pending& pending)
{
    const std::string scratch = addScratch({.id = "output"});
    pending.given[buffer.name] = value::Scratch{scratch};
    pending.given[capacity.name] = value::CapacityOf{scratch};
    if (const Term& term = termFor(*pending.event, buffer); term.holds == Holds::Memory)
        pending.values[identityOf(term)] = value::Scratch{scratch};
    if (!capacity.type.isPointer())
        return;
    const std::string size = addScratch({.id = capacity.name,
                                         .kind = ScratchKind::Size,
                                         .cType = pointeeOf(capacity.type).name,
                                         .startsFrom = scratch});
    if (!m_loops.empty())
        pending.before.push_back(
            {freshId("reset_" + size), Put{value::Scratch{size}, value::CapacityOf{scratch}}});
    pending.given[capacity.name] = value::ScratchAddress{size};
    pending.values[identityOfWritten(pending.event->id, capacity.name)] = value::Scratch{size};
}

// For a pointer that no contract pairs with a size.
std::optional<Value> PlanLifter::memoryFor(const Parameter& parameter, const Term& term,
                                           Pending& pending)
{
    const Function& function = *pending.event->function;
    const Contract& contract = function.contract;
    if (parameter.type.indirection != 1 || contract.has(parameter.name, Property::TakenOver))
        return std::nullopt;
    const bool isText = contract.has(parameter.name, Property::NulTerminated);
    const auto known = m_ended.contains(identityOf(term)) ? std::nullopt : valueOf(term);
    if (known && (resourceOf(*known) || (scratchOf(*known) && !isText)))
        return known;

    const bool isFormat = contract.has(parameter.name, Property::Format);
    const bool isData =
        isText && !isFormat && !pending.isFed && !speaksOf(parameter.name, Topic::Setting) &&
        speaksOf(function.symbol, Topic::Parsing) && !isHeadersText(m_library.api, term);
    if (isData) {
        pending.isFed = true;
        return value::Input{inputSlice(SliceKind::CString)};
    }
    if (term.holds == Holds::Text && parameter.type.isConst &&
        term.text.find('\0') == std::string::npos)
        return value::Text{term.text};
    if (term.holds == Holds::Memory && !isText && !parameter.type.isConst)
        return allocate(parameter, term, pending);
    return std::nullopt;
}

// As much as the test allocates, under a cap. A computed size is replaced by the most it can be.
std::optional<Value> PlanLifter::allocate(const Parameter& parameter, const Term& term,
                                          Pending& pending)
{
    const Term& size = term.parts.front();
    std::vector<const Term*> factors;
    const auto bound = upperBoundOf(size, factors);
    const bool areKnown =
        std::ranges::all_of(factors, [&](const Term* each) { return valueOf(*each).has_value(); });
    if (!bound || *bound == 0 || *bound > largestAllocation || !areKnown)
        return std::nullopt;
    const bool isExact = size.holds != Holds::Operator;
    std::vector<Value> limited;
    for (const Term* factor : factors) {
        const Value value = valueOf(*factor).value_or(value::Null{});
        if (std::ranges::count(limited, value) == 0)
            require(
                atMost(limited.emplace_back(value),
                       value::Number{std::to_string(isExact ? largestAllocation : largestFactor)}),
                pending.before);
    }

    const std::string id = freshId(parameter.name);
    const Value bytes =
        isExact && !limited.empty() ? limited.front() : value::Number{std::to_string(*bound)};
    m_plan.resources.push_back({id, cCalloc().returns});
    m_plan.functions[cCalloc().key()] = cCalloc();
    pending.before.push_back({freshId("allocate_" + id),
                              Call{.function = cCalloc().key(),
                                   .arguments = {{"count", bytes}, {"size", value::Number{"1"}}},
                                   .binds = id}});
    pending.owned.push_back({id, identityOf(term), cCalloc().returns, pending.event, true});
    return pending.values[identityOf(term)] = value::Resource{id};
}

} // namespace assay::usage
