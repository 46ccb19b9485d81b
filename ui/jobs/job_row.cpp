#include "ui/jobs/job_row.h"

#include "model/file/shell_words.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/sheet.h"

#include <QPainter>
#include <QProgressBar>

namespace assay::ui {
namespace {

constexpr int progressSteps = 1000;
constexpr int progressWidth = 140;
constexpr int titleWidth = 260;
constexpr int mostOutputLines = 12;

Look lookOf(JobState state)
{
    switch (state) {
    case JobState::Running:
        return {"run", Colour::Accent, JobRow::tr("Running")};
    case JobState::Cancelling:
    case JobState::Cancelled:
        return {"stop", Colour::Muted, JobRow::tr("Cancelled")};
    case JobState::Finished:
        return {ui::lookOf(Outcome::Pass).shape, Colour::Muted, JobRow::tr("Finished")};
    case JobState::Failed:
        return ui::lookOf(Outcome::Fail);
    }
    Q_UNREACHABLE();
}

QString textOf(const Transcript& transcript)
{
    const QString output = toQString(transcript.output);
    if (transcript.command.empty())
        return output;
    return "$ " + toQString(shellLine(transcript.command)) + '\n' + output;
}

} // namespace

QProgressBar* makeProgressBar(const QString& accessibleName)
{
    auto* bar = new QProgressBar;
    bar->setAccessibleName(accessibleName);
    bar->setTextVisible(false);
    bar->setFixedWidth(progressWidth);
    return bar;
}

void showProgress(QProgressBar& bar, std::optional<double> fraction)
{
    bar.setMaximum(fraction ? progressSteps : 0);
    bar.setValue(qRound(fraction.value_or(0) * progressSteps));
}

JobRow::JobRow(Jobs& jobs, JobId id)
    : m_icon(new IconLabel),
      m_stage(new ElidedLabel),
      m_progress(makeProgressBar(tr("Progress"))),
      m_cancel(makeLink(tr("Cancel"), [&jobs, id] { jobs.cancel(id); })),
      m_column(makeColumn({}, 0, spacing::tight))
{
    const JobStatus& status = jobs.status(id);
    setAccessibleName(status.title);
    m_cancel->setAccessibleName(tr("Cancel job"));
    auto* title = new ElidedLabel(Colour::Text);
    title->setLine(status.title);
    title->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    title->setFixedWidth(titleWidth);

    QHBoxLayout* row = makeRow({m_icon, title, m_stage, m_progress, m_cancel});
    row->setStretchFactor(m_stage, 1);
    if (!status.command.isEmpty()) {
        QPushButton* copy = makeCopyButton(tr("Copy as command"), status.command);
        copy->setToolTip(plainTooltip(status.command));
        row->addWidget(copy);
    }
    m_column->setContentsMargins(spacing::normal + spacing::tight, spacing::tight, spacing::normal,
                                 spacing::tight + 1);
    m_column->addLayout(row);
    setLayout(m_column);
    showStatus(status);
}

void JobRow::showStatus(const JobStatus& status)
{
    const Look look = lookOf(status.state);
    m_icon->setIcon(look.icon());
    setAccessibleDescription(look.label);
    m_stage->setLine(status.error ? look.label : status.stage);
    showProgress(*m_progress, status.fraction);
    m_progress->setVisible(status.active());
    m_cancel->setVisible(status.active());
    m_cancel->setEnabled(status.state == JobState::Running);
    if (status.error)
        showFailure(*status.error);
}

void JobRow::showFailure(const Error& error)
{
    const QString message = translated(error.message());
    const QString transcript = textOf(error.transcript());
    QHBoxLayout* row = makeRow({});
    row->addWidget(makeParagraph(message), 1);
    row->addWidget(makeCopyButton(tr("Copy failure"), message + '\n' + transcript), 0,
                   Qt::AlignTop);
    QVBoxLayout* details = makeColumn({}, 0, spacing::tight);
    details->setContentsMargins(spacing::icon + spacing::normal, 0, 0, spacing::tight);
    details->addLayout(row);
    if (!transcript.isEmpty())
        details->addWidget(makeCodeBox(transcript, tr("Command and output"), mostOutputLines));
    m_column->addLayout(details);
}

void JobRow::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(0, height() - 1, width(), 1, colour(Colour::Border));
}

} // namespace assay::ui
