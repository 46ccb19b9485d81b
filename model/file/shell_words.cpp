#include "model/file/shell_words.h"

#include "model/text/characters.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace assay {

std::string shellQuoted(std::string_view word)
{
    const auto isPlain = [](char letter) {
        return isWordCharacter(letter) ||
               std::string_view("-+=/.,:@%").find(letter) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);

    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

std::string shellLine(const std::vector<std::string>& words)
{
    std::string line;
    for (const std::string& word : words)
        line += (line.empty() ? "" : " ") + shellQuoted(word);
    return line;
}

std::vector<std::string> splitShellLine(std::string_view line)
{
    const auto escapes = [](char quote, char next) {
        return quote == 0 ||
               (quote == '"' && std::string_view("\"\\$`").find(next) != std::string::npos);
    };
    std::vector<std::string> words;
    std::string word;
    bool inWord = false;
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
            if (std::exchange(inWord, false))
                words.push_back(std::exchange(word, {}));
            continue;
        }
        inWord = true;
        if (letter == '\\' && at + 1 < line.size() && escapes(quote, line[at + 1]))
            word += line[++at];
        else if (quote == 0 && (letter == '\'' || letter == '"'))
            quote = letter;
        else if (letter == quote)
            quote = 0;
        else
            word += letter;
    }
    if (inWord)
        words.push_back(word);
    return words;
}

} // namespace assay
