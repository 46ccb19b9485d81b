#include "engine/seeds/code_constants.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "engine/seeds/lexicon.h"
#include "engine/seeds/literals.h"

#include <algorithm>
#include <bit>
#include <cctype>

namespace assay {
namespace {

constexpr std::size_t mostOfOneMethod = 160;
constexpr std::size_t mostMagicOfOneMethod = 8; // more are a table, or a switch on hash codes
constexpr std::size_t mostInBytecode = 600;
constexpr std::string_view traversalProbe = "../jazzer-traversal"; // that its detector watches

bool isMessageOrName(const std::string& text, const MappedMethod& method)
{
    const auto isLetter = [](unsigned char each) { return std::isalpha(each) != 0; };
    const bool isWords = contains(text, " ") && std::ranges::count_if(text, isLetter) > 2 &&
                         std::ranges::any_of(text, [](char each) { return each >= 'a'; });
    const bool namesClass = std::ranges::count(text, '.') > 1 && !contains(text, ":");
    // An enum's initialiser spells the names of its constants.
    const bool namesConstant = method.name == "<clinit>" && text.size() > 4 &&
                               text.front() >= 'A' && text.front() <= 'Z' &&
                               isLetter(text.back()) && !contains(text, "-");
    return isWords || namesClass || namesConstant || isWrittenForPeople(text);
}

bool makesPath(const OutsideCall& call)
{
    return startsWithAny(call.linkName,
                         words("java/io/File.<init>", "java/nio/file/Path.of",
                               "java/nio/file/Path.resolve", "java/nio/file/Paths.get"));
}

// Sizes and masks are round or all ones, which a signature is not.
bool mayBeMagic(std::int64_t number)
{
    constexpr std::int64_t leastMagic = 0x1000;
    const auto bits = static_cast<std::uint64_t>(number);
    return (number >= leastMagic || number <= -leastMagic) && std::popcount(bits) > 2 &&
           std::popcount(bits + 1) > 2 && std::popcount(~bits) > 2 && number % 1000 != 0;
}

std::string littleEndian(std::int64_t number)
{
    const bool fitsInt = number >= INT32_MIN && number <= UINT32_MAX;
    const int width = number >= 0 && number <= UINT16_MAX ? 2 : fitsInt ? 4 : 8;
    std::string bytes;
    for (int index = 0; index < width; ++index)
        bytes += static_cast<char>(static_cast<std::uint64_t>(number) >> (8 * index));
    return bytes;
}

std::vector<std::string> constantsOfMethod(const MappedMethod& method)
{
    if (isAnyOf(method.name, words("toString", "hashCode", "main")))
        return {};
    std::vector<std::string> constants;
    for (const std::string& text : method.texts) {
        if (text.size() > 1 && text.size() <= maxEntryBytes && !isMessageOrName(text, method) &&
            constants.size() < mostOfOneMethod)
            constants.push_back(text);
    }
    if (std::ranges::any_of(method.outsideCalls, makesPath))
        constants.emplace_back(traversalProbe);
    const auto magic = static_cast<std::size_t>(std::ranges::count_if(method.numbers, mayBeMagic));
    const bool switchesOnStrings =
        std::ranges::any_of(method.outsideCalls, [](const OutsideCall& call) {
            return call.linkName.starts_with("java/lang/String.hashCode");
        });
    if (magic > mostMagicOfOneMethod || switchesOnStrings)
        return constants;
    for (const std::int64_t number : method.numbers) {
        if (!mayBeMagic(number))
            continue;
        const std::string bytes = littleEndian(number);
        constants.push_back(bytes);
        constants.emplace_back(bytes.rbegin(), bytes.rend());
    }
    return constants;
}

// With no entry to start from, the methods that compare most are the likeliest to read input.
std::vector<int> allMethodsOf(const CodeMap& code)
{
    std::vector<std::pair<std::ptrdiff_t, int>> ranked;
    for (const MappedMethod& method : code.methods)
        ranked.emplace_back(-std::ssize(method.numbers), static_cast<int>(ranked.size()));
    std::ranges::sort(ranked);
    std::vector<int> order;
    order.reserve(ranked.size());
    for (const auto& [comparisons, index] : ranked)
        order.push_back(index);
    return order;
}

} // namespace

std::vector<std::string> constantsInBytecode(const CodeMap& code, std::vector<int> roots)
{
    std::vector<int> order = roots.empty() ? allMethodsOf(code) : std::move(roots);
    std::vector<bool> isQueued(code.methods.size());
    for (const int method : order)
        isQueued.at(method) = true;

    std::vector<std::string> constants;
    std::set<std::string> seen;
    for (std::size_t next = 0; next < order.size() && constants.size() < mostInBytecode; ++next) {
        const MappedMethod& method = code.methods[order[next]];
        for (std::string& constant : constantsOfMethod(method)) {
            if (seen.insert(constant).second)
                constants.push_back(std::move(constant));
        }
        for (const int callee : method.callees) {
            if (!isQueued[callee])
                order.push_back(callee);
            isQueued[callee] = true;
        }
    }
    return constants;
}

std::vector<std::string> constantsInCompiledCode(const Target& target, const Backends& backends,
                                                 const std::stop_token& stop)
{
    if (!isJvm(target))
        return constantsComparedIn(target, backends, stop);
    if (!backends.jvm || !backends.jvm->classReader)
        return {};
    return constantsInBytecode(*backends.jvm->classReader->readCode(target, stop));
}

} // namespace assay
