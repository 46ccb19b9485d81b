// Puts back the characters, numbers and strings that a source spells through macros.
#pragma once

#include "engine/seeds/source_tokens.h"

#include <cstdint>
#include <map>
#include <optional>

namespace assay {

class MacroValues {
public:
    // Of two definitions of a name, the first is kept.
    void learnFrom(const SourceTokens& tokens);

    // With each macro that stands for a literal replaced by it, and adjacent strings joined. A
    // macro that numbers a character, such as ASCII_LT, becomes that character. The definitions of
    // strings and characters are left out, so that only those in use are seen.
    SourceTokens expand(const SourceTokens& tokens) const;

private:
    std::optional<SourceToken> valueOf(const SourceToken& token, int depth = 0) const;

    std::map<std::string, SourceTokens, std::less<>> m_bodies;
};

// Of an integer literal or a character.
std::optional<std::uint64_t> numberIn(const SourceToken& token);

} // namespace assay
