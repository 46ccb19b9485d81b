#include "engine/propose/calls/scalars.h"

#include "engine/api/special_types.h"
#include "engine/api/vocabulary.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

using Answer = std::variant<Need, Message>;
using Names = std::vector<std::string>;

constexpr std::size_t mostFlags = 32;
constexpr std::size_t mostPrecedents = 16;
constexpr std::int64_t smallSpan = 16;
constexpr std::int64_t modestSpan = 256;
constexpr std::int64_t largeSpan = (1 << 21) - 1; // past the end of Unicode

const Value zero = value::Number{"0"};
const Value one = value::Number{"1"};

Value number(std::int64_t amount)
{
    return value::Number{std::to_string(amount)};
}

Value between(std::int64_t min, std::int64_t max)
{
    return value::Bounded{{}, min, max};
}

need::Scalar choiceOf(Names constants, bool areFlags)
{
    if (!areFlags)
        return {value::Constant{constants.front()}, value::OneOf{{}, constants}};
    constants.resize(std::min(constants.size(), mostFlags));
    return {zero, value::Flags{{}, std::move(constants)}};
}

need::Scalar within(const claim::Range& range)
{
    const std::int64_t min = std::min(std::max(range.min, -smallSpan), range.max);
    const Value plain = number(std::clamp<std::int64_t>(1, min, range.max));
    if (range.max - modestSpan <= min)
        return {plain, between(min, range.max)};
    return {plain, between(min, min + 2 * smallSpan),
            between(min, std::min(range.max, min + largeSpan))};
}

// What a contract, or else the type itself, says of the values.
std::optional<need::Scalar> fromDeclaration(const Api& api, const Contract& contract,
                                            const Parameter& subject)
{
    for (claim::Among& among : contract.all<claim::Among>()) {
        if (among.parameter == subject.name && !among.constants.empty())
            return choiceOf(std::move(among.constants), among.areFlags);
    }
    for (const claim::Range& range : contract.all<claim::Range>()) {
        if (range.parameter == subject.name && range.min <= range.max)
            return within(range);
    }
    if (subject.type.base == BaseType::Floating)
        return need::Scalar{
            one, value::OneOf{{}, {"0", "0.25", "1", "-1", "12.5", "50", "75", "100"}},
            value::OneOf{{}, {"1e-7", "-0.1", "3e9", "-3e9", "1e20", "123456.789"}}};
    if (subject.type.base == BaseType::Bool)
        return need::Scalar{one, between(0, 1)};
    Names names;
    if (const Enumeration* enumeration = api.enumeration(subject.type)) {
        for (const NamedConstant& constant : enumeration->constants) {
            if (!speaksOf(constant.name, Topic::Sentinel) &&
                !speaksOf(constant.name, Topic::ChangedContract))
                names.push_back(constant.name);
        }
    }
    return names.empty() ? std::nullopt : std::optional(choiceOf(std::move(names), false));
}

bool lendsMemory(const Function& function)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return each.type.isPointer() && each.type.base != BaseType::Record &&
               each.type.base != BaseType::Function &&
               !function.contract.has(each.name, Property::NulTerminated) &&
               !isUserData(function, each);
    });
}

std::optional<need::Scalar> fromPrecedent(const Library& library, const Function& function,
                                          const Parameter& parameter)
{
    const auto found = library.precedents.find({function.key(), parameter.name});
    if (found == library.precedents.end())
        return std::nullopt;
    Names constants = found->second.constants;
    std::erase_if(constants, [](const std::string& constant) {
        return speaksOf(constant, Topic::ChangedContract);
    });
    constants.resize(std::min(constants.size(), mostPrecedents));
    const bool namesOne = std::ranges::any_of(constants, [](const std::string& constant) {
        return std::isalpha(static_cast<unsigned char>(constant.front())) != 0;
    });
    return namesOne ? std::optional(choiceOf(std::move(constants), false)) : std::nullopt;
}

Answer fromFactsAlone(const Function& function, const Parameter& parameter, const Usage* usage)
{
    if (usage == nullptr)
        return text::unknownNumber(parameter.name);
    if (usage->has(Use::Asserted))
        return text::constrainedNumber(parameter.name);
    if (usage->has(Use::Measures) && !usage->has(Use::Bounded))
        return text::uncheckedNumber(parameter.name);
    if (speaksOf(parameter.name, Topic::Position))
        return lendsMemory(function) ? need::Scalar{zero} : need::Scalar{zero, between(0, 3)};
    const bool isNumber = usage->has(Use::Bounded) || usage->has(Use::Measures);
    return need::Scalar{one, between(0, isNumber ? smallSpan : 1)};
}

