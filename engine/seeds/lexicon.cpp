#include "engine/seeds/lexicon.h"

#include "engine/run/lines.h"
#include "engine/seeds/literals.h"
#include "engine/seeds/macro_values.h"
#include "engine/seeds/spelled_words.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {
namespace {

// The entries of a longer table all take one path through the code, so a few will do.
constexpr std::size_t longTable = 100;
constexpr std::size_t takenFromLongTable = 32;

class LexiconBuilder {
public:
    void addSource(const SourceTokens& tokens)
    {
        for (const std::string& word : spelledWordsIn(tokens))
            add(word, LiteralUse::Compared);
        std::map<std::size_t, std::vector<StringLiteral>> statements;
        for (const StringLiteral& literal : literalsIn(tokens))
            addPieces(literal, statements[literal.statement]);
        for (const auto& [number, literals] : statements)
            addTable(literals);
        addMarks(tokens);
    }

    // Its rules may stand in comments, and a rule's pattern may be a bare word that starts a line.
    void addGrammar(std::string_view grammar)
    {
        for (const std::string_view line : linesOf(grammar)) {
            const SourceTokens tokens = tokensOfSource(line);
            for (const StringLiteral& literal : literalsIn(tokens)) {
                if (literal.use != LiteralUse::Reported &&
                    !containsAny(literal.bytes, words("[", "]")))
                    add(literal.bytes, LiteralUse::Tabled);
            }
            if (tokens.size() > 1 && line.starts_with(tokens[0].text) &&
                (tokens[1].is("{") || tokens[1].is(",") || tokens[1].text == "return"))
                add(tokens[0].text, LiteralUse::Tabled);
            addMarks(tokens);
        }
    }

    Lexicon finish()
    {
        for (const LiteralUse use : {LiteralUse::Compared, LiteralUse::Tabled, LiteralUse::Other}) {
            for (const auto& [word, best] : m_uses) {
                if (best == use && (use != LiteralUse::Other || isFreshGuess(word)))
                    m_lexicon.ranked.push_back(word);
            }
        }
        return std::move(m_lexicon);
    }

private:
    // Of words that are only passed or returned, a long family is output, or names of the code's
    // own.
    bool isFreshGuess(const std::string& word) { return ++m_families[word.substr(0, 2)] <= 8; }

    // One literal may be a whole table, with a NUL after each name.
    static void addPieces(const StringLiteral& literal, std::vector<StringLiteral>& table)
    {
        const std::string& bytes = literal.bytes;
        const auto isText = [](char each) { return each == 0 || (each >= ' ' && each <= '~'); };
        if (literal.use == LiteralUse::Reported)
            return;
        if (!bytes.empty() && (bytes[0] == 0 || !std::ranges::all_of(bytes, isText))) {
            table.push_back(literal);
            return;
        }
        const LiteralUse use = bytes.find('\0') < bytes.size() ? LiteralUse::Tabled : literal.use;
        for (std::size_t at = 0; at < bytes.size(); at += table.back().bytes.size() + 1)
            table.push_back({bytes.substr(at, bytes.find('\0', at) - at), use});
    }

    // A table that is mostly sentences holds messages, however short the rest are.
    void addTable(const std::vector<StringLiteral>& table)
    {
        const auto sentences =
            std::ranges::count_if(table, isWrittenForPeople, &StringLiteral::bytes);
        if (static_cast<std::size_t>(sentences) * 2 > table.size())
            return;
        const std::size_t step = table.size() > longTable ? table.size() / takenFromLongTable : 1;
        for (std::size_t at = 0; at < table.size(); at += step)
            add(table[at].bytes, table[at].use);
    }

    // Mutation finds a single byte by itself.
    void add(const std::string& word, LiteralUse use)
    {
        const bool isLoose = use == LiteralUse::Other && word.size() > 8 && contains(word, " ");
        if (word.size() < 2 || word.size() > maxEntryBytes || isLoose || isWrittenForPeople(word))
            return;
        LiteralUse& best = m_uses.emplace(word, use).first->second;
        best = std::min(best, use);
        for (auto start = word.begin(); start != word.end();) {
            const auto end = std::find_if_not(start, word.end(), isWordCharacter);
            if (end - start > 1)
                m_lexicon.keywords.insert(lowered(std::string(start, end)));
            start = std::find_if(end, word.end(), isWordCharacter);
        }
    }

    void addMarks(const SourceTokens& tokens)
    {
        for (const SourceToken& token : tokens) {
            const bool isOneByte = token.text.size() == 1 && token.text[0] > ' ';
            if (token.kind == SourceToken::Kind::Character && isOneByte &&
                !isWordCharacter(token.text[0]))
                m_lexicon.marks.insert(token.text[0]);
        }
    }

    Lexicon m_lexicon;
    std::map<std::string, LiteralUse> m_uses;
    std::map<std::string, int> m_families; // by their first two bytes
};

} // namespace

Lexicon lexiconOf(std::span<const std::string> sources, std::span<const std::string> grammars)
{
    MacroValues macros;
    for (const std::string& source : sources)
        macros.learnFrom(tokensOfSource(source));
    LexiconBuilder builder;
    for (const std::string& source : sources)
        builder.addSource(macros.expand(tokensOfSource(source)));
    for (const std::string& grammar : grammars)
        builder.addGrammar(grammar);
    return builder.finish();
}

} // namespace assay
