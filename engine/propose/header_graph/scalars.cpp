#include "engine/propose/header_graph/scalars.h"

#include "engine/api/vocabulary.h"
#include "model/message/texts/producers.def"

#include <bit>

namespace assay {
namespace {

constexpr std::size_t mostChoices = 32;
constexpr std::int64_t smallLimit = 9;

const Value zero = value::Number{"0"};
const Value one = value::Number{"1"};

// The public constants among `names`, in the header's order and one for each value. Those that
// sound as if they change the contract are left out.
std::vector<NamedConstant> usable(const std::vector<NamedConstant>& declared,
                                  const std::set<std::string>* names)
{
    std::vector<NamedConstant> kept;
    for (const NamedConstant& constant : declared) {
        if ((!names || names->contains(constant.name)) && kept.size() < mostChoices &&
            !speaksOf(constant.name, Topic::Sentinel) &&
            !speaksOf(constant.name, Topic::ChangedContract) &&
            std::ranges::count(kept, constant.value, &NamedConstant::value) == 0)
            kept.push_back(constant);
    }
    return kept;
}

std::vector<std::string> namesOf(const std::vector<NamedConstant>& constants)
{
    std::vector<std::string> names;
    std::ranges::transform(constants, std::back_inserter(names), &NamedConstant::name);
    return names;
}

bool isOneBit(const NamedConstant& constant)
{
    return std::has_single_bit(static_cast<std::uint64_t>(constant.value));
}

std::optional<Need> flagsFrom(std::vector<NamedConstant> constants)
{
    std::erase_if(constants, std::not_fn(isOneBit));
    if (constants.empty())
        return std::nullopt;
    return need::Scalar{zero, value::Flags{{}, namesOf(constants)}};
}

std::optional<Need> fromEnumeration(const Enumeration& enumeration, const Parameter& parameter,
                                    const Usage* usage)
{
    const std::vector<NamedConstant> constants = usable(enumeration.constants, nullptr);
    if (usage ? !usage->bitNames.empty() : speaksOf(parameter.name, Topic::Flags))
        return flagsFrom(constants);
    if (constants.empty())
        return std::nullopt;
    return need::Scalar{value::Constant{constants.front().name},
                        value::OneOf{{}, namesOf(constants)}};
}

bool lendsMemory(const Function& function)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return each.type.isPointer() && each.type.base != BaseType::Record &&
               each.type.base != BaseType::Function &&
               !function.contract.has(each.name, Property::NulTerminated);
    });
}

std::variant<Need, Message> fromUsage(const Library& library, const Function& function,
                                      const Parameter& parameter, const Usage& usage)
{
    const bool isFlags = speaksOf(parameter.name, Topic::Flags);
    if (const auto flags = flagsFrom(usable(library.api.macros, &usage.bitNames)))
        return *flags;
    if (isFlags)
        return need::Scalar{zero};
    if (usage.has(Use::Asserted))
        return text::constrainedNumber(parameter.name);
    if (usage.has(Use::Measures) && !usage.has(Use::Bounded))
        return text::uncheckedNumber(parameter.name);
    if (speaksOf(parameter.name, Topic::Position))
        return lendsMemory(function) ? need::Scalar{zero}
                                     : need::Scalar{zero, value::Bounded{{}, 0, 3}};
    const std::vector<NamedConstant> cases = usable(library.api.macros, &usage.caseNames);
    if (cases.size() > 1 && !usage.has(Use::Measures))
        return need::Scalar{value::Constant{cases.front().name}, value::OneOf{{}, namesOf(cases)}};
    const bool isNumber = usage.has(Use::Bounded) || usage.has(Use::Measures);
    return need::Scalar{one, value::Bounded{{}, 0, isNumber ? smallLimit : 1}};
}

} // namespace

std::variant<Need, Message> needOfScalar(const Library& library, const Function& function,
                                         const Parameter& parameter)
{
    const Type& type = parameter.type;
    const ParameterBehaviour* usage = library.usageOf(function, parameter);
    if (type.base == BaseType::Floating)
        return need::Scalar{one};
    if (!type.isInteger())
        return text::structByValue(parameter.name);
    if (type.base == BaseType::Bool)
        return need::Scalar{one, value::Bounded{{}, 0, 1}};
    if (const Enumeration* enumeration = library.api.enumeration(type)) {
        if (const auto need = fromEnumeration(*enumeration, parameter, usage))
            return *need;
    }
    const bool isOnDescriptor =
        speaksOf(function.symbol, Topic::Descriptor) && !speaksOf(parameter.name, Topic::Flags);
    if (isOnDescriptor || speaksOf(parameter.name, Topic::Descriptor) ||
        (usage && usage->has(Use::Descriptor)))
        return text::needsDescriptor(parameter.name);
    if (speaksOf(parameter.name, Topic::LastChunk))
        return need::Scalar{one};
    if (speaksOf(parameter.name, Topic::Length) && (lendsMemory(function) || !usage))
        return text::unpairedLength(parameter.name);
    if (usage)
        return fromUsage(library, function, parameter, *usage);
    if (speaksOf(parameter.name, Topic::Flags))
        return need::Scalar{zero};
    return text::unknownNumber(parameter.name);
}

} // namespace assay
