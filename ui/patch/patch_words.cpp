#include "ui/patch/patch_words.h"

#include "ui/theme/wording.h"

namespace assay::ui {
namespace {

Look relabelled(Look look, const QString& label)
{
    look.label = label;
    return look;
}

} // namespace

Look lookOf(PatchVerdict verdict)
{
    switch (verdict) {
    case PatchVerdict::Incomplete:
        return relabelled(lookOf(CertificateVerdict::Refused), PatchWords::tr("Incomplete"));
    case PatchVerdict::Held:
        return relabelled(lookOf(CertificateVerdict::Certified), PatchWords::tr("Held"));
    case PatchVerdict::NotShown:
        return {"guess", Colour::Warning, PatchWords::tr("Not shown")};
    }
    Q_UNREACHABLE();
}

Look lookOf(FaultFate fate)
{
    switch (fate) {
    case FaultFate::Fixed:
        return relabelled(lookOf(Outcome::Pass), PatchWords::tr("Fixed"));
    case FaultFate::Survives:
        return relabelled(lookOf(Outcome::Fail), PatchWords::tr("Survives"));
    case FaultFate::Changed:
        return {"diff", Colour::Fail, PatchWords::tr("Changed")};
    case FaultFate::Introduced:
        return relabelled(lookOf(Severity::Warn), PatchWords::tr("Introduced"));
    case FaultFate::Unrelated:
        return relabelled(lookOf(Outcome::NotApplicable), PatchWords::tr("Unrelated"));
    }
    Q_UNREACHABLE();
}

Look lookOf(AttemptOutcome outcome)
{
    switch (outcome) {
    case AttemptOutcome::Accepted:
        return relabelled(lookOf(Outcome::Pass), PatchWords::tr("Accepted"));
    case AttemptOutcome::Blocked:
        return relabelled(lookOf(Outcome::Fail), PatchWords::tr("Blocked by a gate"));
    case AttemptOutcome::DoesNotBuild:
        return relabelled(lookOf(Outcome::Fail), PatchWords::tr("Does not build"));
    case AttemptOutcome::DidNotTrigger:
        return relabelled(lookOf(Outcome::NotApplicable), PatchWords::tr("Did not trigger"));
    }
    Q_UNREACHABLE();
}

Look lookOf(const std::optional<LinesRun>& lines)
{
    if (!lines)
        return relabelled(lookOf(Outcome::NotRun), PatchWords::tr("not measured"));
    if (lines->run == 0)
        return relabelled(lookOf(Outcome::Fail), PatchWords::tr("never ran"));
    if (lines->run < lines->total)
        return relabelled(lookOf(Severity::Warn), PatchWords::tr("ran in part"));
    return relabelled(lookOf(Outcome::Pass), PatchWords::tr("all ran"));
}

QString headlineOf(PatchVerdict verdict)
{
    const std::array sentences{PatchWords::tr("The patch is incomplete"),
                               PatchWords::tr("The patch held"),
                               PatchWords::tr("Nothing was shown either way")};
    return sentences.at(static_cast<std::size_t>(verdict));
}

QString headlineOf(const CrashRecord& crash)
{
    return faultText(crash.kind, crash.topFrame);
}

QString patchName(const std::string& patch)
{
    const Path path(patch);
    return pathText(path.is_absolute() ? path.filename() : path);
}

QString linesText(const std::optional<LinesRun>& lines)
{
    return lines ? PatchWords::tr("%L1 of %L2 lines").arg(lines->run).arg(lines->total)
                 : lookOf(lines).label;
}

std::optional<std::size_t> placeInRegion(const CrashRecord& crash, const PatchCheck& check)
{
    const auto withoutParameters = [](std::string_view name) {
        return name.substr(0, name.find('('));
    };
    for (const OwnedFrame& owned : crash.stack) {
        const auto found = std::ranges::find(
            check.region, withoutParameters(owned.frame.function),
            [&](const RegionFunction& function) { return withoutParameters(function.name); });
        if (found != check.region.end())
            return static_cast<std::size_t>(found - check.region.begin());
    }
    return std::nullopt;
}

} // namespace assay::ui
