// Everything that can be done to findings, as actions of the window. Their ids start with
// "findings.", and each is enabled only while it can work.
#pragma once

#include "model/finding/finding.h"

#include <QList>
#include <QString>

class QAction;
class QPushButton;

namespace assay::ui {

class Actions;
class FindingBook;
class View;

void addFindingActions(Actions& actions, FindingBook& book, View* view);

// For menus, in which a null is a separator.
QList<QAction*> actionsOnTheChosen(const Actions& actions);
QList<QAction*> actionsOnTheProject(const Actions& actions);
QList<QAction*> actionsThatExport(const Actions& actions);
void markFindings(FindingBook& book, const std::vector<FindingId>& ids, FindingStatus status);

} // namespace assay::ui
