// A campaign's spec as a form: its targets and fuzzers on the left, and how they run on the right.
#pragma once

#include "model/campaign/spec.h"
#include "ui/campaigns/setup/entry_list.h"
#include "ui/campaigns/setup/offers.h"

namespace assay::ui {

class RunFields;
class Session;
class WordsField;

class SpecForm : public QWidget {
    Q_OBJECT

public:
    explicit SpecForm(Session& session);

    void offer(const CampaignOffers& offers);
    void present(const CampaignSpec& spec);
    CampaignSpec spec() const;

Q_SIGNALS:
    void changed();

private:
    QLayout* makeTargetsPart();
    QLayout* makeFuzzersPart();
    void editTarget(const CampaignTarget& target);
    void editFuzzer(const CampaignFuzzer& fuzzer);

    Session& m_session;
    EntryList<CampaignTarget, &CampaignTarget::name>* m_targets;
    EntryList<CampaignFuzzer, &CampaignFuzzer::id>* m_fuzzers;
    WordsField* m_definitions;
    RunFields* m_run;
    QStringList m_catalogue;
};

} // namespace assay::ui
