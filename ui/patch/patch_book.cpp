#include "ui/patch/patch_book.h"

#include "engine/patch/check_patch.h"
#include "engine/patch/stored_checks.h"
#include "ui/model_producer/consent.h"
#include "ui/patch/patch_words.h"
#include "ui/session/session.h"

#include <QWidget>

namespace assay::ui {
namespace {

KeptCheck readCheck(const Path& project, std::int64_t id)
{
    try {
        return std::make_shared<const PatchCheck>(loadPatchCheck(project, id));
    } catch (const Error& failure) {
        return failure.message();
    }
}

// A finished check never changes, so only the new ones are read.
KeptChecks readChecks(const Path& project, const KeptChecks& known)
{
    KeptChecks checks;
    for (const std::int64_t id : patchChecksIn(project))
        checks.emplace(id, known.contains(id) ? known.at(id) : readCheck(project, id));
    return checks;
}

JobSpec patchJob(const PatchRequest& request, const Backends& backends)
{
    return {PatchWords::tr("Check %1").arg(patchName(request.patch)),
            {commandFor(request)},
            [request, backends](const Job& job) {
                return headlineOf(checkPatch(request, backends, job).verdict);
            }};
}

} // namespace

PatchBook::PatchBook(Session& session, QWidget* view)
    : QObject(view), m_session(session), m_view(view)
{
    connect(&session, &Session::projectChanged, this, [this] {
        m_checks.clear();
        m_isRead = false;
        m_job.reset();
        m_last.reset();
        Q_EMIT changed();
        Q_EMIT jobChanged();
        read();
    });
    connect(&session, &Session::plansChanged, this, [this] {
        if (m_view->isVisible())
            read();
    });
}

const KeptCheck* PatchBook::chosen() const
{
    const auto found = m_checks.find(m_chosen);
    return found == m_checks.end() ? nullptr : &found->second;
}

void PatchBook::choose(std::int64_t id)
{
    if (std::exchange(m_chosen, id) != id)
        Q_EMIT changed();
}

bool PatchBook::isBusy() const
{
    return m_job && m_session.jobs().status(*m_job).active();
}

void PatchBook::read()
{
    if (!m_session.project())
        return;
    const Path folder = m_session.projectFolder();
    m_session.background().inOrder(
        this, [folder, known = m_checks] { return readChecks(folder, known); },
        [this, folder](KeptChecks checks) {
            if (folder != m_session.projectFolder())
                return;
            const bool hasNews = !checks.empty() && !m_checks.contains(checks.begin()->first);
            m_checks = std::move(checks);
            m_isRead = true;
            if (!m_checks.empty() && (hasNews || !chosen()))
                m_chosen = m_checks.begin()->first;
            Q_EMIT changed();
        });
}

void PatchBook::start(const PatchRequest& request)
{
    m_session.openProject(request.options.project, OpenMode::CreateIfMissing, [this, request] {
        PatchRequest plain = request;
        plain.model.reset();
        m_last = plain;
        if (!request.model)
            return follow(m_session.startInProject(patchJob(plain, m_session.backends())));
        const auto jobFor = [plain, backends = m_session.backends()](const ModelSettings& model) {
            PatchRequest assisted = plain;
            assisted.model = model;
            return patchJob(assisted, backends);
        };
        startWithConsent(m_session, m_view, *request.model, jobFor,
                         [this](JobId job) { follow(job); });
    });
}

void PatchBook::follow(JobId job)
{
    m_job = job;
    Q_EMIT jobChanged();
    m_session.whenEnded(job, this, [this] {
        Q_EMIT jobChanged();
        read();
    });
}

} // namespace assay::ui
