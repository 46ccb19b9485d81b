#include "ui/minimise/test_marks.h"

#include "ui/widgets/controls.h"

#include <QCoreApplication>
#include <QPainter>

namespace assay::ui {
namespace {

struct TestMarks {
    Q_DECLARE_TR_FUNCTIONS(TestMarks)
};

Colour colourOf(TestState state)
{
    constexpr std::array colours{Colour::Accent, Colour::Pass, Colour::Fail, Colour::Line};
    return colours.at(static_cast<std::size_t>(state));
}

void paintSign(QPainter& painter, TestState state)
{
    const QColor ink = colour(state == TestState::Passed ? Colour::Surface : colourOf(state));
    painter.setPen(QPen(ink, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(ink);
    if (state == TestState::Passed) {
        painter.drawPolyline(QPolygonF({{-3.5, 0}, {-1, 2.7}, {3.5, -2.7}}));
    } else if (state == TestState::Failed) {
        painter.drawLine(QPointF(-2.4, -2.4), QPointF(2.4, 2.4));
        painter.drawLine(QPointF(-2.4, 2.4), QPointF(2.4, -2.4));
    } else if (state == TestState::Running) {
        painter.drawEllipse(QPointF(), 2.5, 2.5);
    }
}

class LegendMark : public QWidget {
public:
    LegendMark(CutKind kind, TestState state) : m_kind(kind), m_state(state)
    {
        setFixedSize(testMarkSize + 2, testMarkSize + 2);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        paintTestMark(painter, QRectF(rect()).center(), m_kind, m_state);
    }

private:
    CutKind m_kind;
    TestState m_state;
};

} // namespace

void paintTestMark(QPainter& painter, const QPointF& centre, CutKind kind, TestState state)
{
    const Colour tint = colourOf(state);
    const double half = (testMarkSize - 1) / 2.0;
    const double rounding = kind == CutKind::Remove ? half : 2;
    const bool isDiscarded = state == TestState::Discarded;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.setPen(QPen(colour(tint), 1.2, isDiscarded ? Qt::DotLine : Qt::SolidLine));
    if (isDiscarded)
        painter.setBrush(colour(Colour::Surface));
    else
        painter.setBrush(state == TestState::Passed ? colour(tint) : wash(tint));
    painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), rounding, rounding);
    paintSign(painter, state);
    painter.restore();
}

QString labelOf(TestState state)
{
    const std::array labels{TestMarks::tr("Running"), TestMarks::tr("Passed"),
                            TestMarks::tr("Failed"), TestMarks::tr("Discarded")};
    return labels.at(static_cast<std::size_t>(state));
}

QWidget* makeTestLegend()
{
    QHBoxLayout* row = makeRow({}, 0, spacing::tight);
    row->setContentsMargins(spacing::wide, spacing::normal, spacing::wide, spacing::normal);
    for (const TestState state : allOf<TestState>()) {
        row->addWidget(new LegendMark(CutKind::Remove, state));
        row->addWidget(makeLabel(labelOf(state), TextStyle::Muted));
        row->addSpacing(spacing::normal);
    }
    row->addStretch();
    row->addWidget(
        makeLabel(TestMarks::tr("Circles remove bytes, squares zero them"), TextStyle::Muted));
    return widgetOf(row);
}

} // namespace assay::ui
