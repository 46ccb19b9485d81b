// The project's campaigns, latest first, each with its state.
#pragma once

#include "ui/widgets/two_line_list.h"

namespace assay::ui {

class CampaignBook;

class CampaignList : public TwoLineList {
    Q_OBJECT

public:
    explicit CampaignList(CampaignBook& book);

private:
    void listCampaigns();

    CampaignBook& m_book;
};

} // namespace assay::ui
