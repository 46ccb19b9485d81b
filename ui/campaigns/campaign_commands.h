// All that the user can do to a campaign, as actions that are enabled while they apply.
#pragma once

#include "engine/campaign/campaigns.h"
#include "ui/campaigns/setup/offers.h"
#include "ui/session/jobs.h"

namespace assay::ui {

class Actions;
class CampaignBook;
class View;

class CampaignCommands : public QObject {
    Q_OBJECT

public:
    CampaignCommands(CampaignBook& book, Actions& actions, View* view);

    void openFile(const Path& yaml); // in the new-campaign dialog

Q_SIGNALS:
    void wrote(const QString& news, const assay::Path& place); // a file or folder to offer

private:
    void add(const QString& id, const QString& text, const QString& icon,
             const std::function<bool()>& applies, const std::function<void()>& deed);
    void addStarting();
    void addSteering();
    void addReading();
    void withOffers(const std::function<void(const CampaignOffers&)>& use);
    void runOn(const CampaignPlace& place, double moreSeconds);
    void halt(CampaignAction action, const CampaignPlace& place);
    void minimise();
    void report(const Path& folder);
    void exportCsv(const Path& folder);
    void startWriting(JobSpec spec, const std::function<QString(const Job&, Path&)>& work);

    CampaignBook& m_book;
    Actions& m_actions;
    View* m_view;
    std::map<JobId, std::shared_ptr<Path>> m_written;
};

} // namespace assay::ui
