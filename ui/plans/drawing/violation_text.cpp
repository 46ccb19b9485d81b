#include "ui/plans/drawing/violation_text.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(ViolationText)
};

} // namespace

QString violationText(const Violation& violation)
{
    return Texts::tr("%1, %2: %3")
        .arg(lookOf(violation.severity).label, toQString(violation.code),
             translated(violation.message));
}

QString fixText(const Violation& violation)
{
    const Message& advice = violation.fix.advice;
    return advice.empty() ? QString() : Texts::tr("Fix: %1").arg(translated(advice));
}

} // namespace assay::ui
