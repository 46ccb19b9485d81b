#include "backends/emitters/c/variables.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/taken_names.h"
#include "engine/emit/slicing.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

bool holdsRawCode(const Plan& plan)
{
    const auto namesVariable = [](const auto& field) {
        return field.second.find("hf_") != std::string::npos;
    };
    return !plan.rawBlocks.empty() || std::ranges::any_of(plan.resources, [&](const auto& each) {
        return std::ranges::any_of(each.initialFields, namesVariable);
    });
}

Type typeOf(const Slice& slice, bool isCopy)
{
    if (const auto width = slice.fixedWidth())
        return typeFromSpelling(fmt::format("uint{}_t", *width * 8));
    if (slice.kind == SliceKind::CString)
        return typeFromSpelling("char *", "char");
    return typeFromSpelling(isCopy ? "uint8_t *" : "const uint8_t *");
}

Operand saltedDraw(const Slice& slice)
{
    std::string draw = fmt::format(
        "{}({})", slice.origin == SliceOrigin::Turn ? "fuzz_this_turn" : "fuzz_salted", slice.salt);
    if (slice.sparse)
        draw = "fuzz_sparse(" + draw + ")";
    const Type type = typeOf(slice, false);
    return {slice.kind == SliceKind::U64 ? draw : cast(type.name, draw), type};
}

bool cutsAnythingOff(const Plan& plan)
{
    const auto takesPart = [](const Slice& slice) {
        return isCutFromFront(slice) && (slice.fixedWidth() || !slice.remainder);
    };
    return std::ranges::any_of(plan.slices, takesPart) ||
           std::ranges::count_if(plan.slices, isCutFromFront) > 1;
}

} // namespace

Variables::Variables(const Plan& plan)
    : m_servesRawCode(holdsRawCode(plan)),
      m_language(plan.target.language.known().value_or(Language::C)),
      m_names(namesTakenIn(plan))
{
    m_uncutData = m_data = m_names.claim(wantedName("hf_", "data"));
    m_uncutSize = m_size = m_names.claim(wantedName("hf_", "size"));
    if (m_servesRawCode) { // raw code expects the parameters to stay as they came
        m_uncutData = add("hf_rest", typeFromSpelling("const uint8_t *")).text;
        m_uncutSize = add("hf_rest_size", typeFromSpelling("size_t")).text;
    }
    const bool moves = !m_servesRawCode && cutsAnythingOff(plan);
    m_wholeData = moves ? add("whole_input", typeFromSpelling("const uint8_t *")).text : m_data;
    m_wholeSize = moves ? add("whole_input_size", typeFromSpelling("size_t")).text : m_size;

    addSlices(plan);
    for (const bool buffers : {true, false}) {
        for (const Scratch& each : plan.scratch) {
            if (isBuffer(each) == buffers)
                m_scratch[each.id] = add(wantedName("hf_sc_", each.id), typeOf(each),
                                         Place{PlaceKind::Scratch, each.id});
        }
    }
    for (const Resource& each : plan.resources)
        addResource(each);
    for (const Step* step : allSteps(plan.body))
        addStep(plan, *step);
    // These stand beside the library's own functions, which a plan does not all list.
    for (const Stub& each : plan.stubs) {
        m_stubs[each.id] = m_names.claim("stub_" + each.id);
        m_supplies[each.id] = m_names.claim(m_stubs[each.id] + "_source");
    }
}

void Variables::unbox(const std::string& resource)
{
    m_boxed.erase(resource);
    local(m_resources.at(resource).text).declaration.clear();
}

const Operand& Variables::out(const std::string& step, const std::string& parameter) const
{
    return m_outs.at(step).at(parameter);
}

Operand Variables::add(std::string_view wanted, const Type& type, std::optional<Place> place)
{
    std::string name = m_names.claim(wanted);
    const std::string zero =
        isCxx() && zeroOf(type) != "NULL" && type.base != BaseType::Integer ? "{}" : zeroOf(type);
    m_locals.push_back({name, declarationOfValue(type, name), zero, std::move(place)});
    m_localsByName[name] = &m_locals.back();
    return {std::move(name), type};
}

Operand Variables::addressOf(const Operand& variable)
{
    local(variable.text).lent = true;
    if (isArray(*variable.type))
        return variable;
    return {"&" + variable.text, pointerTo(*variable.type)};
}

