#include "engine/lift/precedents.h"

#include "engine/lift/literal_flow.h"
#include "engine/lift/variety.h"

namespace assay::usage {
namespace {

constexpr std::size_t mostTexts = 200;
constexpr std::size_t mostTextsByUse = 24;
constexpr std::size_t longestText = 4096;
constexpr std::size_t mostConstants = 64;

// How often each spelling was seen. A literal counts once, however many calls it reaches.
struct Spellings {
    std::set<const Node*> counted;
    std::map<std::string, int> uses;

    void count(const Node& literal, const std::string& spelling)
    {
        if (counted.insert(&literal).second)
            ++uses[spelling];
    }

    std::vector<std::string> mostUsedFirst() const
    {
        std::vector<std::string> all;
        for (const auto& [spelling, times] : uses)
            all.push_back(spelling);
        std::ranges::sort(all, [&](const auto& left, const auto& right) {
            return std::tie(uses.at(right), left) < std::tie(uses.at(left), right);
        });
        return all;
    }
};

struct Sightings {
    Spellings texts;
    Spellings constants;
    bool wasNull = false;
};

bool takesText(const Type& type)
{
    return type.isBytePointer() || type.resolved.starts_with("std::");
}

// A text, or an array that is written out byte by byte.
std::optional<std::string> bytesOf(const Node& literal)
{
    if (literal.syntax == Syntax::Text)
        return literal.text;
    if (literal.syntax != Syntax::List || literal.parts.size() < 2)
        return std::nullopt;
    std::string bytes;
    for (const Node& part : literal.parts) {
        if (part.syntax != Syntax::Number || part.number != static_cast<std::uint8_t>(part.number))
            return std::nullopt;
        bytes += static_cast<char>(part.number);
    }
    return bytes;
}

void countNumber(const Index& index, const Node& number, Spellings& constants)
{
    const Value value = index.valueOfNumber(number);
    if (const auto* named = std::get_if<value::Constant>(&value))
        constants.count(number, named->name);
    else if (number.parts.empty())
        constants.count(number, std::get<value::Number>(value).digits);
    for (const Node& flag : number.parts)
        countNumber(index, flag, constants);
}

void countLiteral(const Index& index, const Node& literal, const Function& function,
                  const Parameter& parameter, Sightings& seen)
{
    const Type& type = parameter.type;
    const bool isReal = type.base == BaseType::Floating && !type.isPointer();
    if (literal.syntax == Syntax::Number && (type.isInteger() || isReal))
        countNumber(index, literal, seen.constants);
    if (literal.syntax == Syntax::Real && isReal)
        seen.constants.count(literal, literal.text);
    const auto bytes = takesText(type) ? bytesOf(literal) : std::nullopt;
    if (bytes && bytes->size() <= longestText) {
        const bool keepsZeroes = isMeasured(function.contract, parameter.name);
        seen.texts.count(literal, keepsZeroes ? *bytes : bytes->substr(0, bytes->find('\0')));
    }
}

Precedent precedentFrom(const Sightings& seen)
{
    Precedent precedent{.constants = seen.constants.mostUsedFirst(), .wasNull = seen.wasNull};
    precedent.constants.resize(std::min(precedent.constants.size(), mostConstants));
    const std::vector<std::string> texts = seen.texts.mostUsedFirst();
    const auto repeated = static_cast<std::size_t>(
        std::ranges::count_if(seen.texts.uses, [](const auto& each) { return each.second > 1; }));
    for (const std::size_t at : variedAmong(texts, std::min(repeated, mostTextsByUse), mostTexts))
        precedent.texts.push_back(texts[at]);
    return precedent;
}

} // namespace

decltype(Library::precedents) findPrecedents(const Index& index)
{
    const LiteralFlow flow(index);
    std::map<std::pair<std::string, std::string>, Sightings> sightings;
    const auto observe = [&](const Node& node, const ApiCall& call, const File& file) {
        for (std::size_t at = 0; at < call.positions.size(); ++at) {
            const Parameter& parameter = call.function->parameters[at];
            const Node& argument = node.parts[call.positions[at]];
            Sightings& seen = sightings[{call.function->key(), parameter.name}];
            seen.wasNull = seen.wasNull || argument.syntax == Syntax::Null;
            if (parameter.type.isPointer() && !takesText(parameter.type))
                continue;
            for (const Node* literal : flow.literalsOf(argument, file))
                countLiteral(index, *literal, *call.function, parameter, seen);
        }
    };
    for (const RoutineInFile& each : index.routines()) {
        forEachNode(each.routine->body, [&](const Node& node) {
            for (const ApiCall& call : index.apiCallsOf(node))
                observe(node, call, *each.file);
        });
    }

    decltype(Library::precedents) precedents;
    for (const auto& [parameter, seen] : sightings) {
        if (seen.wasNull || !seen.texts.uses.empty() || !seen.constants.uses.empty())
            precedents[parameter] = precedentFrom(seen);
    }
    return precedents;
}

} // namespace assay::usage
