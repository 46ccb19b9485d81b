// What all views share: the open project, the chosen target and plan, and the work under way.
// Every call returns at once, and a signal follows when the answer is in.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/requests.h"
#include "engine/project/project.h"
#include "ui/session/background.h"
#include "ui/session/jobs.h"
#include "ui/session/navigation.h"

#include <QTimer>

namespace assay {
struct ProgramRequest;
}

namespace assay::ui {

class DeviceBook;

struct CurrentPlan {
    PlanId id = 0;
    Plan plan; // as it stands in the editor, saved or not
};

class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(Backends backends);
    ~Session() override;

    const Backends& backends() const { return m_backends; }
    Background& background() { return m_background; }
    Jobs& jobs() { return m_jobs; }
    Navigation& navigation() { return m_navigation; }
    DeviceBook& devices() const { return *m_devices; }
    RunOptions runOptions() const; // in this project, on the device that is chosen

    // Null while none is open. Hand it to background() work, and never call it on the UI thread.
    std::shared_ptr<Project> project() const { return m_project; }
    const Path& projectFolder() const { return m_folder; }

    // `then` is called once it is open and its targets are known.
    void openProject(const Path& folder, OpenMode mode, std::function<void()> then = {});
    void closeProject();

    const std::vector<StoredTarget>& targets() const { return m_targets; }
    const StoredTarget* target() const;                      // null if there is none
    std::shared_ptr<const Api> api() const { return m_api; } // null until the headers are read
    void selectTarget(TargetId id);
    bool isChosen(const Path& folder, TargetId id) const; // still, when a late answer arrives

    // The Plans view sets it on each selection, edit and undo; the Certificate view follows it.
    const std::optional<CurrentPlan>& currentPlan() const { return m_currentPlan; }
    void setCurrentPlan(std::optional<CurrentPlan> plan);

    // Adds the plan and its target to the project, opening one if need be, and asks for it to be
    // shown with Navigation::planRequested.
    void openPlanFile(const Path& file);

    void propose(const TargetRequest& target);
    // A batch on a library, or a program's controls and campaign. None if there is no target.
    std::optional<JobId> run(double budgetSeconds);
    std::optional<JobId> findReach(bool measure); // likewise
    JobId fuzzProgram(const ProgramRequest& request);
    void certify(const std::vector<PlanId>& plans,
                 double campaignSeconds = CertifyRequest().campaignSeconds, bool fresh = false);
    void certifyLike(const std::vector<PlanId>& plans, CertifyRequest pattern);

    JobId startInProject(JobSpec spec); // a job whose targets and plans appear as it stores them

    // Unless `context` is gone by then, or another project is open.
    void whenEnded(JobId job, QObject* context, std::function<void()> then);

Q_SIGNALS:
    void projectChanged();
    void targetsChanged(); // the list, or the flags of one
    void targetChanged();  // another one is chosen, or none
    void apiChanged();
    void currentPlanChanged();

    // These plans or their certificates changed in the project; if empty, any may have, as when
    // the `assay` command wrote to it. A view that writes through project() emits it too.
    void plansChanged(const std::vector<assay::PlanId>& plans);

    // Queue any unsaved edit now, with Background::inOrder: plans are about to be read by a job,
    // or the target, the project or the window is about to go.
    void saveRequested();

private:
    // In order, and `done` only if the same project is still open.
    template <class Work, class Done>
    void withProject(Work work, Done done);

    void adopt(std::shared_ptr<Project> project, const Path& folder);
    void reloadTargets(std::optional<TargetId> wanted, std::function<void()> then = {});
    void choose(std::optional<TargetId> id);
    void reloadApi();
    void pollRevision();
    void addAndShow(const Plan& plan);
    void follow(JobId job, const Progress& progress);

    Backends m_backends;
    std::shared_ptr<Project> m_project;
    Path m_folder;
    std::vector<StoredTarget> m_targets;
    std::optional<TargetId> m_target;
    std::shared_ptr<const Api> m_api;
    std::optional<CurrentPlan> m_currentPlan;
    std::optional<std::int64_t> m_revision;
    std::map<JobId, Path> m_jobProjects;
    QTimer m_poll;
    Navigation m_navigation;
    Background m_background;
    std::unique_ptr<DeviceBook> m_devices;
    Jobs m_jobs;
};

} // namespace assay::ui
