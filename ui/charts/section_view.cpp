#include "ui/charts/section_view.h"

#include "ui/charts/chart_view.h"
#include "ui/charts/figure_cards.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QGridLayout>

namespace assay::ui {
namespace {

constexpr int gap = spacing::normal + spacing::tight;
constexpr int leastForTwoColumns = 820;

bool needsARow(const chart::Chart& chart)
{
    constexpr std::size_t mostBesideAnother = 3;
    const auto* matrix = std::get_if<chart::Matrix>(&chart.content);
    return std::holds_alternative<chart::Timeline>(chart.content) ||
           (matrix && matrix->columns.size() > mostBesideAnother);
}

QIcon iconOf(const doc::Phrase& conclusion)
{
    if (!conclusion.mark)
        return themedIcon("bullet", Colour::Accent);
    return (conclusion.mark == Outcome::NotRun ? lookOf(Severity::Warn) : lookOf(*conclusion.mark))
        .icon();
}

// One card for each of `figures`. `adopt` is called for a card that is new.
template <class Kind, class Figure, class Adopt>
void presentIn(std::vector<Kind*>& cards, const std::vector<Figure>& figures, Session& session,
               Adopt adopt)
{
    for (; cards.size() > figures.size(); cards.pop_back()) {
        cards.back()->hide();
        cards.back()->deleteLater();
    }
    while (cards.size() < figures.size())
        adopt(cards.emplace_back(new Kind(session)));
    for (std::size_t at = 0; at < figures.size(); ++at)
        cards[at]->present(figures[at]);
}

} // namespace

SectionView::SectionView(Session& session)
    : m_session(session), m_column(makeColumn({}, 0, gap)), m_grid(new QGridLayout)
{
    m_grid->setSpacing(gap);
    m_grid->setColumnStretch(0, 1);
    m_grid->setColumnStretch(1, 1);
    m_column->addLayout(m_grid);
    setLayout(m_column);
}

void SectionView::present(const StudySection& section)
{
    showConclusions(section.conclusions);
    presentIn(m_charts, section.charts, m_session, [this](ChartCard* card) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // for equal columns
        connect(&card->view(), &ChartView::findingPicked, this, &SectionView::findingPicked);
    });
    presentIn(m_tables, section.tables, m_session,
              [this](TableCard* card) { m_column->addWidget(card); });
    arrangeCharts();
    // Now, or the page would be painted once without its new parts.
    for (int at = 0; at < m_column->count(); ++at) {
        if (QWidget* part = m_column->itemAt(at)->widget())
            part->show();
    }
    std::ranges::for_each(m_charts, &QWidget::show);
}

void SectionView::showConclusions(const std::vector<doc::Phrase>& conclusions)
{
    QStringList said;
    for (const doc::Phrase& conclusion : conclusions)
        said << translated(conclusion.words);
    if (said == std::exchange(m_said, said))
        return;
    delete std::exchange(m_conclusions, nullptr);
    if (said.isEmpty())
        return;
    QVBoxLayout* lines = makeColumn({}, 0, spacing::tight + 2);
    for (const doc::Phrase& conclusion : conclusions) {
        const TextStyle style = conclusion.style == doc::Style::Strong  ? TextStyle::Strong
                                : conclusion.style == doc::Style::Faint ? TextStyle::Muted
                                                                        : TextStyle::Body;
        lines->addLayout(makeItem(iconOf(conclusion), translated(conclusion.words), {}, style));
    }
    m_conclusions = widgetOf(lines);
    m_column->insertWidget(0, m_conclusions);
}

void SectionView::arrangeCharts()
{
    std::vector<bool> wide;
    for (ChartCard* card : m_charts)
        wide.push_back(width() < leastForTwoColumns || needsARow(card->view().chart()));
    // Of an odd run of charts, the first and foremost has a row, and so no row has a hole.
    for (auto run = wide.begin(); (run = std::find(run, wide.end(), false)) != wide.end();) {
        const auto end = std::find(run, wide.end(), true);
        *run = (end - run) % 2 == 1;
        run = end;
    }
    if (wide == std::exchange(m_wide, wide))
        return;
    for (int at = 0, cell = 0; at < std::ssize(m_charts); ++at) {
        const int span = wide[at] ? 2 : 1;
        m_grid->removeWidget(m_charts[at]);
        m_grid->addWidget(m_charts[at], cell / 2, cell % 2, 1, span);
        cell += span;
    }
}

void SectionView::resizeEvent(QResizeEvent*)
{
    arrangeCharts();
}

} // namespace assay::ui
