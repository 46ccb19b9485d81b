// What the window shows while no project is open: the ways to start, and the recent projects.
#pragma once

#include <QWidget>

class QStackedWidget;
class QTreeWidget;

namespace assay::ui {

class Opener;

class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(Opener& opener);

Q_SIGNALS:
    void auditRequested();
    void patchRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeStarts();
    QLayout* makeRecent();
    void listRecent();

    Opener& m_opener;
    QTreeWidget* m_recent;
    QStackedWidget* m_recentPages;
};

} // namespace assay::ui
