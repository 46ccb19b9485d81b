#include "ui/plans/trial/trial_panel.h"

#include "engine/explain/explain.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/trial/hex_view.h"
#include "ui/plans/trial/trace_list.h"
#include "ui/session/session.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/file_dialogs.h"

#include <QSplitter>

namespace assay::ui {
namespace {

QString summaryOf(const Explanation& explanation)
{
    if (const auto& fault = explanation.fault)
        return TrialPanel::tr("%1 in %2.").arg(toQString(fault->kind), toQString(fault->topFrame));
    if (const auto& why = explanation.cut.dropped)
        return translated(*why);
    return TrialPanel::tr("It ran to the end with no fault.");
}

Look outcomeOf(const Explanation& explanation)
{
    if (explanation.fault)
        return lookOf(Outcome::Fail);
    return lookOf(explanation.cut.dropped ? Outcome::NotRun : Outcome::Pass);
}

} // namespace

TrialPanel::TrialPanel(Session& session, PlanDocument& document, QWidget* parent)
    : QStackedWidget(parent),
      m_session(session),
      m_document(document),
      m_statusIcon(new IconLabel),
      m_status(makeParagraph({})),
      m_bytes(new HexView),
      m_trace(new TraceList)
{
    setObjectName("trial");
    setProperty("wantsRoom", true);
    setWindowTitle(tr("Input"));
    auto* invitation = new EmptyState({}, tr("Try an input"),
                                      tr("Drop a file on the graph to see which bytes go to which "
                                         "argument, and what comes back."));
    invitation->addButton(tr("Choose a File…"), [this] { askForFile(); });
    addWidget(invitation);
    addWidget(makeResultPage());

    connect(&session.jobs(), &Jobs::ended, this, &TrialPanel::finish);
    connect(&document, &PlanDocument::planChanged, this, &TrialPanel::showCut);
    connect(&document, &PlanDocument::selectionChanged, this, &TrialPanel::emphasiseSelection);
    connect(m_trace, &TraceList::placePicked, this,
            [this](const Place& place) { m_document.select({place}); });
    connect(m_bytes, &HexView::slicePicked, this,
            [this](const std::string& slice) { m_document.select({{PlaceKind::Slice, slice}}); });
}

QWidget* TrialPanel::makeResultPage()
{
    QHBoxLayout* bar =
        makeRow({m_statusIcon, m_status,
                 makeToolButton("refresh", tr("Run the input again"), [this] { tryFile(m_file); }),
                 makeToolButton("folder", tr("Try another input"), [this] { askForFile(); })});
    bar->setContentsMargins(spacing::normal, 0, spacing::tight, 0);
    bar->setStretchFactor(m_status, 1);
    auto* panes = new QSplitter;
    panes->addWidget(m_bytes);
    panes->addWidget(m_trace);
    panes->setStretchFactor(1, 1);
    QVBoxLayout* column = makeColumn({widgetOf(bar), panes}, 0, 0);
    column->setStretchFactor(panes, 1);
    return widgetOf(column);
}

void TrialPanel::askForFile()
{
    askForFiles(this, tr("Try an Input"), {},
                [this](const std::vector<Path>& files) { tryFile(files.front()); });
}

void TrialPanel::tryFile(const Path& file)
{
    const auto id = m_document.id();
    if (!id)
        return;
    Q_EMIT m_document.commitRequested();
    const auto read = [project = m_session.project(), id, file] {
        const auto stored = project->plan(*id);
        return std::pair(readBytes(file, maxExplainedBytes), stored ? stored->file : Path());
    };
    m_session.background().inOrder(this, read, [this, file](std::pair<std::string, Path> found) {
        m_file = file;
        m_input = std::make_shared<const std::string>(std::move(found.first));
        showCut();
        run(found.second);
    });
}

void TrialPanel::showCut()
{
    if (m_job)
        m_session.jobs().cancel(*std::exchange(m_job, std::nullopt));
    if (!m_document.id())
        m_input.reset();
    setCurrentIndex(m_input ? 1 : 0);
    if (!m_input)
        return;
    m_cut = cutInput(m_document.plan(), *m_input);
    m_bytes->setInput(m_input, m_cut.ranges);
    m_trace->setExplanation(m_document.plan(), {m_input->size(), m_cut});
    say(lookOf(Outcome::NotRun),
        m_cut.dropped ? translated(*m_cut.dropped) : tr("Not run on this version of the plan."));
}

void TrialPanel::run(const Path& planFile)
{
    if (!m_input)
        return;
    Q_EMIT hasNews();
    m_result = std::make_shared<Explanation>();
    const RunOptions options{m_session.projectFolder()};
    const auto work = [result = m_result, plan = m_document.plan(), input = m_input, options,
                       backends = m_session.backends()](const Job& job) {
        *result = explain(plan, *input, options, backends, job);
        return summaryOf(*result);
    };
    const QString title =
        tr("Try %1 on %2").arg(pathText(m_file.filename()), toQString(m_document.plan().name));
    const std::vector<std::string> command{"assay", "explain",   planFile,
                                           m_file,  "--project", options.project};
    m_job = m_session.jobs().start({title, {command}, work});
    say({"clock", Colour::Muted}, tr("Building and running…"));
}

void TrialPanel::finish(JobId job)
{
    if (job != m_job)
        return;
    m_job.reset();
    const JobStatus& status = m_session.jobs().status(job);
    if (status.state != JobState::Finished) {
        say(lookOf(Outcome::NotRun),
            status.error ? translated(status.error->message()) : tr("The run was cancelled."));
        return;
    }
    m_trace->setExplanation(m_document.plan(), *m_result);
    say(outcomeOf(*m_result), summaryOf(*m_result));
    Q_EMIT hasNews();
}

void TrialPanel::emphasiseSelection()
{
    const Place place = m_document.currentPlace();
    const auto isSelected = [&](const Place& reader) {
        return reader.id == place.id && (place.parameter.empty() || reader == place);
    };
    std::set<std::string> slices;
    for (const ByteRange& range : m_cut.ranges) {
        if (range.slice == place.id || std::ranges::any_of(range.readers, isSelected))
            slices.insert(range.slice);
    }
    m_bytes->emphasise(slices);
}

void TrialPanel::say(const Look& look, const QString& status)
{
    m_statusIcon->setIcon(look.icon());
    m_status->setText(tr("%1, %2: %3")
                          .arg(pathText(m_file.filename()),
                               locale().formattedDataSize(std::ssize(*m_input)), status));
}

} // namespace assay::ui