Answer forProbing(const Function& function, const Parameter& parameter, const Usage* usage)
{
    const bool isUnchecked = usage && usage->has(Use::Measures) && !usage->has(Use::Bounded);
    if (speaksOf(parameter.name, Topic::Position)) {
        if (lendsMemory(function))
            return need::Scalar{zero};
        if (isUnchecked && function.form == CallForm::Free)
            return text::uncheckedNumber(parameter.name);
        return need::Scalar{zero, between(0, 3)};
    }
    if (usage && usage->has(Use::Tested) && !usage->has(Use::Bounded) && !isUnchecked)
        return need::Scalar{one, between(0, 1), between(0, smallSpan)};
    const bool isSigned = parameter.type.resolved.find("unsigned") == std::string::npos;
    const bool isSize = speaksOf(parameter.name, Topic::Length);
    return need::Scalar{one, between(isSigned && !isSize && !isUnchecked ? -1 : 0, smallSpan),
                        between(0, isSize || isUnchecked ? modestSpan * smallSpan : largeSpan)};
}

} // namespace

need::Scalar dimension(const std::string& name)
{
    const std::vector<std::string> parts = wordsOfName(name);
    return {number(smallSpan), between(1, largestDimension), std::nullopt,
            parts.size() == 1 ? parts.front() : ""};
}

Answer needOfScalar(const Library& library, const Function& function, const Parameter& parameter,
                    Trust trust)
{
    const std::string& name = parameter.name;
    if (!parameter.type.isInteger() && parameter.type.base != BaseType::Floating)
        return text::structByValue(name);
    if (speaksOf(name, Topic::Stride)) {
        const bool isSized = function.contract.first<claim::SizedBy>() != nullptr;
        return need::Scalar{number(isSized || !lendsMemory(function) ? 0 : rowStride)};
    }
    if (speaksOf(name, Topic::Dimension) && trust == Trust::Probes)
        return dimension(name);
    if (speaksOf(name, Topic::LastChunk))
        return need::Scalar{one};
    const ParameterBehaviour* usage = library.usageOf(function, parameter);
    const bool isLength = speaksOf(name, Topic::Length) && parameter.type.base != BaseType::Enum;
    if (isLength && lendsMemory(function)) {
        const bool limitsOutput = trust == Trust::Probes &&
                                  function.contract.first<claim::Capacity>() &&
                                  speaksOf(name, Topic::Output);
        return limitsOutput ? Answer(need::Scalar{zero, between(0, modestSpan)})
                            : text::unpairedLength(name);
    }
    if (speaksOf(name, Topic::Position) && lendsMemory(function))
        return need::Scalar{zero};
    if (const auto declared = fromDeclaration(library.api, function.contract, parameter))
        return *declared;
    if (speaksOf(name, Topic::Descriptor) || (usage && usage->has(Use::Descriptor)))
        return text::needsDescriptor(name);
    if (const auto seen = fromPrecedent(library, function, parameter))
        return *seen;
    if (speaksOf(name, Topic::Flags))
        return need::Scalar{zero};
    return trust == Trust::Probes ? forProbing(function, parameter, usage)
                                  : fromFactsAlone(function, parameter, usage);
}

std::optional<need::Scalar> needOfField(const Library& library, const Record& record,
                                        const Parameter& field)
{
    const bool isNumber = field.type.isInteger() ||
                          (field.type.base == BaseType::Floating && !field.type.isPointer());
    if (!isNumber || isArrayMember(field.type) || speaksOf(field.name, Topic::Private) ||
        speaksOf(field.name, Topic::Stride) || speaksOf(field.name, Topic::Cursor))
        return std::nullopt;
    const bool holdsMemory = std::ranges::any_of(record.fields, [](const Parameter& other) {
        return other.type.isPointer() && other.type.base != BaseType::Function;
    });
    const bool isExtent =
        speaksOf(field.name, Topic::Length) || speaksOf(field.name, Topic::Dimension);
    if (isExtent && holdsMemory)
        return std::nullopt;
    if (speaksOf(field.name, Topic::Dimension))
        return dimension(field.name);
    if (const auto declared = fromDeclaration(library.api, record.contract, field))
        return declared;
    return need::Scalar{one, between(0, 1), between(0, smallSpan)};
}

std::optional<Value> versionText(const Library& library, const Parameter& parameter)
{
    if (!speaksOf(parameter.name, Topic::Version))
        return std::nullopt;
    for (const NamedText& macro : library.api.texts) {
        if (speaksOf(macro.name, Topic::Version) && !macro.text.empty() &&
            std::isdigit(static_cast<unsigned char>(macro.text.front())) != 0)
            return value::Constant{macro.name};
    }
    return std::nullopt;
}

} // namespace assay
