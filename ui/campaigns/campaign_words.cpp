#include "ui/campaigns/campaign_words.h"

#include "engine/devices/devices.h"
#include "model/text/quantities.h"
#include "ui/theme/wording.h"

#include <QLocale>

namespace assay::ui {
namespace {

using Words = CampaignWords;

QString counted(std::size_t count, const QString& one, const QString& many)
{
    return count == 1 ? one : many.arg(count);
}

} // namespace

Look lookOf(CampaignState state)
{
    switch (state) {
    case CampaignState::Waiting:
        return lookOf(TrialState::Waiting);
    case CampaignState::Running:
        return lookOf(TrialState::Running);
    case CampaignState::Paused:
        return lookOf(TrialState::Paused);
    case CampaignState::Interrupted:
        return {"severity-warn", Colour::Warning, Words::tr("Interrupted")};
    case CampaignState::Finished:
        return lookOf(TrialState::Finished);
    case CampaignState::Stopped:
        return lookOf(TrialState::Stopped);
    }
    Q_UNREACHABLE();
}

Look lookOf(TrialState state)
{
    switch (state) {
    case TrialState::Waiting:
        return {"outcome-not-run", Colour::Muted, Words::tr("Waiting")};
    case TrialState::Running:
        return {"run", Colour::Accent, Words::tr("Running")};
    case TrialState::Lost:
        return {"severity-warn", Colour::Warning, Words::tr("Lost")};
    case TrialState::Paused:
        return {"pause", Colour::Warning, Words::tr("Paused")};
    case TrialState::Finished:
        return {"outcome-pass", Colour::Pass, Words::tr("Finished")};
    case TrialState::Stopped:
        return {"stop", Colour::Muted, Words::tr("Stopped")};
    case TrialState::Failed:
        return {"outcome-fail", Colour::Fail, Words::tr("Failed")};
    }
    Q_UNREACHABLE();
}

QString spanText(double seconds)
{
    return toQString(quantityText(seconds, Quantity::Seconds));
}

QString titleOf(const StoredCampaign& campaign)
{
    QStringList labels;
    for (const std::string& label : campaign.spec.labels)
        labels << toQString(label);
    return labels.isEmpty() ? toQString(campaign.name) : labels.join(", ");
}

QString bugText(const TrialBug& bug)
{
    if (bug.topFrame.empty())
        return toQString(bug.kind);
    return Words::tr("%1 in %2").arg(toQString(bug.kind), toQString(bug.topFrame));
}

QString createdText(const StoredCampaign& campaign)
{
    return briefTimeText(campaign.createdAt);
}

QString shapeText(const CampaignSpec& spec)
{
    const QString shape =
        Words::tr("%1 × %2 × %3 of %4")
            .arg(counted(spec.fuzzers.size(), Words::tr("1 fuzzer"), Words::tr("%1 fuzzers")),
                 counted(spec.targets.size(), Words::tr("1 target"), Words::tr("%1 targets")),
                 counted(static_cast<std::size_t>(spec.repetitions), Words::tr("1 trial"),
                         Words::tr("%1 trials")),
                 spanText(spec.seconds));
    return isThisMachine(spec.device) ? shape
                                      : Words::tr("%1, on %2").arg(shape, toQString(spec.device));
}

} // namespace assay::ui
