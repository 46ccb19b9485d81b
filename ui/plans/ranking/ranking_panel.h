// The plans of the chosen target, ranked, and kept up to date as jobs and edits change them.
#pragma once

#include "ui/plans/document/latest_answer.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace assay {
struct Ranking;
}

namespace assay::ui {

class Banner;
class FilterField;
class RankingModel;
class RankingTable;
class Session;

class RankingPanel : public QWidget {
    Q_OBJECT

public:
    explicit RankingPanel(Session& session, QWidget* parent = nullptr);

    RankingTable& table() const { return *m_table; }
    const RankingModel& model() const { return *m_model; }
    void addTool(QAction* action); // beside the filter

    QSize minimumSizeHint() const override { return {252, 160}; }

Q_SIGNALS:
    void loaded();

private:
    void reload();
    void showRanking(Ranking ranking);
    void showCount();

    Session& m_session;
    RankingModel* m_model;
    RankingTable* m_table;
    FilterField* m_filter;
    QHBoxLayout* m_tools;
    Banner* m_unranked;
    QLabel* m_count;
    LatestAnswer m_loading;
};

} // namespace assay::ui
