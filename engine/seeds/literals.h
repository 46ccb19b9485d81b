// The string literals of a source, with what the code around each one does with it.
#pragma once

#include "engine/seeds/source_tokens.h"

namespace assay {

enum class LiteralUse { Compared, Tabled, Other, Reported };

struct StringLiteral {
    std::string bytes;
    LiteralUse use = LiteralUse::Other;
    std::size_t statement = 0; // the same for all the literals of one table
};

std::vector<StringLiteral> literalsIn(const SourceTokens& tokens);

// Whether it is a sentence, a printf format, an option or a file's name, and so hardly input.
bool isWrittenForPeople(std::string_view text);

} // namespace assay
