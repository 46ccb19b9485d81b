#include "ui/window/run_bar.h"

#include "engine/batch/usual_budget.h"
#include "ui/devices/device_book.h"
#include "ui/devices/run_on_box.h"
#include "ui/jobs/job_row.h"
#include "ui/programs/program_dialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QComboBox>
#include <QProgressBar>
#include <QSettings>
#include <QSpinBox>

#include <ranges>

namespace assay::ui {
namespace {

constexpr int shortestBudget = 5;
constexpr int longestBudget = 24 * 60 * 60;
constexpr int budgetStep = 30;
constexpr int chooserWidth = 160;

QPushButton* buttonFor(QAction* action, const QString& text, const QIcon& icon)
{
    QPushButton* button = makeButtonFor(action, text);
    button->setIcon(icon);
    button->setFocusPolicy(Qt::TabFocus); // a click leaves the focus in the work
    return button;
}

} // namespace

RunBar::RunBar(Session& session, Actions& actions)
    : m_session(session),
      m_actions(actions),
      m_targets(new QComboBox),
      m_budget(new QSpinBox),
      m_progress(makeProgressBar(tr("Progress of the latest job"))),
      m_stage(new ElidedLabel),
      m_run(actions.add(
          {"run.batch", tr("&Run a Batch"), Menu::Run, -1, QKeySequence("Ctrl+R"), "run"}, this,
          [this] { run(); })),
      m_fuzz(actions.add(
          {"run.program", tr("Fuzz the Program with Options…"), Menu::Run, -1, {}, "terminal"},
          this, [this] { askToFuzzProgram(m_session, window(), m_budget->value()); })),
      m_cancel(actions.add(
          {"run.cancel", tr("Cancel &All Jobs"), Menu::Run, 20, QKeySequence("Ctrl+."), "stop"},
          this, [&session] { session.jobs().cancelAll(); }))
{
    setProperty("ruled", true);
    setAccessibleName(tr("Toolbar"));
    setAttribute(Qt::WA_StyledBackground);
    QHBoxLayout* row = makeChoices();
    addButtons(*row);
    row->setContentsMargins(spacing::normal, spacing::tight, spacing::normal, spacing::normal);
    setLayout(row);
    listTargets();
    connect(&session, &Session::targetsChanged, this, &RunBar::listTargets);
    connect(&session, &Session::targetChanged, this, &RunBar::listTargets);
    connect(&session.jobs(), &Jobs::started, this, &RunBar::showJobs);
    connect(&session.jobs(), &Jobs::changed, this, &RunBar::showJobs);
}

QHBoxLayout* RunBar::makeChoices()
{
    m_targets->setAccessibleName(tr("Target"));
    m_targets->setPlaceholderText(tr("No target"));
    m_targets->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_targets->setMaximumWidth(2 * chooserWidth);
    m_targets->setMinimumWidth(chooserWidth);
    connect(m_targets, &QComboBox::activated, this,
            [this] { m_session.selectTarget(m_targets->currentData().toLongLong()); });

    auto* device = new RunOnBox(m_session);
    DeviceBook& devices = m_session.devices();
    connect(device, &RunOnBox::picked, this,
            [&devices, device] { devices.choose(device->device()); });
    connect(&devices, &DeviceBook::choiceChanged, device,
            [&devices, device] { device->setDevice(devices.chosen()); });

    m_budget->setAccessibleName(tr("Budget in seconds"));
    m_budget->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_budget->setRange(shortestBudget, longestBudget);
    m_budget->setSingleStep(budgetStep);
    m_budget->setSuffix(tr(" s"));

    return makeRow({m_targets, makeLabel(tr("run on"), TextStyle::Muted), device,
                    makeLabel(tr("for"), TextStyle::Muted), m_budget});
}

void RunBar::addButtons(QHBoxLayout& row)
{
    row.addWidget(makePrimary(buttonFor(m_run, tr("Run"), themedIcon("run", Colour::OnAccent))));
    row.addWidget(buttonFor(m_cancel, tr("Cancel"), themedIcon("stop")));
    row.addSpacing(spacing::normal);
    row.addWidget(m_progress);
    row.addWidget(m_stage, 1);

    QAction* palette = m_actions.find("view.palette");
    QPushButton* search = buttonFor(palette, tr("Search"), themedIcon("search", Colour::Muted));
    search->setText(tr("Search   %1").arg(palette->shortcut().toString(QKeySequence::NativeText)));
    search->setObjectName("search");
    row.addWidget(search);
}

void RunBar::listTargets()
{
    m_targets->clear();
    for (const StoredTarget& stored : m_session.targets())
        m_targets->addItem(themedIcon("target", Colour::Muted), toQString(stored.target.name),
                           qlonglong{stored.id});
    const StoredTarget* chosen = m_session.target();
    if (chosen)
        m_targets->setCurrentIndex(m_targets->findData(qlonglong{chosen->id}));
    recallBudget(chosen ? chosen->request : TargetRequest());
    const bool isProgram = chosen && chosen->target.program;
    m_fuzz->setEnabled(isProgram);
    m_run->setText(isProgram ? tr("Fuzz the P&rogram") : tr("&Run a Batch"));
    m_budget->setToolTip(isProgram
                             ? tr("The time for fuzzing, after the controls")
                             : tr("The time for the whole batch, reading and building included"));
    showJobs();
}

// Java needs longer, so it has a budget of its own.
void RunBar::recallBudget(const TargetRequest& target)
{
    const QString key = isJvm(target) ? "javaBudgetSeconds" : "budgetSeconds";
    if (std::exchange(m_budgetKey, key) != key)
        m_budget->setValue(QSettings().value(key, usualBudgetFor(target)).toInt());
}

void RunBar::showJobs()
{
    const Jobs& jobs = m_session.jobs();
    const auto newestFirst = jobs.statuses() | std::views::reverse;
    const auto latest = std::ranges::find_if(newestFirst, &JobStatus::active);
    const bool busy = latest != newestFirst.end();
    m_run->setEnabled(m_session.target() && !(m_batch && jobs.status(*m_batch).active()));
    m_cancel->setEnabled(busy);
    m_progress->setVisible(busy);
    m_stage->setLine(busy ? latest->stage : QString());
    if (busy)
        showProgress(*m_progress, latest->fraction);
}

void RunBar::run()
{
    m_budget->interpretText();
    const int seconds = m_budget->value();
    m_session.background().inOrder(
        this, [key = m_budgetKey, seconds] { QSettings().setValue(key, seconds); }, [] {});
    m_batch = m_session.run(seconds);
    showJobs();
    m_actions.find("view.plans")->trigger();
}

} // namespace assay::ui
