#include "ui/patch/region_pane.h"

#include "ui/patch/region_canvas.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

#include <QPainter>
#include <QStackedWidget>
#include <QTabBar>

namespace assay::ui {
namespace {

// Entries that do not fit are left out, as in a plan's legend.
class RegionLegend : public QWidget {
public:
    RegionLegend() { setFixedHeight(fontMetrics().height() + spacing::normal + 2); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        constexpr int side = 12;
        QPainter painter(this);
        painter.fillRect(rect(), colour(Colour::Surface));
        painter.fillRect(0, 0, width(), 1, colour(Colour::Border));
        const Lettering lettering;
        double left = spacing::normal + spacing::tight;
        for (const Look& look :
             {Look{"touched", Colour::Text, PatchWords::tr("touched")}, lookOf(LinesRun{1, 1}),
              lookOf(LinesRun{1, 2}), lookOf(LinesRun{0, 1}),
              Look{"bug", Colour::Fail, PatchWords::tr("fault")},
              lookOf(std::optional<LinesRun>())}) {
            const QRectF word(left + side + spacing::tight, 1,
                              lettering.caption.widthOf(look.label), height() - 1);
            if (word.right() > width())
                break;
            look.icon().paint(&painter, qRound(left), (height() - side) / 2 + 1, side, side);
            lettering.caption.write(painter, word, look.label, Colour::Muted);
            left = word.right() + spacing::normal + spacing::tight;
        }
    }
};

} // namespace

RegionPane::RegionPane(Session& session)
    : m_session(session),
      m_canvas(new RegionCanvas),
      m_absence(new EmptyState({}, {}, {})),
      m_pages(new QStackedWidget)
{
    m_pages->addWidget(m_canvas);
    m_pages->addWidget(m_absence);
    QVBoxLayout* column = makeColumn({m_pages, new RegionLegend}, 0, 0);
    column->insertLayout(0, makeTools());
    column->setStretchFactor(m_pages, 1);
    setLayout(column);
}

QLayout* RegionPane::makeTools()
{
    auto* sides = new QTabBar;
    sides->setAccessibleName(PatchWords::tr("Coverage shown"));
    sides->setToolTip(PatchWords::tr("Which lines ran, on the unpatched or the patched code"));
    sides->setExpanding(false);
    sides->setUsesScrollButtons(false);
    sides->addTab(PatchWords::tr("Before"));
    sides->addTab(PatchWords::tr("After"));
    sides->setCurrentIndex(static_cast<int>(PatchSide::After));
    connect(sides, &QTabBar::currentChanged, this,
            [this](int side) { m_canvas->setSide(static_cast<PatchSide>(side)); });
    QHBoxLayout* row = makeRow(
        {makeLabel(PatchWords::tr("Region"), TextStyle::Caption), sides, nullptr,
         makeToolButton("zoom-out", PatchWords::tr("Zoom out (-)"),
                        [this] { m_canvas->zoomBy(1 / Camera::zoomStep); }),
         makeToolButton("zoom-in", PatchWords::tr("Zoom in (+)"),
                        [this] { m_canvas->zoomBy(Camera::zoomStep); }),
         makeToolButton("fit", PatchWords::tr("Fit to the pane (F)"), [this] { m_canvas->fit(); })},
        0, 0);
    row->insertSpacing(1, spacing::normal);
    row->setContentsMargins(spacing::normal + spacing::tight, 0, spacing::tight, 0);
    return row;
}

void RegionPane::present(const std::shared_ptr<const PatchCheck>& check)
{
    const int turn = ++m_layouts;
    m_canvas->setPicture({});
    m_pages->setCurrentWidget(m_canvas);
    if (check->region.empty())
        return explain(PatchWords::tr("There is no region"),
                       PatchWords::tr("The patch touches the code of no function."));
    const LayoutRequest request = layoutRequestFor(check->region);
    m_session.background().run(
        this,
        [request, layout = m_session.backends().graphLayout] { return layout->place(request, {}); },
        [=, this](const std::vector<Point>& corners) {
            if (turn == m_layouts)
                m_canvas->setPicture(RegionPicture(check, request, corners));
        },
        [=, this](const Error& failure) {
            if (turn == m_layouts)
                explain(PatchWords::tr("The graph cannot be drawn"), translated(failure.message()));
        });
}

void RegionPane::explain(const QString& title, const QString& why)
{
    m_absence->setText(title, why);
    m_pages->setCurrentWidget(m_absence);
}

} // namespace assay::ui
