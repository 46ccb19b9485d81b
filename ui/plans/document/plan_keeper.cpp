#include "ui/plans/document/plan_keeper.h"

#include "engine/static_gates/static_gates.h"
#include "model/format/plan_file.h"
#include "ui/plans/document/plan_document.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"

namespace assay::ui {
namespace {

GatedPlan gated(const Plan& plan)
{
    return {plan, validate(plan)};
}

// Outside the project, since that is what could not be written. Says what became of the edit.
QString rescue(const Plan& plan, const Error& error)
{
    const QString why = PlanKeeper::tr("%1 is not saved. %2")
                            .arg(toQString(plan.name), translated(error.message()));
    const Path file = dataFolder() / "unsaved" / (planDigest(plan).substr(0, 12) + ".json");
    try {
        writeFile(file, planToJson(plan));
    } catch (const Error&) {
        return why;
    }
    return PlanKeeper::tr("%1 A copy is in %2.").arg(why, shortPath(file));
}

// One piece of work, so that the copy is made even if the project or the window has gone by then.
std::optional<QString> storeOrRescue(Project& project, PlanId id, const Plan& plan)
{
    try {
        project.updatePlan(id, gated(plan));
        return std::nullopt;
    } catch (const std::exception&) {
        return rescue(plan, currentError());
    }
}

} // namespace

PlanKeeper::PlanKeeper(Session& session, PlanDocument& document, QObject* parent)
    : QObject(parent), m_session(session), m_document(document)
{
    connect(&document, &PlanDocument::edited, this, &PlanKeeper::takeEdit);
    connect(&document, &PlanDocument::planChanged, this, &PlanKeeper::publish);
    connect(&session, &Session::plansChanged, this, &PlanKeeper::followProject);
    connect(&session, &Session::apiChanged, this, [this] { m_document.setApi(m_session.api()); });
    connect(&session, &Session::targetChanged, this, [this] {
        m_wanted.reset();
        m_document.close();
    });
    connect(&session, &Session::projectChanged, this, [this] {
        m_wanted.reset();
        m_document.forgetAll();
        m_unsaved.clear();
    });
    connect(&session, &Session::saveRequested, this, [this] {
        Q_EMIT m_document.commitRequested();
        saveAll();
    });
}

void PlanKeeper::open(PlanId id, std::function<void()> then)
{
    m_wanted.reset();
    if (m_document.id() == id) {
        then();
        return;
    }
    m_wanted = id;
    read({id}, [this, id, then = std::move(then)](std::vector<Plan> plans) {
        if (m_wanted == id) {
            m_wanted.reset();
            if (!plans.empty())
                m_document.open(id, std::move(plans.front()));
        }
        if (m_document.id() == id)
            then();
    });
}

void PlanKeeper::read(const std::vector<PlanId>& plans, std::function<void(std::vector<Plan>)> then)
{
    if (!m_session.project())
        return;
    const auto load = [project = m_session.project(), plans, unsaved = m_unsaved] {
        std::vector<Plan> found;
        for (const PlanId id : plans) {
            if (unsaved.contains(id))
                found.push_back(unsaved.at(id));
            else if (auto stored = project->plan(id))
                found.push_back(std::move(stored->plan));
        }
        return found;
    };
    m_session.background().inOrder(this, load, std::move(then));
}

void PlanKeeper::add(std::function<Plan(const std::vector<std::string>& takenNames)> make)
{
    if (!m_session.target())
        return;
    const auto store = [project = m_session.project(), target = m_session.target()->id,
                        make = std::move(make)] {
        std::vector<std::string> names;
        for (Standing& standing : project->standings(target))
            names.push_back(std::move(standing.name));
        return project->addPlans(target, std::array{gated(make(names))}).front().id;
    };
    const auto show = [this, folder = m_session.projectFolder(),
                       target = m_session.target()->id](PlanId id) {
        if (!m_session.isChosen(folder, target))
            return;
        open(id);
        Q_EMIT m_session.plansChanged({id});
    };
    m_session.background().inOrder(this, store, show);
}

void PlanKeeper::remove(const std::vector<PlanId>& plans)
{
    if (std::ranges::count(plans, m_document.id()) > 0)
        m_document.close();
    for (const PlanId id : plans)
        m_unsaved.erase(id);
    if (m_unsaved.empty())
        Q_EMIT allSaved();
    const auto erase = [project = m_session.project(), plans] {
        for (const PlanId id : plans)
            project->removePlan(id);
    };
    m_session.background().inOrder(this, erase,
                                   [this, plans] { Q_EMIT m_session.plansChanged(plans); });
}

void PlanKeeper::whenSaved(const std::vector<PlanId>& plans, std::function<void()> then)
{
    Q_EMIT m_document.commitRequested();
    saveAll();
    const auto proceed = [this, plans, then = std::move(then)] {
        if (std::ranges::none_of(plans, [this](PlanId id) { return m_unsaved.contains(id); }))
            then();
    };
    m_session.background().inOrder(this, [] {}, proceed);
}

void PlanKeeper::saveAll()
{
    for (const auto& [id, plan] : m_unsaved)
        m_waiting.insert(id);
    saveWaiting();
}

// Edits that come faster than the disk are stored together, when the write under way ends.
void PlanKeeper::takeEdit()
{
    if (const auto id = m_document.id()) {
        m_unsaved[*id] = m_document.plan();
        m_waiting.insert(*id);
        if (m_savesUnderWay == 0)
            saveWaiting();
    }
}

void PlanKeeper::saveWaiting()
{
    for (const PlanId id : std::exchange(m_waiting, {})) {
        if (m_unsaved.contains(id))
            save(id);
    }
}

void PlanKeeper::save(PlanId id)
{
    const auto plan = std::make_shared<const Plan>(m_unsaved.at(id));
    const auto store = [project = m_session.project(), id, plan] {
        return storeOrRescue(*project, id, *plan);
    };
    const auto ended = [this, id, plan,
                        folder = m_session.projectFolder()](const std::optional<QString>& failure) {
        if (folder == m_session.projectFolder())
            settle(id, *plan, failure);
        else if (failure) // the Plans view no longer shows that project
            Q_EMIT m_session.background().failed(
                {ErrorKind::CannotRun, verbatim(failure->toStdString())});
        if (--m_savesUnderWay == 0)
            saveWaiting();
    };
    ++m_savesUnderWay;
    m_session.background().inOrder(this, store, ended);
}

void PlanKeeper::settle(PlanId id, const Plan& written, const std::optional<QString>& failure)
{
    if (failure) {
        Q_EMIT saveFailed(*failure);
        return;
    }
    if (m_unsaved.contains(id) && m_unsaved.at(id) == written)
        m_unsaved.erase(id);
    if (m_unsaved.empty())
        Q_EMIT allSaved();
    Q_EMIT m_session.plansChanged({id});
}

// What another program wrote arrives as an edit, so that Undo brings back the version on screen.
void PlanKeeper::followProject(const std::vector<PlanId>& changed)
{
    const auto id = m_document.id();
    if (!id || m_unsaved.contains(*id) || !(changed.empty() || std::ranges::count(changed, *id)))
        return;
    read({*id}, [this, id, shown = m_document.plan()](std::vector<Plan> plans) {
        if (m_document.id() != id || m_document.plan() != shown || m_unsaved.contains(*id))
            return;
        if (plans.empty())
            m_document.close();
        else if (plans.front() != shown && planToJson(plans.front()) != planToJson(shown))
            m_document.change(tr("Reload from the Project"), std::move(plans.front()));
    });
}

void PlanKeeper::publish()
{
    const auto id = m_document.id();
    m_session.setCurrentPlan(id ? std::optional(CurrentPlan{*id, m_document.plan()})
                                : std::nullopt);
}

} // namespace assay::ui
