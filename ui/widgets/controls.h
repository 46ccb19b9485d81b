// Makes the small, common controls, so that they look alike and each has an accessible name.
#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

class QAction;
class QTableView;
class QTreeView;

namespace assay::ui {

enum class TextStyle { Body, Muted, Tentative, Strong, Caption, Heading, Title, Code };

// Always plain text, so it is safe for whatever a user or a library wrote.
QLabel* makeLabel(const QString& text, TextStyle style = TextStyle::Body);

// The same, wrapped and selectable.
QLabel* makeParagraph(const QString& text, TextStyle style = TextStyle::Body);

QPushButton* makeButton(const QString& text, std::function<void()> clicked);
QPushButton* makeButtonFor(QAction* action, const QString& text); // enabled while the action is
QPushButton* makePrimary(QPushButton* button);
QToolButton* makeToolButton(const QString& icon, const QString& name,
                            std::function<void()> clicked);

// Layouts with the theme's spacing. A null widget is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int margin = 0,
                     int gap = spacing::normal);
QVBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets, int margin = 0,
                        int gap = spacing::normal);
QWidget* widgetOf(QLayout* layout);

// Whole rows, no grid and no frame.
void styleAsTable(QTreeView* view, const QString& accessibleName);
void styleAsTable(QTableView* view, const QString& accessibleName);

// Shows a QIcon, which unlike a QLabel's pixmap follows the theme and the screen's scale.
class IconLabel : public QWidget {
public:
    explicit IconLabel(QIcon icon = {}, int size = spacing::icon);
    void setIcon(QIcon icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

} // namespace assay::ui
