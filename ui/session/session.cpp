#include "ui/session/session.h"

#include "engine/program/programs.h"
#include "engine/project/import_plan.h"
#include "model/format/plan_file.h"
#include "model/match.h"
#include "ui/devices/device_book.h"
#include "ui/session/job_specs.h"
#include "ui/session/places.h"
#include "ui/session/recent_projects.h"
#include "ui/theme/wording.h"

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pollInterval{500};
constexpr std::chrono::milliseconds longestRest{10'000};

bool isSameTarget(const StoredTarget& left, const StoredTarget& right)
{
    return left.id == right.id && left.request == right.request && left.target == right.target;
}

std::vector<CertifyRequest> certifyRequests(Project& project, const std::vector<PlanId>& plans,
                                            const CertifyRequest& pattern)
{
    std::vector<CertifyRequest> requests;
    for (const PlanId id : plans) {
        if (const auto stored = project.plan(id)) {
            CertifyRequest& request = requests.emplace_back(pattern);
            request.plan = stored->plan;
            request.planFile = stored->file;
            request.planId = id;
        }
    }
    return requests;
}

} // namespace

Session::Session(Backends backends)
    : m_backends(std::move(backends)),
      m_devices(std::make_unique<DeviceBook>(m_backends, m_background))
{
    m_poll.setSingleShot(true);
    connect(&m_poll, &QTimer::timeout, this, &Session::pollRevision);
    connect(&m_jobs, &Jobs::progressed, this, &Session::follow);
    connect(&m_jobs, &Jobs::ended, this, [this](JobId job) {
        if (m_jobProjects.erase(job) > 0)
            Q_EMIT plansChanged({});
    });
}

Session::~Session() = default;

RunOptions Session::runOptions() const
{
    return {.project = m_folder, .device = m_devices->chosen()};
}

void Session::openProject(const Path& folder, OpenMode mode, std::function<void()> then)
{
    const Path absolute = absolutePath(folder);
    if (m_project && absolute == m_folder)
        return reloadTargets({}, std::move(then));
    m_background.inOrder(
        this,
        [open = m_backends.openProject, absolute, mode] {
            auto project = open(absolute, mode);
            rememberProject(absolute);
            return project;
        },
        [this, absolute, then = std::move(then)](std::shared_ptr<Project> project) {
            adopt(std::move(project), absolute);
            pollRevision();
            reloadTargets({}, then);
        });
}

void Session::closeProject()
{
    m_jobs.cancelAll(); // the welcome page would hide them
    adopt(nullptr, {});
}

void Session::adopt(std::shared_ptr<Project> project, const Path& folder)
{
    choose(std::nullopt);
    // The last owner closes the database, which waits for the disk.
    m_background.inOrder(this, [old = std::move(m_project)]() mutable { old.reset(); }, [] {});
    m_project = std::move(project);
    m_folder = folder;
    m_targets.clear();
    m_revision.reset();
    Q_EMIT projectChanged();
    Q_EMIT targetsChanged();
}

template <class Work, class Done>
void Session::withProject(Work work, Done done)
{
    if (!m_project)
        return;
    m_background.inOrder(
        this, [project = m_project, work = std::move(work)] { return work(*project); },
        [this, folder = m_folder, done = std::move(done)](auto value) {
            if (folder == m_folder)
                done(std::move(value));
        });
}

const StoredTarget* Session::target() const
{
    const auto found = std::ranges::find(m_targets, m_target, &StoredTarget::id);
    return found == m_targets.end() ? nullptr : &*found;
}

void Session::selectTarget(TargetId id)
{
    choose(id);
    reloadApi();
}

bool Session::isChosen(const Path& folder, TargetId id) const
{
    return folder == m_folder && id == m_target;
}

void Session::choose(std::optional<TargetId> id)
{
    if (id == m_target)
        return;
    Q_EMIT saveRequested();
    m_target = id;
    m_api.reset();
    setCurrentPlan(std::nullopt);
    Q_EMIT targetChanged();
    Q_EMIT apiChanged();
}

void Session::reloadTargets(std::optional<TargetId> wanted, std::function<void()> then)
{
    withProject([](Project& project) { return project.targets(); },
                [this, wanted, then = std::move(then)](std::vector<StoredTarget> targets) {
                    const bool same = std::ranges::equal(targets, m_targets, isSameTarget);
                    if (!same) {
                        m_targets = std::move(targets);
                        Q_EMIT targetsChanged();
                    }
                    if (!m_targets.empty())
                        selectTarget(wanted.value_or(target() ? *m_target : m_targets.back().id));
                    if (then)
                        then();
                });
}

void Session::reloadApi()
{
    const auto read = [id = m_target, known = m_api](Project& project) {
        auto api = project.api(*id);
        if (!api || (known && *known == *api))
            return known;
        return std::make_shared<const Api>(std::move(*api));
    };
    withProject(read, [this, id = m_target](std::shared_ptr<const Api> api) {
        if (id != m_target || !api || api == m_api)
            return;
        m_api = std::move(api);
        Q_EMIT apiChanged();
    });
}

