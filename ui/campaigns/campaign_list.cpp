#include "ui/campaigns/campaign_list.h"

#include "ui/campaigns/campaign_book.h"
#include "ui/campaigns/campaign_words.h"
#include "ui/theme/wording.h"

namespace assay::ui {

CampaignList::CampaignList(CampaignBook& book) : TwoLineList(tr("Campaigns")), m_book(book)
{
    connect(&book, &CampaignBook::changed, this, &CampaignList::listCampaigns);
    connect(this, &TwoLineList::chosen, &book, &CampaignBook::choose);
}

void CampaignList::listCampaigns()
{
    std::vector<Entry> entries;
    for (const StoredCampaign& campaign : m_book.reading().campaigns) {
        const Look look = lookOf(campaign.state);
        entries.push_back({campaign.id, look.icon(), titleOf(campaign),
                           look.label + " · " + createdText(campaign),
                           toQString(campaign.name) + '\n' + shapeText(campaign.spec)});
    }
    std::ranges::reverse(entries);
    present(entries, m_book.place().id);
}

} // namespace assay::ui
