// Chooses, from many texts, a few that between them show the most of a language.
#pragma once

#include "engine/seeds/lexicon.h"

namespace assay {

// Greedily, by the keywords, marks and short runs of them that a text adds for its length. Names
// and numbers that the library does not know all count as one. The best comes first.
std::vector<std::string> mostVaried(std::span<const std::string> texts, const Lexicon& lexicon,
                                    std::size_t most);

} // namespace assay
