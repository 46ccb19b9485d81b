// One chart, laid out for the room that it has. The pointer, or the arrow keys, read its figures.
#pragma once

#include "engine/chart/drawing.h"

#include <QWidget>

namespace assay::ui {

class ChartView : public QWidget {
    Q_OBJECT

public:
    ChartView();

    void setChart(chart::Chart chart);
    const chart::Chart& chart() const { return m_chart; }
    const chart::Drawing& drawing(); // as it is shown

    int heightForWidth(int width) const override;

Q_SIGNALS:
    void findingPicked(std::int64_t finding);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    const chart::HoverTarget* pointedAt(); // null if none is
    void pointAt(std::optional<QPointF> point);
    void pick();

    chart::Chart m_chart;
    std::optional<chart::Drawing> m_drawing;
    std::optional<QPointF> m_pointer;
    std::ptrdiff_t m_stepped = -1; // the target that the keys were last at
};

} // namespace assay::ui
