#include "ui/patch/patch_words.h"

#include "engine/patch/wording.h"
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
    const std::array looks{lookOf(Outcome::Pass), lookOf(Outcome::Fail), Look{"diff", Colour::Fail},
                           lookOf(Severity::Warn), lookOf(Outcome::NotApplicable)};
    return relabelled(looks.at(static_cast<std::size_t>(fate)), translated(describe(fate)));
}

Look lookOf(AttemptOutcome outcome)
{
    constexpr std::array marks{Outcome::Pass, Outcome::Fail, Outcome::Fail, Outcome::NotApplicable};
    return relabelled(lookOf(marks.at(static_cast<std::size_t>(outcome))),
                      translated(describe(outcome)));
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

QString endingText(const std::optional<CrashRecord>& crash)
{
    return withoutPackages(translated(describeCrash(crash)));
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
