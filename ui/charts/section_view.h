// A section of a study: its conclusions, its charts and its tables. Its widgets are kept from one
// section to the next, so a live one neither flickers nor loses its place.
#pragma once

#include "engine/comparison/study.h"

#include <QWidget>

class QGridLayout;
class QVBoxLayout;

namespace assay::ui {

class ChartCard;
class Session;
class TableCard;

class SectionView : public QWidget {
    Q_OBJECT

public:
    explicit SectionView(Session& session);

    void present(const StudySection& section);

Q_SIGNALS:
    void findingPicked(std::int64_t finding);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showConclusions(const std::vector<doc::Phrase>& conclusions);
    void arrangeCharts();

    Session& m_session;
    QVBoxLayout* m_column;
    QWidget* m_conclusions = nullptr;
    QStringList m_said;
    QGridLayout* m_grid;
    std::vector<ChartCard*> m_charts;
    std::vector<TableCard*> m_tables;
    std::vector<bool> m_wide; // by chart: it has a row of its own
};

} // namespace assay::ui
