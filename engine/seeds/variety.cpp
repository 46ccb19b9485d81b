#include "engine/seeds/variety.h"

#include "model/text/characters.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_map>
#include <utility>

namespace assay {
namespace {

using Symbol = std::uint64_t;

// Symbols that say nothing about the language.
enum : Symbol { Name = 1, Digits, Blank, ForeignMark, FirstTelling };

Symbol mixed(Symbol first, Symbol second)
{
    constexpr Symbol prime = 0x100000001B3;
    return ((first * prime) ^ second) * prime + FirstTelling;
}

Symbol spelled(std::string_view text)
{
    Symbol symbol = FirstTelling;
    for (const char byte : text)
        symbol = mixed(symbol, static_cast<unsigned char>(byte));
    return symbol;
}

// Takes one token off the front. A letter after a backslash or a query is a part of the syntax.
Symbol takeSymbol(std::string_view& text, char before, const Lexicon& lexicon)
{
    const auto take = [&](std::size_t count) {
        const std::string_view taken = text.substr(0, count);
        text.remove_prefix(taken.size());
        return taken;
    };
    const char first = text.front();
    if (first == ' ') {
        take(text.find_first_not_of(' '));
        return Blank;
    }
    if (static_cast<unsigned char>(first) > '~') {
        const auto character = firstCharacter(text);
        take(character ? character->bytes : 1);
        return mixed(character ? character->bytes : 0, static_cast<unsigned char>(first) / 16);
    }
    if (!isWordCharacter(first)) {
        const Symbol mark = spelled(take(1));
        return first < ' ' || lexicon.marks.contains(first) ? mark : ForeignMark;
    }
    const auto end = std::ranges::find_if_not(text, isWordCharacter);
    const auto length = static_cast<std::size_t>(end - text.begin());
    if (lexicon.marks.contains(before) && (before == '\\' || (before == '?' && length == 1)))
        return spelled(take(1));
    const std::string word = lowered(take(length));
    if (lexicon.keywords.contains(word))
        return spelled(word);
    return first <= '9' ? Digits : Name;
}

class Features {
public:
    // Each symbol, pair and triple that holds something telling. Longer runs are many, and each
    // says less.
    std::vector<std::size_t> of(std::string_view text, const Lexicon& lexicon)
    {
        std::vector<std::size_t> found;
        Symbol last = Blank;
        Symbol earlier = Blank;
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t at = text.size() - rest.size();
            const Symbol symbol = takeSymbol(rest, at == 0 ? ' ' : text[at - 1], lexicon);
            if (symbol >= FirstTelling)
                found.push_back(indexOf(symbol, 4));
            if (std::max(symbol, last) >= FirstTelling)
                found.push_back(indexOf(mixed(last, symbol), 1));
            if (std::min(symbol, earlier) >= FirstTelling)
                found.push_back(indexOf(mixed(mixed(earlier, last), symbol), 0.3));
            earlier = std::exchange(last, symbol);
        }
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        for (const std::size_t index : found)
            ++m_all[index].texts;
        return found;
    }

    // What many texts show is the language, and what one shows may be noise.
    double worth(const std::vector<std::size_t>& indices) const
    {
        double sum = 0;
        for (const std::size_t index : indices)
            sum += m_all[index].weight * std::log2(1 + std::min(m_all[index].texts, 15));
        return sum;
    }

    // A second use, in another setting, is still worth a little.
    void markShown(const std::vector<std::size_t>& indices)
    {
        for (const std::size_t index : indices)
            m_all[index].weight /= 5;
    }

private:
    struct Feature {
        double weight = 0;
        int texts = 0;
    };

    std::size_t indexOf(Symbol symbol, double weight)
    {
        const auto [entry, isNew] = m_indices.emplace(symbol, m_all.size());
        if (isNew)
            m_all.push_back({weight});
        return entry->second;
    }

    std::unordered_map<Symbol, std::size_t> m_indices;
    std::vector<Feature> m_all;
};

} // namespace

std::vector<std::string> mostVaried(std::span<const std::string> texts, const Lexicon& lexicon,
                                    std::size_t most)
{
    constexpr double leastScore = 0.02;
    constexpr std::size_t costOfEntry = 16; // in bytes
    Features features;
    std::vector<std::vector<std::size_t>> shown;
    for (const std::string& text : texts)
        shown.push_back(features.of(text, lexicon));
    const auto scoreOf = [&](std::size_t at) {
        return features.worth(shown[at]) / static_cast<double>(texts[at].size() + costOfEntry);
    };

    // A score only falls, so one that still leads when it is brought up to date is the best.
    std::priority_queue<std::pair<double, std::size_t>> waiting;
    for (std::size_t at = 0; at < texts.size(); ++at)
        waiting.emplace(scoreOf(at), at);
    std::vector<std::string> chosen;
    while (!waiting.empty() && waiting.top().first >= leastScore && chosen.size() < most) {
        const auto [recorded, at] = waiting.top();
        waiting.pop();
        if (const double score = scoreOf(at); score < recorded) {
            waiting.emplace(score, at);
        } else {
            features.markShown(shown[at]);
            chosen.push_back(texts[at]);
        }
    }
    return chosen;
}

} // namespace assay
