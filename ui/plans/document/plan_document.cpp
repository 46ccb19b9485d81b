#include "ui/plans/document/plan_document.h"

#include "engine/edit/arrange.h"
#include "engine/edit/clipboard.h"
#include "engine/edit/remove.h"
#include "model/message/texts/project.def"
#include "ui/theme/wording.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QtConcurrentRun>

namespace assay::ui {
namespace {

constexpr PlanId noRow = 0;

bool holds(const Plan& plan, const Place& place)
{
    switch (place.kind) {
    case PlaceKind::Step:
        return plan.step(place.id) != nullptr;
    case PlaceKind::Slice:
        return plan.slice(place.id) != nullptr;
    case PlaceKind::Resource:
        return plan.resource(place.id) != nullptr;
    case PlaceKind::Scratch:
        return plan.scratchNamed(place.id) != nullptr;
    case PlaceKind::Stub:
        return plan.stub(place.id) != nullptr;
    case PlaceKind::Function:
        return plan.function(place.id) != nullptr;
    case PlaceKind::RawBlock:
        return std::ranges::count(plan.rawBlocks, place.id, &RawBlock::id) > 0;
    case PlaceKind::Plan:
        break;
    }
    return false;
}

std::vector<Place> placesIn(const Plan& plan, std::vector<Place> places)
{
    std::erase_if(places, [&](const Place& place) { return !holds(plan, place); });
    return places;
}

// The first step after a deleted one that is left, or else the last before it.
std::vector<Place> successorOf(const std::string& deleted, const Plan& before, const Plan& after)
{
    std::vector<Place> successor;
    bool passed = false;
    for (const Step* step : allSteps(before.body)) {
        passed = passed || step->id == deleted;
        if (!after.step(step->id))
            continue;
        successor = {{PlaceKind::Step, step->id}};
        if (passed)
            break;
    }
    return successor;
}

} // namespace

// The only undo command: edits are functions from plan to plan, so before and after are enough.
class PlanDocument::Change : public QUndoCommand {
public:
    Change(PlanDocument& document, const QString& label, Plan after, std::vector<Place> selection)
        : QUndoCommand(label),
          m_document(document),
          m_before(document.plan()),
          m_after(std::move(after)),
          m_selectedBefore(document.selection()),
          m_selectedAfter(std::move(selection))
    {
    }

