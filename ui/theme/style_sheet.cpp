#include "ui/theme/style_sheet.h"

#include "ui/theme/theme.h"

namespace assay::ui {
namespace {

// A widget opts in to a variant with a property: `primary`, `surface`, `card`, `ruled` or `tone`.
constexpr auto rules = R"(
QMainWindow::separator, QSplitter::handle { background: $border; width: 1px; height: 1px; }
QMainWindow::separator:hover, QSplitter::handle:hover { background: $accent; }
*[surface="true"] { background: $surface; }
*[card="true"] { background: $raised; border: 1px solid $border; border-radius: 6px; }
*[ruled="true"] { border-bottom: 1px solid $border; }
QLabel[tone="muted"] { color: $muted; }
QFrame#palette { background: $surface; border: 1px solid $line; border-radius: 8px; }
QToolTip { background: $raised; color: $text; border: 1px solid $line; padding: 4px; }

QMenuBar { background: $window; padding: 2px 4px 0; }
QMenuBar::item { padding: 4px 8px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $surface; border: 1px solid $line; padding: 4px; }
QMenu::item { padding: 5px 20px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: $selection; color: $text; }
QMenu::item:disabled { color: $disabled; }
QMenu::icon, QMenu::indicator { left: 5px; }
QMenu::separator { height: 1px; background: $border; margin: 4px 6px; }

QToolBar { background: $window; border: none; spacing: 2px; padding: 2px; }
QToolBar::separator { background: $border; width: 1px; margin: 4px; }
QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 3px; }
QToolButton:hover { background: $hover; }
QToolButton:checked, QToolButton:pressed { background: $selection; }
QToolButton:focus { border-color: $accent; }
QToolButton::menu-indicator { image: none; }

QPushButton { background: $surface; border: 1px solid $line; border-radius: 5px;
              padding: 5px 12px; }
QPushButton:hover { background: $hover; }
QPushButton:pressed, QPushButton:checked { background: $selection; }
QPushButton:focus { border-color: $accent; outline: none; }
QPushButton:flat { background: transparent; border-color: transparent; color: $accent;
                   padding: 2px 3px; }
QPushButton:flat:hover { background: $hover; }
QPushButton:flat:focus { border-color: $accent; }
QPushButton[primary="true"] { background: $accent; border-color: $accent; color: $onAccent; }
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus { border-color: $text; }
QPushButton#search { color: $muted; border-color: $border; text-align: left; min-width: 170px; }
QPushButton#menu { padding-right: 26px; }
QPushButton#menu::menu-indicator { image: url(:/icons/control-down.svg); width: 12px;
    subcontrol-position: right center; right: 8px; }
QPushButton#gate { text-align: left; border-color: $border; padding: 3px 6px; }
QPushButton#gate:checked, QPushButton#gate:focus { border-color: $accent; }
QPushButton#start { background: $raised; border-color: $border; border-radius: 6px; }
QPushButton#start:hover, QPushButton#start:focus, QPushButton#search:focus {
    border-color: $accent; }
QPushButton:disabled { background: $window; border-color: $border; color: $disabled; }

QLineEdit, QComboBox, QAbstractSpinBox {
    background: $surface; border: 1px solid $line; border-radius: 5px; padding: 4px 6px; }
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus { border-color: $accent; }
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {
    background: $window; border-color: $border; color: $disabled; }
QAbstractItemView QLineEdit, QAbstractItemView QComboBox, QAbstractItemView QAbstractSpinBox {
    padding: 0 4px; border-radius: 0; }
QComboBox::drop-down { border: none; width: 22px; }
QComboBox QAbstractItemView { border: 1px solid $line; selection-background-color: $selection; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 18px; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {
    image: url(:/icons/control-down.svg); width: 10px; height: 10px; }
QAbstractSpinBox::up-arrow {
    image: url(:/icons/control-up.svg); width: 10px; height: 10px; }
QCheckBox::indicator, QAbstractItemView::indicator {
    width: 13px; height: 13px; border: 1px solid $line; border-radius: 3px; background: $surface; }
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {
    background: #2f6fe0; border-color: #2f6fe0; image: url(:/icons/control-tick.svg); }

QAbstractScrollArea { border: none; }
QPlainTextEdit[readOnly="false"] {
    background: $surface; border: 1px solid $line; border-radius: 5px; padding: 1px 3px; }
QPlainTextEdit[readOnly="false"]:focus { border-color: $accent; }
QAbstractItemView { outline: none; selection-background-color: $selection;
                    selection-color: $text; }
QTreeView::item, QListView::item { padding: 4px 0; }
QTreeView::item:selected, QListView::item:selected, QTreeView::branch:selected {
    background: $selection; color: $text; }
QTreeView::branch:has-children:closed { image: url(:/icons/control-right.svg); }
QTreeView::branch:has-children:open { image: url(:/icons/control-open.svg); }
QHeaderView { background: $surface; }
QHeaderView::section { background: $surface; color: $muted; border: none;
                       border-bottom: 1px solid $border; padding: 5px 5px; }

QTabWidget::pane { border: none; border-top: 1px solid $border; }
QTabWidget::tab-bar { left: 4px; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: $muted; padding: 7px 12px 5px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QDockWidget { color: $muted; titlebar-close-icon: url(:/icons/control-close.svg);
              titlebar-normal-icon: url(:/icons/control-float.svg); }
QDockWidget::title { background: $window; padding: 7px 8px; }
QDockWidget::close-button, QDockWidget::float-button { border: none; icon-size: 12px; }

QScrollBar { background: $surface; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: $border; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $line; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: $surface; }

QProgressBar { background: $border; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
)";

constexpr std::pair<const char*, Colour> tokens[]{
    {"$window", Colour::Window}, {"$surface", Colour::Surface},   {"$raised", Colour::Raised},
    {"$hover", Colour::Hover},   {"$border", Colour::Border},     {"$selection", Colour::Selection},
    {"$line", Colour::Line},     {"$disabled", Colour::Disabled}, {"$onAccent", Colour::OnAccent},
    {"$text", Colour::Text},     {"$muted", Colour::Muted},       {"$accent", Colour::Accent},
};

} // namespace

QString styleSheetFor(bool dark)
{
    QString sheet = rules;
    for (const auto& [token, name] : tokens)
        sheet.replace(token, colour(name, dark).name());
    return sheet;
}

} // namespace assay::ui
