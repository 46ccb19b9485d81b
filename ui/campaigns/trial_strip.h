// A campaign's progress as one bar a trial, filled as far as it has run, in its state's colour.
#pragma once

#include "engine/campaign/campaigns.h"

#include <QWidget>

namespace assay::ui {

// "4 finished, 1 running, 1 failed"
QString tallyText(const std::vector<CampaignTrial>& trials);
QString trialName(const CampaignTrial& trial);

class TrialStrip : public QWidget {
    Q_OBJECT

public:
    TrialStrip();

    void present(const CampaignStatus& status);

Q_SIGNALS:
    void picked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF areaOf(std::size_t trial) const;

    std::vector<CampaignTrial> m_trials;
    double m_seconds = 0;
};

} // namespace assay::ui
