// The ranking's dock, which can lend its panel the whole view. The other docks are then covered and
// not closed, so that the layout that is remembered stays the user's.
#pragma once

#include <QDockWidget>

class QMainWindow;

namespace assay::ui {

class RankingDock : public QDockWidget {
    Q_OBJECT

public:
    RankingDock(QWidget* panel, QMainWindow& view);

    QAction* fullAction() const { return m_full; }
    void setFull(bool full);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void movePanel(bool full);

    QWidget* m_panel;
    QMainWindow& m_view;
    QWidget* m_cover;
    QAction* m_full;
};

} // namespace assay::ui
