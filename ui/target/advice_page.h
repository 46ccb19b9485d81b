// What deserves fuzzing time: the target's entry points, or the libraries that a program loads.
#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTreeWidget;

namespace assay::ui {

class EmptyState;

class AdvicePage : public QWidget {
    Q_OBJECT

public:
    explicit AdvicePage(Session& session);

    // Each starts a job, in place of any that is under way.
    void rankEntries();
    void rankLibrariesOf(const Path& program);

private:
    struct Row {
        QString name;
        int score = 0;
        std::vector<Message> reasons;
        QString function; // its key, for an entry point
    };
    using Rows = std::vector<Row>;

    void start(const QString& title, std::vector<std::string> command,
               std::function<Rows(const Job&)> rank);
    void takeAnswer(JobId job);
    void showRows();
    void showReasons();
    void invite();
    void say(const QString& headline, const QString& detail);

    Session& m_session;
    QLabel* m_title;
    QPushButton* m_entries;
    QStackedWidget* m_pages;
    EmptyState* m_absence;
    QTreeWidget* m_list;
    QLabel* m_reasons;
    std::optional<JobId> m_job;
    std::shared_ptr<Rows> m_rows; // the job's until it ends
};

} // namespace assay::ui
