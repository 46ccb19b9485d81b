// All that a campaign's file can say of one target, or of one fuzzer. Each call returns at once,
// and calls `done` only if the user accepts.
#pragma once

#include "model/campaign/spec.h"

#include <QStringList>

#include <functional>

class QWidget;

namespace assay::ui {

class Session;

void askAboutTarget(Session& session, QWidget* parent, const CampaignTarget& target,
                    std::function<void(const CampaignTarget&)> done);

// `parents` are the fuzzers of the catalogue.
void askAboutFuzzer(Session& session, QWidget* parent, const CampaignFuzzer& fuzzer,
                    const QStringList& parents, std::function<void(const CampaignFuzzer&)> done);

// In a few words, what it has beyond its name.
QString changesIn(const CampaignTarget& target);
QString changesIn(const CampaignFuzzer& fuzzer);

// A plan's file names its own library. A harness with no sources named gets the chosen target's.
void lendLibrary(CampaignTarget& target, const Session& session);

} // namespace assay::ui
