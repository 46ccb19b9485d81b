#include "ui/audit/harness_pane.h"

#include "ui/audit/file_pane.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/plan_drawing.h"
#include "ui/session/session.h"
#include "ui/session/source_text.h"

#include <QScopedValueRollback>

namespace assay::ui {
namespace {

constexpr int sourceWidth = 480;
constexpr int graphWidth = 380;
constexpr int upperHeight = 400;
constexpr int lowerHeight = 150;

// As the drawing marks them: one that does not count is only a note.
GateResults marksOf(const ScoredHarness& harness)
{
    std::map<Gate, Checked> byGate;
    for (const ScoredViolation& each : harness.violations) {
        Violation& mark = byGate[each.gate].violations.emplace_back(each.violation);
        mark.fix.edits.clear();
        if (each.score != Score::Counts)
            mark.severity = Severity::Info;
    }
    GateResults results;
    for (auto& [gate, checked] : byGate)
        results.push_back({gate, std::move(checked)});
    return results;
}

// A resource is shown where it is created.
bool standsFor(const Step& step, const Place& place)
{
    if (place.kind == PlaceKind::Step)
        return step.id == place.id;
    return place.kind == PlaceKind::Resource && step.call() && step.call()->binds == place.id;
}

// A compiled harness is placed in its source, where that was found.
std::string fileToShow(const HarnessAudit& audit)
{
    if (!isBytecodeFile(audit.file))
        return audit.file;
    for (const Step* step : allSteps(audit.plan.body)) {
        if (step->location && Path(step->location->file).stem() == audit.file.stem())
            return step->location->file;
    }
    return audit.file;
}

} // namespace

HarnessPane::HarnessPane(Session& session)
    : QSplitter(Qt::Vertical),
      m_source(new FilePane(session.background(), tr("Audited source"))),
      m_document(new PlanDocument({}, session.backends(), this)),
      m_drawing(new PlanDrawing),
      m_remarks(new RemarkList)
{
    m_drawing->setDocument(m_document);
    m_drawing->setAcceptDrops(false);
    auto* upper = new QSplitter;
    upper->addWidget(m_source);
    upper->addWidget(m_drawing);
    upper->setSizes({sourceWidth, graphWidth});
    addWidget(upper);
    addWidget(m_remarks);
    setSizes({upperHeight, lowerHeight});
    setChildrenCollapsible(false);

    connect(m_remarks, &RemarkList::pointed, this, &HarnessPane::point);
    connect(m_source, &CodeEditor::linePicked, this, &HarnessPane::pickLine);
    connect(m_document, &PlanDocument::selectionChanged, this, &HarnessPane::followGraph);
    connect(m_document, &PlanDocument::editRefused, this, &HarnessPane::editRefused);
    connect(m_drawing, &PlanDrawing::addCallRequested, this, &HarnessPane::editRefused);
    connect(m_drawing, &PlanDrawing::declarationRequested, &session.navigation(),
            &Navigation::functionRequested);
}

void HarnessPane::present(const ScoredHarness* harness)
{
    m_harness = harness ? *harness : ScoredHarness();
    m_path.clear();
    m_source->forget();
    m_drawing->setVisible(m_harness.audit.status == AuditStatus::Graded);
    m_document->exhibit(m_harness.audit.plan, marksOf(m_harness));
    m_drawing->unfoldAll();
    mark(fileToShow(m_harness.audit), {m_harness.audit.entryLine});
    m_remarks->present(harness);
}

void HarnessPane::point(const Pointed& at)
{
    m_path = at.path;
    std::vector<int> lines{at.location.line};
    for (const SourceLocation& step : at.path) {
        if (step.file == at.location.file)
            lines.push_back(step.line);
    }
    mark(at.location.file, lines);
    const QScopedValueRollback selecting(m_isSelecting, true);
    m_document->select({at.place});
}

void HarnessPane::pickLine(int line)
{
    const SourceLocation picked{m_source->file(), line};
    std::vector<Place> places;
    for (const Step* step : allSteps(m_harness.audit.plan.body)) {
        if (step->location == picked)
            places.push_back({PlaceKind::Step, step->id});
    }
    mark(picked.file, {line});
    const QScopedValueRollback selecting(m_isSelecting, true);
    m_document->select(std::move(places));
}

void HarnessPane::followGraph()
{
    if (m_isSelecting)
        return;
    for (const Step* step : allSteps(m_document->plan().body)) {
        if (step->location && standsFor(*step, m_document->currentPlace()))
            return mark(step->location->file, {step->location->line});
    }
    m_source->highlight({});
}

// The margin numbers the turns of the path, and has a ? at a line that was not understood.
void HarnessPane::mark(const std::string& file, const std::vector<int>& lines)
{
    std::map<int, LineNote> byLine;
    for (const auto& [location, what] : m_harness.audit.notUnderstood) {
        if (location.file == file)
            byLine[location.line].text = "?";
    }
    for (std::size_t index = 0; index + 1 < m_path.size(); ++index) {
        if (m_path[index].file == file)
            byLine[m_path[index].line].text = QString("#%1").arg(index + 1);
    }
    for (const ScoredViolation& each : m_harness.violations) {
        const Severity severity = each.violation.severity;
        if (each.location.file != file || each.score != Score::Counts || severity == Severity::Info)
            continue;
        LineFlag& flag = byLine[each.location.line].flag;
        flag = std::max(flag, severity == Severity::Block ? LineFlag::Failure : LineFlag::Warning);
    }
    std::vector<LineNote> notes;
    notes.reserve(byLine.size());
    for (const auto& [line, note] : byLine)
        notes.push_back({line, note.text, note.flag});
    m_source->setHidden(isBytecodeFile(file));
    m_source->present(isBytecodeFile(file) ? std::string() : file, std::move(notes), lines);
}

} // namespace assay::ui
