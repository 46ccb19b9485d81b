#include "backends/emitters/c/variables.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/runtime.h"
#include "engine/emit/slicing.h"
#include "model/match.h"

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

std::vector<std::string> constantsIn(const Value& value)
{
    using List = std::vector<std::string>;
    return match(
        value, [](const value::Constant& constant) { return List{constant.name}; },
        [](const value::OneOf& choice) { return choice.options; },
        [](const value::Flags& set) { return set.flags; }, [](const auto&) { return List(); });
}

void avoidOwnNames(std::string_view rawCode, Names& names)
{
    for (const std::string& word : wordsIn(rawCode)) {
        if (!word.starts_with("hf_"))
            names.avoid(word);
    }
}

void avoidLibraryNames(const Plan& plan, Names& names)
{
    for (const auto& [key, function] : plan.functions) {
        names.avoid(function.symbol);
        names.avoid(function.returns.name);
        for (const Parameter& parameter : function.parameters)
            names.avoid(parameter.type.name + " " + parameter.type.pointee);
    }
    for (const Resource& resource : plan.resources) {
        names.avoid(resource.type.name);
        for (const auto& [field, expression] : resource.initialFields)
            avoidOwnNames(expression, names);
    }
    for (const RawBlock& raw : plan.rawBlocks)
        avoidOwnNames(raw.code, names);
    for (const Scratch& scratch : plan.scratch)
        names.avoid(scratch.cType);
    for (const Step* step : allSteps(plan.body)) {
        for (const Value* value : valuesOf(*step)) {
            for (const std::string& constant : constantsIn(*value))
                names.avoid(constant);
        }
    }
}

Type typeOf(const Slice& slice, bool isCopy)
{
    if (const auto width = slice.fixedWidth())
        return typeFromSpelling(fmt::format("uint{}_t", *width * 8));
    if (slice.kind == SliceKind::CString)
        return typeFromSpelling("char *", "char");
    return typeFromSpelling(isCopy ? "uint8_t *" : "const uint8_t *");
}

} // namespace

Variables::Variables(const Plan& plan) : m_servesRawCode(holdsRawCode(plan))
{
    avoidLibraryNames(plan, m_names);
    m_names.avoid(runtimeNames);
    m_uncutData = m_data = m_names.claim(wantedName("hf_", "data"));
    m_uncutSize = m_size = m_names.claim(wantedName("hf_", "size"));
    if (m_servesRawCode) { // raw code expects the parameters to stay as they came
        m_uncutData = add("hf_rest", typeFromSpelling("const uint8_t *")).text;
        m_uncutSize = add("hf_rest_size", typeFromSpelling("size_t")).text;
    }

    addSlices(plan);
    for (const bool buffers : {true, false}) {
        for (const Scratch& each : plan.scratch) {
            if ((each.kind == ScratchKind::Bytes) == buffers)
                m_scratch[each.id] = add(wantedName("hf_sc_", each.id), typeOf(each),
                                         Place{PlaceKind::Scratch, each.id});
        }
    }
    for (const Resource& each : plan.resources)
        addResource(each);
    for (const Step* step : plan.calls())
        addCall(step->id, *step->call(), *plan.function(step->call()->function));
}

const Operand& Variables::out(const std::string& step, const std::string& parameter) const
{
    return m_outs.at(step).at(parameter);
}

Operand Variables::add(std::string_view wanted, const Type& type, std::optional<Place> place)
{
    std::string name = m_names.claim(wanted);
    m_locals.push_back({name, declarationOfValue(type, name), zeroOf(type), std::move(place)});
    return {std::move(name), type};
}

Operand Variables::addressOf(const Operand& variable)
{
    local(variable.text).lent = true;
    if (isArray(*variable.type))
        return variable;
    return {"&" + variable.text, source::pointerTo(*variable.type)};
}

Local& Variables::local(const std::string& name)
{
    return *std::ranges::find(m_locals, name, &Local::name);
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
    const std::vector<const Slice*> order = cuttingOrder(plan);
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
}

void Variables::addResource(const Resource& resource)
{
    const std::string& id = resource.id;
    m_resources[id] =
        addObject(wantedName("hf_r_", id), resource.type, Place{PlaceKind::Resource, id});
    if (isHeldByPointer(resource))
        m_locals.back().zero = "NULL";
    m_flags[id] = add(wantedName("hf_ok_", id, "_ok"), typeFromSpelling("int"));
}

void Variables::addCall(const std::string& step, const Call& call, const Function& function)
{
    if (!function.returns.isVoid())
        m_results[step] = add(wantedName("hf_result_", step, "_result"), function.returns);
    for (const Parameter& parameter : function.parameters) {
        if (!std::holds_alternative<value::Out>(call.argument(parameter.name)->value))
            continue;
        m_outs[step][parameter.name] = addObject(wantedName("hf_out_" + step + "_", parameter.name),
                                                 *outTypeOf(parameter.type));
    }
}

} // namespace assay::source
