// How much of something is covered, as a figure and a bar.
#pragma once

#include "engine/coverage/report.h"

#include <QWidget>

class QLabel;

namespace assay::ui {

// Rounded down, so that 100% means all.
QString percentText(double fraction);
QString shareText(const Share& share); // "3 of 8"

void paintShareBar(QPainter& painter, const QRect& area, double fraction);

class ShareTile : public QWidget {
    Q_OBJECT

public:
    ShareTile(const QString& caption, const QString& meaning);

    void setCaption(const QString& caption);
    void setShare(const std::optional<Share>& share); // none: it was not measured

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_caption;
    QLabel* m_percent;
    QLabel* m_count;
    std::optional<double> m_fraction;
};

} // namespace assay::ui
