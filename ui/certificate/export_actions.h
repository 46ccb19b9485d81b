// The Export menu: one action a format, each of which asks where to write and starts a job.
#pragma once

#include "engine/export/export.h"
#include "ui/session/jobs.h"

#include <QAction>

namespace assay::ui {

class Actions;
class Session;

class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(Session& session, Actions& actions, QWidget* parent);

    const QList<QAction*>& all() const { return m_actions; }

    // An empty path disables them. `name` starts the names that are suggested.
    void setCertificate(const Path& file, const std::string& name);

Q_SIGNALS:
    void exported(const QString& account, bool hasWarnings);

private:
    void ask(std::optional<ExportFormat> format, const QString& ending); // none: PDF
    void start(std::optional<ExportFormat> format, const Path& source, const Path& output);

    Session& m_session;
    QWidget* m_parent;
    QList<QAction*> m_actions;
    Path m_file;
    std::string m_name;
    std::map<JobId, std::shared_ptr<const ExportResult>> m_results; // of the jobs under way
};

} // namespace assay::ui
