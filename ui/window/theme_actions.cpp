#include "ui/window/theme_actions.h"

#include "ui/theme/wording.h"
#include "ui/window/menus.h"

#include <QActionGroup>
#include <QSettings>

namespace assay::ui {
namespace {

constexpr auto themeKey = "theme";

} // namespace

ThemeChoice rememberedTheme()
{
    return fromWord<ThemeChoice>(QSettings().value(themeKey).toString().toStdString())
        .value_or(ThemeChoice::System);
}

void addThemeActions(Actions& actions, QObject* owner)
{
    const std::map<ThemeChoice, QString> labels{
        {ThemeChoice::System, Actions::tr("Follow the &System Theme")},
        {ThemeChoice::Light, Actions::tr("&Light Theme")},
        {ThemeChoice::Dark, Actions::tr("&Dark Theme")},
    };
    auto* group = new QActionGroup(owner);
    for (const auto& [choice, label] : labels) {
        const QString word = toQString(wordFor(choice));
        QAction* action = actions.add({"theme." + word, label, Menu::View, ViewSection::Themes},
                                      owner, [word, chosen = choice] {
                                          QSettings().setValue(themeKey, word);
                                          applyTheme(chosen);
                                      });
        action->setCheckable(true);
        action->setChecked(choice == rememberedTheme());
        group->addAction(action);
    }
}

} // namespace assay::ui
