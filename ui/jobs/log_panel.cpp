#include "ui/jobs/log_panel.h"

#include "model/match.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QTime>

namespace assay::ui {

LogPanel::LogPanel(Session& session)
{
    constexpr int mostLines = 5000;
    setWindowTitle(tr("Log"));
    setAccessibleName(windowTitle());
    setPlaceholderText(tr("What jobs report as they run appears here."));
    setReadOnly(true);
    setTabChangesFocus(true);
    setMaximumBlockCount(mostLines);
    setFont(monospaceFont());
    document()->setDocumentMargin(spacing::normal);

    Jobs& jobs = session.jobs();
    connect(&jobs, &Jobs::started, this, [this, &jobs](JobId id) { log(jobs.status(id).title); });
    connect(&jobs, &Jobs::ended, this, [this, &jobs](JobId id) {
        log(tr("%1: %2").arg(jobs.status(id).title, jobs.status(id).stage));
    });
    connect(&jobs, &Jobs::progressed, this,
            [this](JobId, const Progress& progress) { logProgress(progress); });
    connect(&session.background(), &Background::failed, this,
            [this](const Error& error) { log(translated(error.message())); });
}

void LogPanel::logProgress(const Progress& progress)
{
    match(
        progress, [this](const progress::Stage& stage) { log("  " + translated(stage.doing)); },
        [this](const progress::Note& note) { log("  " + translated(note.text)); },
        [](const auto&) {});
}

void LogPanel::log(const QString& line)
{
    // A stage is reported again each time its fraction grows.
    if (std::exchange(m_lastLine, line) != line)
        appendPlainText(QTime::currentTime().toString(Qt::ISODate) + "  " + line);
}

} // namespace assay::ui