    void undo() override { m_document.setPlan(m_before, m_selectedBefore); }
    void redo() override { m_document.setPlan(m_after, m_selectedAfter); }

private:
    PlanDocument& m_document;
    Plan m_before;
    Plan m_after;
    std::vector<Place> m_selectedBefore;
    std::vector<Place> m_selectedAfter;
};

PlanDocument::PlanDocument(Plan plan, Backends backends, QObject* parent)
    : QObject(parent), m_backends(std::move(backends)), m_api(std::make_shared<Api>())
{
    connect(&m_reviewer, &QFutureWatcherBase::finished, this, &PlanDocument::takeReview);
    m_sheets[noRow].plan = std::move(plan);
    turnTo(noRow);
}

PlanDocument::~PlanDocument()
{
    m_reviewer.waitForFinished();
}

void PlanDocument::open(PlanId id, Plan plan)
{
    Q_EMIT commitRequested();
    Sheet& sheet = m_sheets[id];
    if (sheet.plan != plan) { // its history leads to some other plan
        sheet.undoStack.clear();
        sheet.selection.clear();
        sheet.plan = std::move(plan);
    }
    turnTo(id);
}

void PlanDocument::close()
{
    open(noRow, {});
}

void PlanDocument::exhibit(Plan plan, GateResults gates)
{
    m_exhibited = std::move(gates);
    open(noRow, std::move(plan));
}

void PlanDocument::forgetAll()
{
    close();
    std::erase_if(m_sheets, [](const auto& sheet) { return sheet.first != noRow; });
}

std::optional<PlanId> PlanDocument::id() const
{
    return m_id == noRow ? std::nullopt : std::optional(m_id);
}

void PlanDocument::turnTo(PlanId id)
{
    m_id = id;
    m_sheet = &m_sheets[id];
    m_undoGroup.addStack(&undoStack());
    m_undoGroup.setActiveStack(&undoStack());
    m_review = std::make_shared<Review>(Review{plan()});
    startReview();
    Q_EMIT opened();
    Q_EMIT planChanged();
    Q_EMIT selectionChanged();
}

void PlanDocument::setApi(std::shared_ptr<const Api> api)
{
    m_api = api ? std::move(api) : std::make_shared<Api>();
    Q_EMIT apiChanged();
}

std::optional<Message> PlanDocument::objectionToPlanName(const std::string& name) const
{
    if (m_isNameTaken && m_isNameTaken(m_id, name))
        return text::projectNameTaken(name);
    return std::nullopt;
}

void PlanDocument::change(const QString& label, Plan next)
{
    change(label, std::move(next), selection());
}

void PlanDocument::change(const QString& label, Plan next, std::vector<Place> selection)
{
    if (m_exhibited)
        Q_EMIT editRefused(tr("This plan cannot be edited here."));
    else if (next != plan())
        undoStack().push(new Change(*this, label, std::move(next), std::move(selection)));
}

void PlanDocument::change(const QString& label, Edited edited)
{
    change(label, std::move(edited.plan), {edited.made});
}

void PlanDocument::change(const QString& label, const std::vector<Edit>& edits)
{
    change(label, applyEdits(plan(), edits));
}

void PlanDocument::applyFix(const Fix& fix)
{
    // A fix that was made for an earlier version could undo the edit that came after it.
    if (isReviewed())
        change(translated(fix.advice), fix.edits);
}

void PlanDocument::setPlan(Plan plan, std::vector<Place> selection)
{
    m_sheet->plan = std::move(plan);
    selection = placesIn(m_sheet->plan, std::move(selection));
    const bool selectionMoved = std::exchange(m_sheet->selection, selection) != selection;
    startReview();
    Q_EMIT planChanged();
    Q_EMIT edited();
    if (selectionMoved)
        Q_EMIT selectionChanged();
}

// One review runs at a time. Edits that come meanwhile are judged together when it ends.
void PlanDocument::startReview()
{
    ++m_version;
    if (m_versionInReview)
        return;
    m_versionInReview = m_version;
    m_reviewer.setFuture(
        QtConcurrent::run([plan = plan(), backends = m_backends, gates = m_exhibited] {
            return std::make_shared<const Review>(gates ? Review{plan, *gates}
                                                        : reviewPlan(plan, backends));
        }));
}

void PlanDocument::takeReview()
{
    if (std::exchange(m_versionInReview, std::nullopt) != m_version) {
        startReview();
        return;
    }
    m_review = m_reviewer.result();
    m_reviewedVersion = m_version;
    Q_EMIT reviewed();
}

void PlanDocument::select(std::vector<Place> places)
{
    Q_EMIT commitRequested();
    places = placesIn(plan(), std::move(places));
    if (std::exchange(m_sheet->selection, places) != places)
        Q_EMIT selectionChanged();
}

std::vector<std::string> PlanDocument::selectedSteps() const
{
    std::vector<std::string> ids;
    for (const Step* step : allSteps(plan().body)) {
        const auto isThisStep = [step](const Place& place) {
            return place.kind == PlaceKind::Step && place.id == step->id;
        };
        if (std::ranges::any_of(selection(), isThisStep))
            ids.push_back(step->id);
    }
    return ids;
}

const Function* PlanDocument::selectedFunction() const
{
    const Place place = currentPlace();
    if (place.kind == PlaceKind::Function)
        return plan().function(place.id);
    const Call* call = place.kind == PlaceKind::Step ? plan().step(place.id)->call() : nullptr;
    return call ? plan().function(call->function) : nullptr;
}

Position PlanDocument::insertionPoint() const
{
    return positionFor(plan(), currentPlace());
}

void PlanDocument::deleteSelection()
{
    const Plan next = removePlaces(plan(), selection());
    const std::vector<std::string> steps = selectedSteps();
    change(tr("Delete"), next,
           steps.empty() ? std::vector<Place>() : successorOf(steps.front(), plan(), next));
}

void PlanDocument::copySelection() const
{
    if (const auto steps = selectedSteps(); !steps.empty())
        QGuiApplication::clipboard()->setText(toQString(copySteps(plan(), steps)));
}

void PlanDocument::paste()
{
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    try {
        change(tr("Paste"), pasteSteps(plan(), text, insertionPoint()));
    } catch (const Error& error) {
        Q_EMIT editRefused(translated(error.message()));
    }
}

void PlanDocument::duplicateSelection()
{
    change(tr("Duplicate"), duplicateSteps(plan(), selectedSteps()));
}

} // namespace assay::ui
