// The small dialogs of the Campaigns view. Each call returns at once.
#pragma once

#include "engine/campaign/campaigns.h"
#include "ui/campaigns/setup/offers.h"

class QWidget;

namespace assay::ui {

class CampaignBook;

void askToExtend(CampaignBook& book, QWidget* parent, std::function<void(double seconds)> extend);

// An AFL++ or libFuzzer output folder, to be measured as a campaign.
void askToImport(CampaignBook& book, QWidget* parent, const CampaignOffers& offers);

// With other campaigns, of this project or of others, which are only read.
void askToCompareWith(CampaignBook& book, QWidget* parent);

} // namespace assay::ui
