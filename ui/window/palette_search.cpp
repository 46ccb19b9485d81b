#include "ui/window/palette_search.h"

#include <QStringList>

namespace assay::ui {
namespace {

enum class Fit { Whole, Beginning, Inside, EachWord };

std::optional<Fit> fitOf(const PaletteEntry& entry, const QString& query, const QStringList& words)
{
    const auto mentions = [&](const QString& word) {
        return entry.text.contains(word, Qt::CaseInsensitive) ||
               entry.kind.contains(word, Qt::CaseInsensitive);
    };
    if (!std::ranges::all_of(words, mentions))
        return std::nullopt;
    const qsizetype at = entry.text.indexOf(query, 0, Qt::CaseInsensitive);
    if (at == 0)
        return entry.text.size() == query.size() ? Fit::Whole : Fit::Beginning;
    return at > 0 ? Fit::Inside : Fit::EachWord;
}

} // namespace

std::vector<PaletteEntry> searchPalette(const std::vector<PaletteEntry>& entries,
                                        const QString& query, std::size_t most)
{
    const QString phrase = query.simplified();
    const QStringList words = phrase.split(' ', Qt::SkipEmptyParts);
    std::map<Fit, std::vector<const PaletteEntry*>> byFit;
    for (const PaletteEntry& entry : entries) {
        if (const auto fit = fitOf(entry, phrase, words))
            byFit[*fit].push_back(&entry);
    }
    std::vector<PaletteEntry> found;
    for (const auto& [fit, matches] : byFit) {
        for (std::size_t index = 0; index < matches.size() && found.size() < most; ++index)
            found.push_back(*matches[index]);
    }
    return found;
}

} // namespace assay::ui
