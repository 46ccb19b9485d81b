#include "backends/emitters/source/names.h"

#include "model/text/characters.h"

#include <algorithm>
#include <cctype>

namespace assay::source {
namespace {

constexpr std::size_t longestName = 48;

// Macros that compilers and the C library spell in lower case, and what a harness itself calls.
bool isStandardName(std::string_view name)
{
    static const Words names = wordsIn(
        "and and_eq assert bitand bitor calloc compl complex errno free i386 imaginary int64_t "
        "linux main malloc memcpy memset mips noreturn not not_eq or or_eq powerpc size_t sparc "
        "stderr stdin stdout sun uint16_t uint32_t uint64_t uint8_t unix xor xor_eq");
    return names.contains(name);
}

std::string asIdentifier(std::string_view text)
{
    std::string name;
    for (const char character : text.substr(0, longestName)) {
        if (isWordCharacter(character) && (character != '_' || !name.empty()))
            name += character;
        else if (!name.empty() && !name.ends_with('_'))
            name += '_';
    }
    // A name in capitals may be one of the library's macros, which a plan does not list.
    if (std::ranges::none_of(name, [](char letter) { return std::islower(letter) != 0; }))
        name = lowered(name);
    return name.empty() || std::isdigit(name.front()) != 0 ? "value" + name : name;
}

} // namespace

void Names::avoid(std::string_view text)
{
    m_taken.merge(wordsIn(text));
}

std::string Names::claim(std::string_view wanted)
{
    const std::string stem = asIdentifier(wanted);
    std::string name = stem;
    for (int number = 2; !isFree(name); ++number)
        name = stem + "_" + std::to_string(number);
    m_taken.insert(name);
    return name;
}

bool Names::isFree(const std::string& name) const
{
    return !m_taken.contains(name) && !isKeyword(name) && !isStandardName(name);
}

} // namespace assay::source
