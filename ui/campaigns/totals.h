// A campaign's totals in large figures, each of which leads to the tab that explains it.
#pragma once

#include "engine/comparison/study.h"

#include <QWidget>

namespace assay::ui {

class TotalTile;

class Totals : public QWidget {
    Q_OBJECT

public:
    Totals();

    void present(const CampaignStatus& status);

Q_SIGNALS:
    void topicPicked(assay::StudyTopic topic);

private:
    TotalTile* addTile(const QString& caption, StudyTopic topic);

    TotalTile* m_trials = nullptr;
    TotalTile* m_time = nullptr;
    TotalTile* m_executions = nullptr;
    TotalTile* m_bugs = nullptr;
};

} // namespace assay::ui