std::string Variables::wantedName(std::string_view rawPrefix, const std::string& id,
                                  std::string_view suffix) const
{
    return m_servesRawCode ? std::string(rawPrefix) + id : id + std::string(suffix);
}

Operand Variables::addObject(std::string_view wanted, const Type& type, std::optional<Place> place)
{
    Operand object = add(wanted, type, std::move(place));
    m_locals.back().declaration = declarationOfObject(type, object.text);
    return object;
}

void Variables::addSlices(const Plan& plan)
{
    std::vector<const Slice*> order = cuttingOrder(plan);
    const auto isUncut = [](const Slice* slice) {
        return !isCutFromFront(*slice) && !isDrawnInOrder(*slice);
    };
    std::erase_if(order, isUncut);
    for (const Slice* slice : order) {
        const Place place{PlaceKind::Slice, slice->id};
        const bool isCopy = needsCopy(plan, *slice);
        const Type type = typeOf(*slice, isCopy);
        // What is left of the input already has a name.
        const bool isRest =
            slice == order.back() && slice->remainder && !slice->fixedWidth() && !m_servesRawCode;
        m_slices[slice->id] = isRest && !isCopy ? Operand{m_data, type}
                                                : add(wantedName("hf_s_", slice->id), type, place);
        const Type sizeType = typeFromSpelling("size_t");
        m_lengths[slice->id] =
            isRest ? Operand{m_size, sizeType}
                   : add(wantedName("hf_len_", slice->id, "_size"), sizeType, place);
    }
    for (const Slice& slice : plan.slices) {
        if (isUncut(&slice))
            addUncutSlice(plan, slice);
    }
}

void Variables::addUncutSlice(const Plan& plan, const Slice& slice)
{
    if (slice.fixedWidth()) {
        m_slices[slice.id] = saltedDraw(slice);
        return;
    }
    const Place place{PlaceKind::Slice, slice.id};
    const Type sizeType = typeFromSpelling("size_t");
    const std::uint64_t longestInput = plan.knobs.maxLength;
    const bool isWhole = slice.origin == SliceOrigin::Whole;
    const bool isAll =
        isWhole && (slice.maxLength == 0 || (longestInput > 0 && longestInput <= slice.maxLength));
    m_lengths[slice.id] = isAll ? Operand{m_wholeSize, sizeType}
                                : add(wantedName("hf_len_", slice.id, "_size"), sizeType, place);
    const bool isCopy = needsCopy(plan, slice);
    m_slices[slice.id] = isWhole && !isCopy
                             ? Operand{m_wholeData, typeOf(slice, isCopy)}
                             : add(wantedName("hf_s_", slice.id), typeOf(slice, isCopy), place);
    if (slice.origin == SliceOrigin::Piece)
        m_starts[slice.id] = add(slice.id + "_start", sizeType, place);
}

void Variables::addResource(const Resource& resource)
{
    const std::string& id = resource.id;
    m_resources[id] =
        addObject(wantedName("hf_r_", id), resource.type, Place{PlaceKind::Resource, id});
    if (isHeldByPointer(resource))
        m_locals.back().zero = "NULL";
    if (resource.storage == Storage::Object && isCxx()) {
        Local& box = m_locals.back();
        box.declaration =
            fmt::format("std::unique_ptr<{}> {}", spellingOf(resource.type), box.name);
        box.zero.clear();
        m_boxed.insert(id);
    }
    m_flags[id] = add(wantedName("hf_ok_", id, "_ok"), typeFromSpelling("int"));
}

void Variables::addStep(const Plan& plan, const Step& step)
{
    if (const Call* call = step.call())
        addCall(step.id, *call, *plan.function(call->function));
    else if (std::holds_alternative<Attempt>(step.action))
        m_results[step.id] = add(step.id + "_failed", typeFromSpelling("int"));
    else if (std::holds_alternative<Advance>(step.action))
        m_results[step.id] = add(step.id + "_is_last", typeFromSpelling("int"));
}

void Variables::addCall(const std::string& step, const Call& call, const Function& function)
{
    if (!function.returns.isVoid())
        m_results[step] =
            add(wantedName("hf_result_", step, "_result"), asPointer(function.returns));
    for (const Parameter& parameter : function.parameters) {
        const Argument* given = call.argument(parameter.name);
        if (!given || !std::holds_alternative<value::Out>(given->value))
            continue;
        m_outs[step][parameter.name] = addObject(wantedName("hf_out_" + step + "_", parameter.name),
                                                 *outTypeOf(parameter.type));
    }
}

} // namespace assay::source
