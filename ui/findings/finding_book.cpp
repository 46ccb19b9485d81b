#include "ui/findings/finding_book.h"

#include "ui/session/session.h"
#include "ui/theme/wording.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <utility>

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pollInterval{500};

std::optional<FalsePositiveCount> readFalsePositives(const Path& project)
{
    QFile file(pathText(project / "fprate.json"));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QJsonObject measured = QJsonDocument::fromJson(file.readAll()).object();
    if (!measured.contains("escaped"))
        return std::nullopt;
    return FalsePositiveCount{measured["target"].toString(), measured["broken"].toInt(),
                              measured["intercepted"].toInt(), measured["crashed"].toInt(),
                              measured["escaped"].toInt()};
}

int heightOf(const Finding& finding)
{
    return finding.judgement ? finding.judgement->rung : -1;
}

} // namespace

// Used only by the background's in-order thread.
class FindingBook::Connection {
public:
    Connection(const Backends& backends, Path folder)
        : m_open(backends.openFindings), m_folder(std::move(folder))
    {
    }

    FindingStore& store()
    {
        if (!m_store)
            m_store = m_open(m_folder, OpenMode::Existing);
        return *m_store;
    }

    // The same pointer for as long as the records are the same.
    Records read(bool evenIfUnchanged)
    {
        const std::int64_t revision = store().revision();
        if (m_revision == revision && !evenIfUnchanged)
            return m_records;
        FindingRecords records{m_store->findings(), m_store->audit(), m_store->ignoredFrames()};
        if (const auto known = m_store->knownBugs())
            records.knownBugs = known->size();
        records.falsePositives = readFalsePositives(m_folder);
        if (!m_records || *m_records != records)
            m_records = std::make_shared<const FindingRecords>(std::move(records));
        m_revision = revision;
        return m_records;
    }

private:
    decltype(Backends::openFindings) m_open;
    Path m_folder;
    std::shared_ptr<FindingStore> m_store;
    std::optional<std::int64_t> m_revision;
    Records m_records;
};

FindingBook::FindingBook(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    m_poll.setSingleShot(true);
    m_poll.setInterval(pollInterval);
    connect(&m_poll, &QTimer::timeout, this, [this] { read(false); });
    connect(&session, &Session::projectChanged, this, &FindingBook::followProject);
    connect(&session.jobs(), &Jobs::ended, this, &FindingBook::endJob);
}

const FindingRecords& FindingBook::records() const
{
    static const FindingRecords none;
    return m_records ? *m_records : none;
}

const Finding* FindingBook::finding(FindingId id) const
{
    const std::vector<Finding>& all = records().findings;
    const auto found = std::ranges::lower_bound(all, id, {}, &Finding::id);
    return found != all.end() && found->id == id ? &*found : nullptr;
}

const Finding* FindingBook::current() const
{
    return m_chosen.empty() ? nullptr : finding(m_chosen.front());
}

void FindingBook::choose(std::vector<FindingId> ids)
{
    if (ids == m_chosen)
        return;
    m_chosen = std::move(ids);
    Q_EMIT choiceChanged();
}

void FindingBook::setWatching(bool watching)
{
    m_watching = watching;
    if (watching)
        read(true);
}

void FindingBook::followProject()
{
    // The last owner closes the database, which waits for the disk.
    m_session.background().inOrder(
        this, [old = std::exchange(m_connection, nullptr)]() mutable { old.reset(); }, [] {});
    if (m_session.project())
        m_connection =
            std::make_shared<Connection>(m_session.backends(), m_session.projectFolder());
    m_jobs.clear();
    take(nullptr);
    setWatching(m_watching);
}

void FindingBook::read(bool evenIfUnchanged)
{
    if (!m_connection)
        return;
    m_session.background().inOrder(
        this,
        [connection = m_connection, evenIfUnchanged] { return connection->read(evenIfUnchanged); },
        [this, asked = std::weak_ptr(m_connection)](Records records) {
            if (!m_connection || asked.lock() != m_connection)
                return;
            if (m_watching)
                m_poll.start();
            if (records != m_records)
                take(std::move(records));
        });
}

void FindingBook::take(Records records)
{
    m_records = std::move(records);
    std::erase_if(m_chosen, [this](FindingId id) { return finding(id) == nullptr; });
    const std::vector<Finding>& all = this->records().findings;
    if (m_chosen.empty() && !all.empty())
        m_chosen = {std::ranges::max_element(all, {}, heightOf)->id};
    Q_EMIT changed();
    Q_EMIT choiceChanged();
}

void FindingBook::change(Change work, std::function<void()> done, OnError onError)
{
    if (!m_connection)
        return;
    m_session.background().inOrder(
        this, [connection = m_connection, work = std::move(work)] { work(connection->store()); },
        [done = std::move(done)] {
            if (done)
                done();
        },
        std::move(onError));
    read(true);
}

void FindingBook::start(JobSpec spec)
{
    m_jobs.push_back(m_session.jobs().start(std::move(spec)));
}

void FindingBook::endJob(JobId id)
{
    if (std::erase(m_jobs, id) == 0)
        return;
    read(true);
    const JobStatus& status = m_session.jobs().status(id);
    if (status.state == JobState::Finished)
        Q_EMIT announced(status.stage);
}

} // namespace assay::ui
