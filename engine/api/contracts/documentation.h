// Finds its way about a doc comment.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace assay {

// Each on one line. A tag such as `@param` starts a new one.
std::vector<std::string> sentencesOf(std::string_view comment);

// The words that could be identifiers, as they are written.
std::vector<std::string> identifiersIn(std::string_view text);

// The parameter's own entry, or else the sentences that name it.
std::string passageAbout(std::string_view comment, std::string_view parameter);

// The phrases are in lower case, with spaces for hyphens and line breaks.
bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

} // namespace assay
