// How the Campaigns view names campaigns and their states.
#pragma once

#include "model/campaign/campaign.h"
#include "ui/theme/looks.h"

#include <QCoreApplication>

namespace assay::ui {

struct CampaignWords {
    Q_DECLARE_TR_FUNCTIONS(CampaignWords)
};

Look lookOf(CampaignState state);
Look lookOf(TrialState state);

QString spanText(double seconds);                // "2 h 5 min"
QString titleOf(const StoredCampaign& campaign); // its labels, or else its name
QString bugText(const TrialBug& bug);            // "heap-buffer-overflow in parse"
QString createdText(const StoredCampaign& campaign);
QString shapeText(const CampaignSpec& spec); // "2 fuzzers × 2 targets × 3 trials of 1 h"

} // namespace assay::ui