void Session::pollRevision()
{
    withProject([](Project& project) { return project.revision(); },
                [this](std::int64_t revision) {
                    // A job says what it stores, so catching up can wait until it has ended.
                    const bool waits =
                        m_revision == revision || (m_revision && m_jobs.activeCount() > 0);
                    if (waits || !std::exchange(m_revision, revision))
                        return m_poll.start(pollInterval);
                    // A campaign writes all the time, so a slow catching up earns a longer rest.
                    m_poll.start(longestRest);
                    const auto rest = [this, began = std::chrono::steady_clock::now()] {
                        const auto took = std::chrono::ceil<std::chrono::milliseconds>(
                            std::chrono::steady_clock::now() - began);
                        m_poll.start(std::clamp(4 * took, pollInterval, longestRest));
                    };
                    reloadTargets({}, [this, rest] {
                        Q_EMIT plansChanged({});
                        m_background.inOrder(this, [] {}, rest);
                    });
                });
}

void Session::setCurrentPlan(std::optional<CurrentPlan> plan)
{
    m_currentPlan = std::move(plan);
    Q_EMIT currentPlanChanged();
}

void Session::openPlanFile(const Path& file)
{
    const auto read = [file, open = m_folder] {
        Plan plan = readPlanFile(file);
        const Path fallback = defaultProjectFolder(toQString(plan.target.name));
        Path folder = open.empty() ? projectAround(file).value_or(fallback) : open;
        return std::pair(std::move(plan), std::move(folder));
    };
    m_background.inOrder(this, read, [this](const std::pair<Plan, Path>& found) {
        openProject(found.second, OpenMode::CreateIfMissing,
                    [this, plan = found.first] { addAndShow(plan); });
    });
}

void Session::addAndShow(const Plan& plan)
{
    withProject([plan](Project& project) { return importPlan(project, plan); },
                [this](const StoredPlan& stored) {
                    reloadTargets(stored.target, [this, id = stored.id] {
                        Q_EMIT plansChanged({id});
                        Q_EMIT m_navigation.planRequested(id);
                    });
                });
}

void Session::propose(const TargetRequest& target)
{
    if (m_project)
        startInProject(proposeJob({target, {m_folder}}, m_backends));
}

std::optional<JobId> Session::run(double budgetSeconds)
{
    if (!target())
        return std::nullopt;
    if (target()->target.program)
        return fuzzProgram({target()->request, runOptions(), budgetSeconds});
    Q_EMIT saveRequested();
    return startInProject(batchJob({{target()->request, runOptions()}, budgetSeconds}, m_backends));
}

JobId Session::fuzzProgram(const ProgramRequest& request)
{
    Q_EMIT saveRequested();
    const auto onThisThread = [this](auto show) {
        return [this, show, folder = m_folder](std::int64_t id) {
            QMetaObject::invokeMethod(this, [=, this] {
                if (folder == m_folder)
                    show(id);
            });
        };
    };
    const auto showCampaign = [this](CampaignId id) { Q_EMIT m_navigation.campaignRequested(id); };
    const auto showCertificate = [this](PlanId id) {
        Q_EMIT m_navigation.planRequested(id);
        Q_EMIT m_navigation.certificateRequested();
    };
    return startInProject(programJob(request, m_backends,
                                     {onThisThread(showCampaign), onThisThread(showCertificate)}));
}

std::optional<JobId> Session::findReach(bool measure)
{
    if (!target())
        return std::nullopt;
    Q_EMIT saveRequested();
    return startInProject(reachJob({target()->request, {m_folder}, measure}, m_backends));
}

void Session::certify(const std::vector<PlanId>& plans, double campaignSeconds, bool fresh)
{
    certifyLike(plans,
                {.options = runOptions(), .campaignSeconds = campaignSeconds, .fresh = fresh});
}

void Session::certifyLike(const std::vector<PlanId>& plans, CertifyRequest pattern)
{
    pattern.options.project = m_folder;
    Q_EMIT saveRequested();
    withProject([=](Project& project) { return certifyRequests(project, plans, pattern); },
                [this](const std::vector<CertifyRequest>& requests) {
                    if (!requests.empty())
                        startInProject(certifyJob(requests, m_backends));
                });
}

JobId Session::startInProject(JobSpec spec)
{
    const JobId id = m_jobs.start(std::move(spec));
    m_jobProjects[id] = m_folder;
    return id;
}

void Session::whenEnded(JobId job, QObject* context, std::function<void()> then)
{
    auto* listener = new QObject(context);
    connect(&m_jobs, &Jobs::ended, listener,
            [this, job, listener, folder = m_folder, then = std::move(then)](JobId ended) {
                if (ended != job)
                    return;
                listener->deleteLater();
                if (folder == m_folder)
                    then();
            });
}

void Session::follow(JobId job, const Progress& progress)
{
    const auto folder = m_jobProjects.find(job);
    if (folder == m_jobProjects.end() || folder->second != m_folder)
        return;
    match(
        progress, [this](const progress::TargetStored& stored) { reloadTargets(stored.target); },
        [this](const progress::PlansStored& stored) { Q_EMIT plansChanged(stored.plans); },
        [](const auto&) {});
}

} // namespace assay::ui
