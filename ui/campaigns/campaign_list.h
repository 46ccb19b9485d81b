// The project's campaigns, latest first, each with its state.
#pragma once

#include <QListWidget>

namespace assay::ui {

class CampaignBook;

class CampaignList : public QListWidget {
    Q_OBJECT

public:
    explicit CampaignList(CampaignBook& book);

private:
    void present();

    CampaignBook& m_book;
};

} // namespace assay::ui
