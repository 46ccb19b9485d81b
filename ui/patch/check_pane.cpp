#include "ui/patch/check_pane.h"

#include "ui/certificate/source_window.h"
#include "ui/certificate/summary_cards.h"
#include "ui/patch/diff_pane.h"
#include "ui/patch/evidence_pages.h"
#include "ui/patch/fault_table.h"
#include "ui/patch/region_canvas.h"
#include "ui/patch/region_pane.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/rule.h"

#include <QScrollBar>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace assay::ui {

CheckPane::CheckPane(Session& session)
    : m_session(session),
      m_top(makeColumn({})),
      m_tabs(new QTabWidget),
      m_table(new FaultTable),
      m_diff(new DiffPane),
      m_region(new RegionPane(session)),
      m_faults(new Sheet(PatchWords::tr("Faults"))),
      m_gaps(new Sheet(PatchWords::tr("Not exercised"))),
      m_attempts(new Sheet(PatchWords::tr("Harnesses")))
{
    m_tabs->setAccessibleName(PatchWords::tr("Evidence on the patch"));
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(makeOverview(), PatchWords::tr("Overview"));
    for (Sheet* sheet : {m_faults, m_gaps, m_attempts})
        m_tabs->addTab(sheet, {});
    m_top->setContentsMargins(spacing::wide, 0, spacing::wide, spacing::tight);
    QVBoxLayout* column = makeColumn({m_tabs}, 0, 0);
    column->insertLayout(0, m_top);
    column->setStretchFactor(m_tabs, 1);
    setLayout(column);

    const RegionCanvas* canvas = &m_region->canvas();
    connect(canvas, &RegionCanvas::chosen, this,
            [this](std::size_t node) { m_diff->reveal(m_check->region.at(node)); });
    connect(canvas, &RegionCanvas::activated, this,
            [this](std::size_t node) { showSource(m_check->region.at(node)); });
    connect(m_table, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        if (row == nullptr)
            return;
        const PatchFault& fault = m_check->faults.at(m_table->indexOfTopLevelItem(row));
        if (const auto node = placeInRegion(fault.crash(), *m_check))
            m_region->canvas().choose(*node);
    });
    connect(m_table, &QTreeWidget::activated, this,
            [this](const QModelIndex& cell) { showFault(static_cast<std::size_t>(cell.row())); });
}

QWidget* CheckPane::makeOverview()
{
    auto* panes = new QSplitter(Qt::Vertical); // lines of code and chains of calls are both wide
    panes->addWidget(m_diff);
    panes->addWidget(m_region);
    panes->setSizes({4200, 5800});
    QHBoxLayout* table = makeRow({m_table});
    table->setContentsMargins(spacing::normal + 2, 0, spacing::normal + 2, 0);
    QVBoxLayout* column = makeColumn({new Rule, panes}, 0, 0);
    column->insertLayout(0, table);
    column->setStretchFactor(panes, 1);
    return widgetOf(column);
}

QWidget* CheckPane::makeVerdict()
{
    const Look look = lookOf(m_check->verdict);
    QHBoxLayout* title =
        makeRow({makeLabel(headlineOf(m_check->verdict), TextStyle::Heading), nullptr});
    const auto addLink = [&](const QString& name, const QIcon& icon, std::function<void()> follow) {
        QPushButton* link = makeLink(name, std::move(follow));
        link->setIcon(icon);
        title->addWidget(link);
    };
    const auto& faults = m_check->faults;
    const auto introduced = std::ranges::find(faults, FaultFate::Introduced, &PatchFault::fate);
    if (!faults.empty() && faults.front().isWitness)
        addLink(PatchWords::tr("Show the witness"), themedIcon("bug", Colour::Fail),
                [this] { showFault(0); });
    else if (introduced != faults.end())
        addLink(
            PatchWords::tr("It introduced a fault"), lookOf(introduced->fate).icon(),
            [this, at = introduced - faults.begin()] { showFault(static_cast<std::size_t>(at)); });
    else if (!m_check->notExercised.empty())
        addLink(PatchWords::tr("What was not exercised"), themedIcon("blind", Colour::Accent),
                [this] { m_tabs->setCurrentWidget(m_gaps); });

    QVBoxLayout* text = makeColumn({makeParagraph(translated(m_check->why))}, 0, 2);
    text->insertLayout(0, title);
    auto* card = new Card({}, look.colour);
    card->setAccessibleName(PatchWords::tr("Verdict on the patch"));
    card->layout()->setContentsMargins(spacing::wide, spacing::normal, spacing::wide,
                                       spacing::normal);
    card->add(withEmblem(look.icon(), text));
    return card;
}

void CheckPane::present(std::shared_ptr<const PatchCheck> check)
{
    if (check == m_check)
        return;
    m_table->clear(); // while its rows still stand for the faults of m_check
    m_check = std::move(check);
    delete m_verdict;
    m_verdict = makeVerdict();
    m_top->addWidget(m_verdict);
    m_table->present(*m_check);
    m_diff->present(m_check->diff);
    m_region->present(m_check);

    const auto fill = [this](Sheet* sheet, QLayout* page, std::size_t count) {
        sheet->setContent(page);
        m_tabs->setTabText(m_tabs->indexOf(sheet),
                           PatchWords::tr("%1 (%L2)").arg(sheet->accessibleName()).arg(count));
    };
    FaultsPage faults = makeFaultsPage(*m_check, m_session);
    m_faultCards = std::move(faults.cards);
    fill(m_faults, faults.layout, m_check->faults.size());
    fill(m_gaps, makeGapsPage(*m_check), m_check->notExercised.size());
    fill(m_attempts, makeAttemptsPage(*m_check, m_session), m_check->attempts.size());
}

void CheckPane::showFault(std::size_t fault)
{
    m_tabs->setCurrentWidget(m_faults);
    QWidget* card = m_faultCards.at(fault);
    QTimer::singleShot(0, card, [this, card] { // once the page is laid out
        m_faults->verticalScrollBar()->setValue(card->y() - 2 * spacing::section);
    });
}

void CheckPane::showSource(const RegionFunction& function)
{
    if (m_source == nullptr)
        m_source = new SourceWindow(m_session, this);
    m_source->reveal({Path(m_check->root) / function.location.file, function.location.line}, {},
                     {});
}

} // namespace assay::ui
