// The open project's patch checks as they were last read, the one that is chosen, and the one that
// runs. Every call returns at once.
#pragma once

#include "engine/patch/patch_request.h"
#include "model/patch/patch_check.h"
#include "ui/session/jobs.h"

#include <variant>

class QWidget;

namespace assay::ui {

class Session;

// Or why it cannot be read.
using KeptCheck = std::variant<std::shared_ptr<const PatchCheck>, Message>;
using KeptChecks = std::map<std::int64_t, KeptCheck, std::greater<>>; // the newest first

class PatchBook : public QObject {
    Q_OBJECT

public:
    PatchBook(Session& session, QWidget* view);

    Session& session() const { return m_session; }
    bool isRead() const { return m_isRead; }
    const KeptChecks& checks() const { return m_checks; }

    std::int64_t chosenId() const { return m_chosen; }
    const KeptCheck* chosen() const; // null if there is none
    void choose(std::int64_t id);

    // Opens the request's project, if that is not the open one.
    void start(const PatchRequest& request);
    std::optional<JobId> job() const { return m_job; } // the latest in this project
    bool isBusy() const;
    const std::optional<PatchRequest>& lastRequest() const { return m_last; } // with no model

    void read();

Q_SIGNALS:
    void changed();
    void jobChanged();

private:
    void follow(JobId job);

    Session& m_session;
    QWidget* m_view;
    KeptChecks m_checks;
    std::int64_t m_chosen = 0;
    bool m_isRead = false;
    std::optional<JobId> m_job;
    std::optional<PatchRequest> m_last;
};

} // namespace assay::ui
