#include "ui/theme/looks.h"

#include "ui/theme/icons.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct Looks {
    Q_DECLARE_TR_FUNCTIONS(Looks)
};

} // namespace

QIcon Look::icon() const
{
    return themedIcon(shape, colour);
}

Look lookOf(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Pass:
        return {"outcome-pass", Colour::Pass, Looks::tr("Passed")};
    case Outcome::Fail:
        return {"outcome-fail", Colour::Fail, Looks::tr("Failed")};
    case Outcome::NotRun:
        return {"outcome-not-run", Colour::Muted, Looks::tr("Not run")};
    case Outcome::NotApplicable:
        return {"outcome-not-applicable", Colour::Muted, Looks::tr("Does not apply")};
    }
    Q_UNREACHABLE();
}

Look lookOf(Severity severity)
{
    switch (severity) {
    case Severity::Info:
        return {"severity-info", Colour::Accent, Looks::tr("Note")};
    case Severity::Warn:
        return {"severity-warn", Colour::Warning, Looks::tr("Warning")};
    case Severity::Block:
        return {"severity-block", Colour::Fail, Looks::tr("Blocks")};
    }
    Q_UNREACHABLE();
}

Look lookOf(CertificateVerdict verdict)
{
    switch (verdict) {
    case CertificateVerdict::Certified:
        return {"verdict-certified", Colour::Pass, Looks::tr("Certified")};
    case CertificateVerdict::Provisional:
        return {"verdict-provisional", Colour::Warning, Looks::tr("Provisional")};
    case CertificateVerdict::Refused:
        return {"verdict-refused", Colour::Fail, Looks::tr("Refused")};
    }
    Q_UNREACHABLE();
}

Look staleLook()
{
    return {"clock", Colour::Warning, Looks::tr("Stale")};
}

} // namespace assay::ui
