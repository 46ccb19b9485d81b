// Picks and orders the entries of the command palette that match what was typed.
#pragma once

#include <QIcon>
#include <QString>

#include <functional>
#include <vector>

namespace assay::ui {

struct PaletteEntry {
    QString text;
    QString kind; // "Plan", or the menu that an action is in
    QString shortcut;
    QIcon icon;
    std::function<void()> choose;
};

// Every word of the query must be in an entry's text or kind. The whole text comes first, then its
// beginning, and otherwise the order is kept.
std::vector<PaletteEntry> searchPalette(const std::vector<PaletteEntry>& entries,
                                        const QString& query, std::size_t most);

} // namespace assay::ui
