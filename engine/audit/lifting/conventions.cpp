#include "engine/audit/lifting/conventions.h"

#include "engine/api/vocabulary.h"

#include <cctype>

namespace assay::lifting {
namespace {

constexpr std::size_t longestLiteralShown = 16;
constexpr std::size_t mostArgumentsShown = 3;

} // namespace

bool hasWord(std::string_view name, std::string_view words)
{
    return sharedWords(unqualified(name), words) > 0;
}

bool isInCapitals(std::string_view name)
{
    return std::ranges::none_of(name,
                                [](unsigned char letter) { return std::islower(letter) != 0; });
}

Finality finalityOf(std::string_view function)
{
    function = function.substr(0, function.find_last_not_of("0123456789") + 1);
    if (hasWord(function, "get set is has can new create"))
        return Finality::None;
    if (speaksOf(function, Topic::Destroying) || hasWord(function, "freep destructor"))
        return Finality::Destroys;
    if (speaksOf(unqualified(function), Topic::CleaningUp) && hasWord(function, "close"))
        return Finality::Closes;
    const bool mayEnd = speaksOf(function, Topic::CleaningUp) ||
                        hasWord(function, "finish put drop teardown exit unload clean kill final "
                                          "deallocate deinitialize uninitialize unmap");
    return mayEnd ? Finality::Perhaps : Finality::None;
}

bool endsWithItsVerb(std::string_view function)
{
    const std::vector<std::string> parts = wordsOfName(unqualified(function));
    return !parts.empty() && finalityOf(parts.back()) != Finality::None;
}

bool soundsNew(std::string_view function)
{
    return hasWord(function,
                   "new new0 create alloc malloc malloc0 calloc zalloc dup strdup strndup "
                   "duplicate clone open") &&
           !soundsBorrowed(function) && !hasWord(function, "add append insert set into child");
}

bool soundsBorrowed(std::string_view function)
{
    return hasWord(function, "get find lookup first last next prev peek at current root child") &&
           !speaksOf(function, Topic::HandingOver) &&
           !hasWord(function, "new create copy dup clone remove");
}

bool soundsLikeSetUp(std::string_view function, bool ofFirstArgument)
{
    if (speaksOf(function, Topic::Initialising) ||
        hasWord(function, "new create alloc open start begin setup prepare copy"))
        return true;
    return !ofFirstArgument && (speaksOf(function, Topic::Stepping) || soundsLikeParsing(function));
}

bool soundsLikeAdopting(std::string_view function)
{
    return speaksOf(function, Topic::Adopting) ||
           hasWord(function,
                   "add add0 append prepend insert push set set0 attach register put "
                   "init emit submit replace assign link enqueue emplace reset chain wrap");
}

bool startsMachine(std::string_view function, const Type& object)
{
    constexpr std::string_view machines = "codec decoder encoder parser emitter inflate deflate";
    return speaksOf(function, Topic::Initialising) && hasWord(function, machines) &&
           !hasWord(object.name, "config cfg options params settings") &&
           !hasWord(function, "config cfg options params settings default");
}

bool soundsLikeParsing(std::string_view function)
{
    return hasWord(
        function, "parse load loads loadb read decode open compile from import unpack deserialize");
}

bool isErrorType(const Type& type)
{
    return type.indirection == 1 && !type.isConst && !type.isBytePointer() &&
           hasWord(type.name, "error err");
}

std::string printed(const parsed::Node& node, int depth)
{
    using enum parsed::Form;
    const auto part = [&](std::size_t at, int cost = 1) {
        return printed(node.parts[at], depth - cost);
    };
    if (node.form == Variable || node.form == Constant || node.form == Function)
        return node.text;
    if (node.form == Number)
        return node.text.empty() ? std::to_string(node.number) : node.text;
    if (node.form == Text)
        return node.text.size() > longestLiteralShown ? "\"...\"" : '"' + node.text + '"';
    if (node.form == This)
        return "this";
    if (depth <= 0 || (node.parts.empty() && node.form != Call))
        return "...";
    if (node.form == Member)
        return node.parts[0].text == "->"
                   ? printed(node.parts[0].parts[0], depth) + "->" + node.text
                   : part(0, 0) + "." + node.text;
    if (node.form == Element)
        return node.parts.size() == 2 ? part(0, 0) + "[" + part(1) + "]" : "*" + part(0, 0);
    if (node.form == Address)
        return "&" + part(0, 0);
    if (node.form == Narrow || node.form == Assign || node.text == "cast")
        return part(0, 0);
    if (node.form == Operator)
        return node.parts.size() == 1 ? node.text + part(0)
                                      : part(0) + " " + node.text + " " + part(1);
    if (node.form != Call)
        return "...";
    const bool isShort = node.parts.size() <= mostArgumentsShown && node.callForm == CallForm::Free;
    std::string arguments = isShort || node.parts.size() <= 1 ? "" : "...";
    for (std::size_t at = 0; isShort && at < node.parts.size(); ++at)
        arguments += (at == 0 ? "" : ", ") + part(at);
    return std::string(unqualified(node.text)) + "(" + arguments + ")";
}

} // namespace assay::lifting
