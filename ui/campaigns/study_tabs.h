// The chosen campaign's study, a tab a topic. Only the tab that is shown is drawn.
#pragma once

#include "engine/comparison/study.h"

#include <QWidget>

class QComboBox;
class QTabBar;

namespace assay::ui {

class Actions;
class CampaignBook;
class SectionView;
class Sheet;
class Totals;
class TriedRules;

class StudyTabs : public QWidget {
    Q_OBJECT

public:
    StudyTabs(CampaignBook& book, const Actions& actions);

    void showTopic(StudyTopic topic);

Q_SIGNALS:
    void findingPicked(std::int64_t finding);

private:
    std::optional<StudyTopic> topic() const; // none: the overview
    QWidget* makeChoices(const Actions& actions);
    void followTab();
    void takeReading();
    void present();
    void showNotes();

    CampaignBook& m_book;
    QTabBar* m_tabs;
    QComboBox* m_target;
    QComboBox* m_yardstick;
    QWidget* m_targetChoice = nullptr;
    QWidget* m_yardstickChoice = nullptr;
    QWidget* m_csvButtons = nullptr;
    Totals* m_totals;
    TriedRules* m_rules;
    SectionView* m_section;
    QWidget* m_notes;
    QStringList m_noted;
    Sheet* m_sheet;
    std::string m_shownCampaign;
};

} // namespace assay::ui
