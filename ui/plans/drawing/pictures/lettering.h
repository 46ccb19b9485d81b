// The fonts of the drawings, and lines of text cut to fit. Sizes are in pixels and unhinted, so
// that text keeps its proportions at every zoom and in every file format.
#pragma once

#include "model/message/message.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QRectF>

class QPainter;

namespace assay::ui {

class Typeface {
public:
    Typeface(const QFont& font, int pixels, QFont::Weight weight);

    double widthOf(const QString& text) const;

    // On one line, shortened in the middle if it is wider than `area`.
    void write(QPainter& painter, const QRectF& area, const QString& text, Colour ink,
               Qt::Alignment side = Qt::AlignLeft) const;

    const QFont& font() const { return m_font; }

private:
    QFont m_font;
    QFontMetricsF m_metrics;
};

struct Lettering {
    Lettering();

    Typeface name;    // of a function or variable
    Typeface code;    // parameters and values
    Typeface caption; // the drawing's own words
};

// A message as one line of a length that can be drawn.
QString labelOf(const Message& message);
QString labelOf(std::string_view text);

} // namespace assay::ui
