// The audit that the view shows: what was asked, the results so far, and the jobs that add to them.
#pragma once

#include "engine/audit/bounds/bounds.h"
#include "engine/audit/report/audit_report.h"
#include "ui/session/jobs.h"

#include <QTimer>

namespace assay::ui {

class Session;

class AuditBook : public QObject {
    Q_OBJECT

public:
    AuditBook(Session& session, QObject* parent);

    Session& session() const { return m_session; }
    const AuditReportRequest& request() const { return m_request; }
    const std::vector<ScoredHarness>& files() const { return m_report.files; } // as they came
    const Path& root() const { return m_report.root; }
    const std::optional<BoundsResult>& bounds() const { return m_bounds; }
    bool isRunning() const { return m_audit.has_value(); }
    bool isComplete() const { return m_isComplete; }

    // Each of these audits afresh. The first opens a project if none is open.
    void open(const std::vector<Path>& paths);
    void setLibrary(const TargetRequest& library);
    void setBaseline(const Path& file);
    void audit();

    void certify(const Path& file);
    void exportTo(const AuditOutput& output);
    void saveBaseline(const Path& file);
    void openAsPlan(const ScoredHarness& harness);
    void showCertificate(const CertifyResult& result);

Q_SIGNALS:
    void opened();
    void cleared();
    void filesAdded();
    void fileChanged(int index);
    void stateChanged(); // it started or ended, or its bounds came
    void announced(const QString& news, assay::Severity severity);

private:
    struct Mailbox;

    void forget();
    void collect();
    void conclude(JobId job);
    JobId write(const QString& title, const AuditReportRequest& request, const Path& file);

    Session& m_session;
    AuditReportRequest m_request;
    AuditReport m_report;
    std::optional<BoundsResult> m_bounds;
    bool m_isComplete = false;

    std::shared_ptr<Mailbox> m_mailbox; // of this audit: an earlier one's jobs write to their own
    std::optional<JobId> m_audit;
    std::map<JobId, Path> m_jobs; // all that are ours, each with the baseline that it writes
    QTimer m_collector;
};

} // namespace assay::ui
