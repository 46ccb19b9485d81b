// Every way into a project: dialogs, dropped files, the command line and the example.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"
#include "ui/target/target_dialog.h"

#include <QWidget>

#include <functional>

namespace assay::ui {

class Session;

// Writes the example library into a folder, and describes it.
using UnpackExample = std::function<TargetRequest(const Path& folder)>;

class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Session& session, UnpackExample unpackExample, QWidget* window);

    void askForTarget();
    void askForProject();
    void askForPlan();

    // A project folder or a plan file opens. Headers, sources and their folders start a new target.
    void open(const std::vector<Path>& paths);
    void openProject(const Path& folder);
    void openExample();

private:
    void askToEditTarget();
    bool isUnstoredAnEdit() const;
    void showTargetDialog(TargetDialog::Purpose purpose, const TargetRequest& request);
    void proposeIn(const Path& project, const TargetRequest& request);

    Session& m_session;
    UnpackExample m_unpackExample;
    QWidget* m_window;
    std::optional<TargetRequest> m_unstored; // kept, so that a failure costs no retyping
};

} // namespace assay::ui
