#include "engine/api/contracts/documentation.h"

#include "model/text/characters.h"

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

// Split at blank lines and tags, with the lines of each joined.
std::vector<std::string> paragraphsOf(std::string_view comment)
{
    std::vector<std::string> paragraphs(1);
    std::istringstream lines{std::string(comment)};
    for (std::string line; std::getline(lines, line);) {
        const bool isTag = line.starts_with('@') || line.starts_with('\\');
        const bool isInlineTag =
            isTag && (line.size() < 3 || line[2] == ' ' || line.find("ref ") == 1);
        if (line.empty() || (isTag && !isInlineTag))
            paragraphs.emplace_back();
        paragraphs.back() += line + " ";
    }
    return paragraphs;
}

bool isEntryFor(const std::string& paragraph, std::string_view parameter)
{
    std::vector<std::string> words = identifiersIn(paragraph);
    if (words.empty() || words.front() != "param")
        return false;
    const auto name = std::find_if(words.begin() + 1, words.end(), [&](const std::string& word) {
        return word == parameter || (word != "in" && word != "out");
    });
    return name != words.end() && *name == parameter;
}

} // namespace

std::vector<std::string> sentencesOf(std::string_view comment)
{
    std::vector<std::string> sentences;
    for (const std::string& paragraph : paragraphsOf(comment)) {
        std::size_t start = 0;
        for (std::size_t at = 1; at < paragraph.size(); ++at) {
            const bool ends = paragraph[at] == ' ' && paragraph[at - 1] == '.' &&
                              (at < 2 || paragraph[at - 2] != '.');
            if (ends || at + 1 == paragraph.size()) {
                sentences.push_back(paragraph.substr(start, at - start));
                start = at + 1;
            }
        }
    }
    return sentences;
}

std::vector<std::string> identifiersIn(std::string_view text)
{
    std::vector<std::string> words;
    for (auto at = text.begin(); at != text.end();) {
        const auto start = std::find_if(at, text.end(), isWordCharacter);
        at = std::find_if_not(start, text.end(), isWordCharacter);
        if (at != start)
            words.emplace_back(start, at);
    }
    return words;
}

std::string passageAbout(std::string_view comment, std::string_view parameter)
{
    for (const std::string& paragraph : paragraphsOf(comment)) {
        if (isEntryFor(paragraph, parameter))
            return paragraph;
    }
    std::string passage;
    for (const std::string& sentence : sentencesOf(comment)) {
        if (std::ranges::count(identifiersIn(sentence), parameter) > 0)
            passage += sentence + " ";
    }
    return passage;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases)
{
    std::string plain = lowered(text);
    std::ranges::replace_if(
        plain, [](char letter) { return letter == '\n' || letter == '-'; }, ' ');
    return std::ranges::any_of(
        phrases, [&](auto phrase) { return plain.find(phrase) != std::string::npos; });
}

} // namespace assay
