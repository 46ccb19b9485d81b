// A scrolling page that is read, not edited, and the pieces that it is laid out from.
#pragma once

#include "ui/widgets/controls.h"

#include <QScrollArea>

#include <vector>

namespace assay::ui {

class Sheet : public QScrollArea {
public:
    explicit Sheet(const QString& accessibleName);

    void setContent(QLayout* content); // in place of what was there
};

// A bordered box, filled with a wash of `tint` if there is one.
class Card : public QWidget {
public:
    explicit Card(const QString& caption = {}, std::optional<Colour> tint = {});

    void add(QWidget* widget);
    void add(QLayout* layout);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_column;
    std::optional<Colour> m_tint;
};

// An icon beside a paragraph, with a quieter line below if there is a `detail`.
QHBoxLayout* makeItem(const QIcon& icon, const QString& text, const QString& detail = {},
                      TextStyle style = TextStyle::Body);

// Names on the left and values on the right. A row with no value is left out.
using Facts = std::vector<std::pair<QString, QString>>;
QLayout* makeFacts(const Facts& facts, TextStyle valueStyle = TextStyle::Body);

// Read-only monospace text, as tall as its lines up to `mostLines`.
QWidget* makeCodeBox(const QString& text, const QString& accessibleName, int mostLines);

// A link that shows and hides what is below it.
QLayout* makeDisclosure(const QString& title, QWidget* content);

QPushButton* makeLink(const QString& text, std::function<void()> clicked);
QPushButton* makeCopyButton(const QString& text, const QString& copied);

} // namespace assay::ui
