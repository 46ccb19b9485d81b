// F1 to F8 of one finding, and the audit of them all, each gate with its evidence.
#pragma once

#include "ui/findings/finding_book.h"

class QLayout;

namespace assay::ui {

class Actions;

QLayout* makeGatesPage(const Finding& finding);
QLayout* makeAuditPage(const FindingRecords& records, const Actions& actions);

} // namespace assay::ui
