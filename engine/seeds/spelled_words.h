// Finds the keywords and magic numbers that a source spells in some other way than as a string.
#pragma once

#include "engine/seeds/source_tokens.h"

namespace assay {

// From lists such as `{'i', 'f', 0}` and `TAG(73, 72, 68, 82)`, characters that are tested in a row
// or shifted into one number, and wide numbers that read as letters or are named as magic. A number
// comes in both byte orders.
std::vector<std::string> spelledWordsIn(const SourceTokens& tokens);

} // namespace assay
