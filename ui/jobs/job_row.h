// One job in the Jobs panel: its stage and progress, and when it fails, all that is known of why.
#pragma once

#include "ui/session/jobs.h"

#include <QWidget>

class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace assay::ui {

class ElidedLabel;
class IconLabel;

QProgressBar* makeProgressBar(const QString& accessibleName);

// With no fraction, the bar shows only that work goes on.
void showProgress(QProgressBar& bar, std::optional<double> fraction);

class JobRow : public QWidget {
    Q_OBJECT

public:
    JobRow(Jobs& jobs, JobId id);

    void showStatus(const JobStatus& status);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showFailure(const Error& error);

    IconLabel* m_icon;
    ElidedLabel* m_stage;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QVBoxLayout* m_column;
};

} // namespace assay::ui
