#include "ui/theme/theme.h"

#include "ui/theme/style_sheet.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QProxyStyle>

namespace assay::ui {
namespace {

struct Swatch {
    QRgb light;
    QRgb dark;
};

// In the order of Colour.
constexpr std::array<Swatch, static_cast<std::size_t>(Colour::Preprocessor) + 1> swatches{{
    {0xf4f5f7, 0x23262c}, // Window
    {0xffffff, 0x1a1c21}, // Surface
    {0xf9fafb, 0x272a31}, // Raised
    {0xe9ebef, 0x31353d}, // Hover
    {0xdde8fc, 0x293d5f}, // Selection
    {0xdcdfe5, 0x363a43}, // Border
    {0xa9b0bc, 0x5f6673}, // Line
    {0x9aa1ad, 0x6b7280}, // Disabled
    {0xffffff, 0x0e1726}, // OnAccent
    {0x1d2330, 0xe3e6eb}, // Text
    {0x596273, 0xa0a8b6}, // Muted
    {0x1f5fd1, 0x76a9fa}, // Accent
    {0x17743a, 0x5cc887}, // Pass
    {0xc0262d, 0xff8a85}, // Fail
    {0xa15c00, 0xe8b44f}, // Warning
    {0x0b6e7a, 0x5cc9d6}, // Input
    {0x1f5fd1, 0x76a9fa}, // Call
    {0x7440c2, 0xbf9ff5}, // Resource
    {0x9a2a9e, 0xd79af0}, // Keyword
    {0x0b6e7a, 0x5cc9d6}, // TypeName
    {0x17743a, 0x98d08a}, // String
    {0xa84a0c, 0xf0a970}, // Number
    {0x616a7a, 0x939bab}, // Comment
    {0x1f5fd1, 0x76a9fa}, // Preprocessor
}};

// Fusion, without icons on dialog buttons or a frame round one cell of a selected row.
class WorkbenchStyle : public QProxyStyle {
public:
    WorkbenchStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
            hint == SH_EtchDisabledText || hint == SH_UnderlineShortcut)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override
    {
        // It is also the margin of a table's cell, which then lines up with its heading.
        if (metric == PM_FocusFrameHMargin)
            return spacing::tight;
        return QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_FrameFocusRect || !qobject_cast<const QAbstractItemView*>(widget))
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
};

// The application owns one. Its name is the theme in force, so that listeners have a signal.
QObject& themeAnnouncer()
{
    constexpr auto key = "assayTheme";
    auto* announcer = qApp->property(key).value<QObject*>();
    if (!announcer) {
        announcer = new QObject(qApp);
        qApp->setProperty(key, QVariant::fromValue(announcer));
    }
    return *announcer;
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() <
           palette.color(QPalette::WindowText).lightness();
}

// Qt 6.4 tells the desktop's preference only through the palette that it would use.
bool systemIsDark()
{
    QApplication::setPalette(QPalette());
    return isDark(QApplication::palette());
}

QPalette paletteFor(bool dark)
{
    constexpr std::pair<QPalette::ColorRole, Colour> roles[]{
        {QPalette::Window, Colour::Window},       {QPalette::WindowText, Colour::Text},
        {QPalette::Base, Colour::Surface},        {QPalette::AlternateBase, Colour::Raised},
        {QPalette::Text, Colour::Text},           {QPalette::PlaceholderText, Colour::Muted},
        {QPalette::Button, Colour::Raised},       {QPalette::ButtonText, Colour::Text},
        {QPalette::Highlight, Colour::Selection}, {QPalette::HighlightedText, Colour::Text},
        {QPalette::ToolTipBase, Colour::Raised},  {QPalette::ToolTipText, Colour::Text},
        {QPalette::Link, Colour::Accent},         {QPalette::LinkVisited, Colour::Accent},
        {QPalette::Light, Colour::Surface},       {QPalette::Midlight, Colour::Hover},
        {QPalette::Mid, Colour::Border},          {QPalette::Dark, Colour::Line},
        {QPalette::Shadow, Colour::Line},         {QPalette::BrightText, Colour::Fail},
    };
    QPalette palette;
    for (const auto& [role, name] : roles)
        palette.setColor(role, colour(name, dark));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colour(Colour::Disabled, dark));
    return palette;
}

} // namespace

void applyTheme(ThemeChoice choice)
{
    QObject& announcer = themeAnnouncer();
    if (announcer.objectName().isEmpty())
        QApplication::setStyle(new WorkbenchStyle);
    const bool dark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    QApplication::setPalette(paletteFor(dark));
    qApp->setStyleSheet(styleSheetFor(dark));
    announcer.setObjectName(dark ? "dark" : "light");
}

bool isDarkTheme()
{
    return isDark(QGuiApplication::palette());
}

void onThemeChange(QObject* context, const std::function<void()>& restyle)
{
    restyle();
    QObject::connect(&themeAnnouncer(), &QObject::objectNameChanged, context, restyle);
}

QColor colour(Colour name)
{
    return colour(name, isDarkTheme());
}

QColor colour(Colour name, bool dark)
{
    const Swatch& swatch = swatches.at(static_cast<std::size_t>(name));
    return {dark ? swatch.dark : swatch.light};
}

QColor wash(Colour name)
{
    return wash(name, isDarkTheme());
}

QColor wash(Colour name, bool dark)
{
    const float share = dark ? 0.14F : 0.08F;
    const QColor ink = colour(name, dark);
    const QColor paper = colour(Colour::Surface, dark);
    const auto mix = [share](float over, float under) { return under + (over - under) * share; };
    return QColor::fromRgbF(mix(ink.redF(), paper.redF()), mix(ink.greenF(), paper.greenF()),
                            mix(ink.blueF(), paper.blueF()));
}

QFont monospaceFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QFont scaledFont(double factor, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace assay::ui
