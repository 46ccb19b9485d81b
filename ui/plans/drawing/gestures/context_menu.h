// The menu of whatever was clicked on a canvas: its fixes first, then what can be done with it.
#pragma once

#include "ui/plans/drawing/canvas.h"

class QMenu;

namespace assay::ui {

class ContextMenu : public QObject {
    Q_OBJECT

public:
    explicit ContextMenu(Canvas& canvas); // which owns it

    void setSharedActions(const QList<QAction*>& actions) { m_sharedActions = actions; }

Q_SIGNALS:
    void declarationRequested(const QString& function);

private:
    void openAt(const QPoint& point, const Place& place);
    void addFixes(QMenu& menu, const Place& place);
    void addConnections(QMenu& menu, const Place& place);
    void addStepEntries(QMenu& menu, const Place& place, const QPoint& point);

    bool eventFilter(QObject* watched, QEvent* event) override;

    Canvas& m_canvas;
    QList<QAction*> m_sharedActions;
};

} // namespace assay::ui
