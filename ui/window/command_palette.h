// Ctrl+K: one field that finds any action, plan or function. It floats over the window.
#pragma once

#include "ui/session/session.h"
#include "ui/window/actions.h"
#include "ui/window/palette_search.h"

#include <QFrame>

class QLineEdit;
class QTreeWidget;

namespace assay::ui {

class CommandPalette : public QFrame {
    Q_OBJECT

public:
    CommandPalette(Session& session, Actions& actions, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open();
    void dismiss();
    void gatherActions();
    void gatherFunctions();
    void gatherPlans();
    void showMatches();
    void chooseCurrent();
    bool takeKey(QKeyEvent& event);

    Session& m_session;
    Actions& m_actions;
    QLineEdit* m_field;
    QTreeWidget* m_list;
    QPointer<QWidget> m_focusBefore;
    std::vector<PaletteEntry> m_entries;
    std::vector<PaletteEntry> m_matches;
    int m_openings = 0;
};

} // namespace assay::ui
