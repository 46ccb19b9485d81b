// The open project's findings as they were last read, and which of them are chosen. It follows
// what jobs and the `assay` command write, and every call returns at once.
#pragma once

#include "engine/triage/finding_store.h"
#include "ui/session/background.h"
#include "ui/session/jobs.h"

#include <QTimer>

namespace assay::ui {

class Session;

// Of the latest measurement in this project.
struct FalsePositiveCount {
    QString target;
    int broken = 0;
    int intercepted = 0;
    int crashed = 0;
    int escaped = 0;

    bool operator==(const FalsePositiveCount&) const = default;
};

struct FindingRecords {
    std::vector<Finding> findings; // by id
    FindingGateResults audit;
    IgnoredFrames ignored;
    std::optional<std::size_t> knownBugs; // none until a list is imported
    std::optional<FalsePositiveCount> falsePositives;

    bool operator==(const FindingRecords&) const = default;
};

class FindingBook : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(FindingStore&)>;

    FindingBook(Session& session, QObject* parent);

    Session& session() const { return m_session; }
    bool isRead() const { return m_records != nullptr; }
    const FindingRecords& records() const;
    const Finding* finding(FindingId id) const; // null if there is none

    const std::vector<FindingId>& chosen() const { return m_chosen; }
    const Finding* current() const; // the first that is chosen; null if none is
    void choose(std::vector<FindingId> ids);

    void setWatching(bool watching);

    // `work` runs off the UI thread. An error with no `onError` is shown by the window.
    void change(Change work, std::function<void()> done = {}, OnError onError = {});

    // A job that may change the findings, and whose last words are worth showing.
    void start(JobSpec spec);

Q_SIGNALS:
    void changed();
    void choiceChanged();
    void announced(const QString& news);

private:
    class Connection;
    using Records = std::shared_ptr<const FindingRecords>;

    void followProject();
    void read(bool evenIfUnchanged);
    void take(Records records);
    void endJob(JobId id);

    Session& m_session;
    std::shared_ptr<Connection> m_connection; // null while no project is open
    Records m_records;
    std::vector<FindingId> m_chosen;
    std::vector<JobId> m_jobs;
    bool m_watching = false;
    QTimer m_poll;
};

} // namespace assay::ui
