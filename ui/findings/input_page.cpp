#include "ui/findings/input_page.h"

#include "ui/findings/byte_marks.h"
#include "ui/findings/finding_jobs.h"
#include "ui/findings/finding_words.h"
#include "ui/plans/trial/hex_view.h"
#include "ui/plans/trial/trace_list.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/sheet.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QSplitter>

namespace assay::ui {
namespace {

constexpr int fileRole = Qt::UserRole;
constexpr int digestRole = Qt::UserRole + 1;
constexpr qsizetype mostRangesNamed = 8;

QString rangesText(const ByteControl& control, Controlled what)
{
    QStringList ranges;
    for (const ControllingBytes& bytes : control.bytes) {
        if (bytes.what != what)
            continue;
        const std::int64_t last = bytes.offset + bytes.length - 1;
        ranges << (bytes.length == 1 ? InputPage::tr("byte %1").arg(last)
                                     : InputPage::tr("bytes %1 to %2").arg(bytes.offset).arg(last));
    }
    if (ranges.size() > mostRangesNamed)
        ranges = ranges.first(mostRangesNamed) << "…";
    if (std::ranges::count(control.byLength, what) > 0)
        ranges << InputPage::tr("the input's length");
    return ranges.join(", ");
}

QLayout* makeLegend(const ByteControl& control)
{
    QVBoxLayout* lines = makeColumn({}, 0, spacing::tight);
    for (const Controlled what : allOf<Controlled>()) {
        if (const QString ranges = rangesText(control, what); !ranges.isEmpty())
            lines->addLayout(makeItem(
                themedIcon("stop", tintOf(what)),
                InputPage::tr("Control of %1: %2").arg(translated(assay::nameOf(what)), ranges)));
    }
    if (lines->count() == 0)
        lines->addLayout(makeItem(
            lookOf(Severity::Info).icon(),
            InputPage::tr("In %L1 runs, no byte changed the faulting access.").arg(control.runs)));
    if (!control.complete)
        lines->addLayout(makeItem(lookOf(Outcome::NotRun).icon(),
                                  InputPage::tr("Time ran out before every byte was tried.")));
    return lines;
}

QLayout* makeUnmeasured(const Finding& finding)
{
    const auto& judgement = finding.judgement;
    return makeItem(lookOf(Outcome::NotRun).icon(),
                    InputPage::tr("Controlling bytes were not measured on this input."),
                    judgement ? translated(judgement->whyControlUnmeasured) : QString());
}

} // namespace

InputPage::InputPage(Session& session)
    : m_session(session),
      m_inputs(new QComboBox),
      m_top(makeColumn({}, spacing::wide)),
      m_bytes(new HexView),
      m_calls(new QStackedWidget),
      m_noCalls(new EmptyState({}, {}, {})),
      m_trace(m_noCalls->addButton(tr("Show the calls"), [this] { traceCalls(); })),
      m_list(new TraceList)
{
    m_inputs->setAccessibleName(tr("Input to show"));
    m_inputs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QHBoxLayout* bar = makeRow({m_inputs, makeLink(tr("Copy its path"), [this] {
                                    QGuiApplication::clipboard()->setText(pathText(chosenFile()));
                                })});
    bar->setStretchFactor(m_inputs, 1);
    m_top->addLayout(bar);
    m_bytes->setUnmarkedName(tr("not seen to control the access"));
    m_calls->addWidget(m_noCalls);
    m_calls->addWidget(m_list);
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(m_bytes);
    panes->addWidget(m_calls);
    panes->setContentsMargins(spacing::normal, 0, spacing::normal, 0);
    panes->setChildrenCollapsible(false);
    panes->setSizes({height(), height()});
    QVBoxLayout* column = makeColumn({widgetOf(m_top), panes}, 0, 0);
    column->setStretchFactor(panes, 1);
    addWidget(widgetOf(column));
    widget(0)->setProperty("surface", true);
    addWidget(new EmptyState("file", tr("It has no input"),
                             tr("It came from a log. Triage the crashing file with its harness to "
                                "reproduce, minimise and debug it.")));
    connect(m_inputs, &QComboBox::activated, this, &InputPage::showInput);
    connect(&session.jobs(), &Jobs::ended, this, &InputPage::showCalls);
}

void InputPage::setFinding(const Finding& finding)
{
    const bool isSame = finding.id == m_finding.id && finding.inputs == m_finding.inputs &&
                        finding.minimised == m_finding.minimised &&
                        finding.judgement == m_finding.judgement &&
                        finding.origin == m_finding.origin;
    if (isSame)
        return;
    m_finding = finding;
    listInputs();
    setCurrentIndex(m_inputs->count() > 0 ? 0 : 1);
    showInput();
}

void InputPage::listInputs()
{
    m_inputs->clear();
    const auto add = [this](const QString& name, const auto& input) {
        m_inputs->addItem(name, toQString(input.kept));
        m_inputs->setItemData(m_inputs->count() - 1, toQString(input.sha256), digestRole);
    };
    if (const auto& smallest = m_finding.minimised)
        add((smallest->finished ? tr("Minimised, %1") : tr("Partly minimised, %1"))
                .arg(bytesText(smallest->size)),
            *smallest);
    for (const FindingInput& input : m_finding.inputs) {
        if (!input.isLog)
            add(inputText(input), input);
    }
    // Minimising may have taken the controlling bytes away.
    for (int choice = 0; choice < m_inputs->count(); ++choice) {
        if (const ByteControl* control = controlOf(choice); control && !control->bytes.empty())
            return m_inputs->setCurrentIndex(choice);
    }
}

Path InputPage::chosenFile() const
{
    return m_session.projectFolder() / toPath(m_inputs->currentData(fileRole).toString());
}

const ByteControl* InputPage::controlOf(int choice) const
{
    if (!m_finding.judgement)
        return nullptr;
    const std::vector<ByteControl>& all = m_finding.judgement->control;
    const std::string digest = m_inputs->itemData(choice, digestRole).toString().toStdString();
    const auto found = std::ranges::find(all, digest, &ByteControl::inputSha256);
    return found == all.end() ? nullptr : &*found;
}

void InputPage::showInput()
{
    const int load = ++m_loads;
    m_bytes->setInput(std::make_shared<const std::string>(), {});
    offerCalls();
    if (m_inputs->count() == 0)
        return;
    const ByteControl* control = controlOf(m_inputs->currentIndex());
    showLegend(control ? makeLegend(*control) : makeUnmeasured(m_finding));
    m_session.background().run(
        this, [file = chosenFile()] { return readBytes(file); },
        [this, load, marks = control ? byteMarksOf(*control) : ByteMarks()](std::string bytes) {
            if (load != m_loads)
                return;
            m_bytes->setInput(std::make_shared<const std::string>(std::move(bytes)), marks.ranges,
                              marks.tints);
            std::set<std::string> names;
            for (const ByteRange& range : marks.ranges)
                names.insert(range.slice);
            m_bytes->emphasise(names);
        },
        [this, load](const Error& error) {
            if (load == m_loads)
                showLegend(makeItem(lookOf(Severity::Block).icon(), translated(error.message())));
        });
}

void InputPage::showLegend(QLayout* legend)
{
    delete m_legend;
    m_legend = widgetOf(legend);
    m_top->addWidget(m_legend);
}

void InputPage::offerCalls()
{
    if (m_job)
        m_session.jobs().cancel(*std::exchange(m_job, std::nullopt));
    const SubjectKind kind = m_finding.origin.kind;
    const bool hasSource = kind == SubjectKind::Plan || kind == SubjectKind::Harness;
    m_noCalls->setText(tr("The calls made for this input"),
                       hasSource ? tr("Assay builds the harness with tracing, and runs it.")
                                 : tr("A built program's calls cannot be traced. The Stack tab has "
                                      "those that were under way at the fault."));
    m_trace->setVisible(hasSource);
    m_calls->setCurrentWidget(m_noCalls);
}

void InputPage::traceCalls()
{
    m_traced = std::make_shared<FindingCalls>();
    m_job = m_session.jobs().start(traceJob(
        {m_finding.id, chosenFile(), {m_session.projectFolder()}}, m_session.backends(), m_traced));
    m_noCalls->setText({}, tr("Building and running…"));
    m_trace->hide();
}

void InputPage::showCalls(JobId job)
{
    if (job != m_job)
        return;
    m_job.reset();
    if (m_session.jobs().status(job).state != JobState::Finished)
        return offerCalls();
    m_list->setExplanation(m_traced->plan, m_traced->explanation);
    m_calls->setCurrentWidget(m_list);
}

} // namespace assay::ui
