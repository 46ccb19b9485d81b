// The colours, spacing and fonts of the whole workbench, in a light and a dark theme.
#pragma once

#include "model/spelling.h"

#include <QColor>
#include <QFont>
#include <QObject>

#include <functional>

namespace assay::ui {

enum class ThemeChoice { System, Light, Dark };
constexpr auto wordsOf(ThemeChoice)
{
    return words("system", "light", "dark");
}

// Those from Text on are legible as text on Window, Surface, Raised and their own wash.
enum class Colour {
    Window,  // bars and docks
    Surface, // tables, editors and canvases
    Raised,  // cards and nodes on a surface
    Hover,
    Selection,
    Border,
    Line, // stronger than a border: edges of a graph, outlines of controls
    Disabled,
    OnAccent,
    Text,
    Muted,
    Accent,
    Pass,
    Fail,
    Warning,
    Input, // the parts of a plan
    Call,
    Resource,
    Keyword, // source code
    TypeName,
    String,
    Number,
    Comment,
    Preprocessor,
};

void applyTheme(ThemeChoice choice);
bool isDarkTheme();

// Calls `restyle` now, and after each change of theme for as long as `context` lives. A widget
// that asks for its colours while it paints needs none of this.
void onThemeChange(QObject* context, const std::function<void()>& restyle);

QColor colour(Colour name);
QColor colour(Colour name, bool dark); // whatever the theme, as for an exported picture

// A faint, opaque tint of a colour, to go behind text.
QColor wash(Colour name);
QColor wash(Colour name, bool dark);

namespace spacing {
inline constexpr int tight = 4;
inline constexpr int normal = 8;
inline constexpr int wide = 16;
inline constexpr int section = 24;
inline constexpr int radius = 6;
inline constexpr int icon = 16;
} // namespace spacing

QFont monospaceFont();

// The platform's font, scaled.
QFont scaledFont(double factor, QFont::Weight weight = QFont::Normal);

} // namespace assay::ui
