// The actions of the Audit view, each enabled while it has something to act on.
#pragma once

class QWidget;

namespace assay::ui {

class Actions;
class AuditBook;
class HarnessTable;

// Their ids start with `audit.`.
void addAuditActions(Actions& actions, AuditBook& book, HarnessTable& table, QWidget* view);

} // namespace assay::ui
