#include "ui/minimise/run_panel.h"

#include "ui/minimise/live_tree.h"
#include "ui/minimise/test_marks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_header.h"

#include <QStackedWidget>

namespace assay::ui {
namespace {

constexpr int refreshMilliseconds = 100;

QString figuresOf(const BisectionTree& tree)
{
    const std::vector<TreeNode>& nodes = tree.nodes();
    if (nodes.empty())
        return {};
    std::size_t best = nodes.front().size;
    for (const TreeNode& node : nodes) {
        if (node.state == TestState::Passed)
            best = std::min(best, node.size);
    }
    return RunPanel::tr("%L1 of %L2 bytes left · %L3 tests, %L4 discarded")
        .arg(best)
        .arg(nodes.front().size)
        .arg(nodes.size())
        .arg(std::ranges::count(nodes, TestState::Discarded, &TreeNode::state));
}

Look lookOfEnd(std::optional<RunEnd> end)
{
    if (end == RunEnd::Done)
        return lookOf(Outcome::Pass);
    return lookOf(end == RunEnd::Failure ? Severity::Block : Severity::Warn);
}

} // namespace

RunPanel::RunPanel()
    : m_header(new PageHeader),
      m_cancel(makeButton(tr("Cancel"), [this] { m_source.cancel(); })),
      m_banner(new Banner),
      m_tree(new LiveTree(m_reader.run().tree)),
      m_pages(new QStackedWidget)
{
    m_cancel->setToolTip(tr("Stop, and save the best result so far"));
    m_header->addButton(m_cancel);
    QVBoxLayout* column = makeColumn({m_header, m_banner, m_tree, makeTestLegend()}, 0, 0);
    column->setStretchFactor(m_tree, 1);
    m_pages->addWidget(new EmptyState(
        "flask", tr("Shrink an input"),
        tr("Choose an input, and a script that reads it from standard input and exits with 0 for "
           "as long as it shows the fault. Each test appears here as it runs.")));
    m_pages->addWidget(widgetOf(column));
    setLayout(makeColumn({m_pages}, 0, 0));
    connect(&m_timer, &QTimer::timeout, this, &RunPanel::catchUp);
}

void RunPanel::follow(FeedSource source)
{
    m_source = std::move(source);
    m_reader = {};
    m_timer.start(refreshMilliseconds);
    m_pages->setCurrentIndex(1);
    showRun();
}

void RunPanel::catchUp()
{
    // Asked first, so that the last words of a run that ends meanwhile are not missed.
    const bool wasAlive = m_source.isAlive();
    const std::string news = m_source.takeNews();
    if (news.empty() && wasAlive)
        return;
    m_reader.read(news);
    if (!wasAlive && !run().end)
        m_reader.read(
            feedOfEnd(RunEnd::Failure, tr("The run ended without a result.").toStdString()));
    if (run().end)
        m_timer.stop();
    showRun();
    if (run().end)
        Q_EMIT ended();
}

void RunPanel::showRun()
{
    m_header->setText(toQString(run().title), figuresOf(run().tree));
    m_cancel->setVisible(isRunning());
    if (run().lastWords.empty())
        m_banner->hide();
    else
        m_banner->say(lookOfEnd(run().end), toQString(run().lastWords));
    m_tree->refresh();
}

} // namespace assay::ui
