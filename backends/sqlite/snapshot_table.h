// What is measured in a trial: its snapshots, its fuzzer's metrics, its bugs and its files.
#pragma once

#include "backends/sqlite/database.h"
#include "engine/campaign/campaign_store.h"

namespace assay::sqlite {

std::vector<Snapshot> readSnapshots(Database& database, TrialId trial, double after);
std::optional<Snapshot> readLatestSnapshot(Database& database, TrialId trial);
void writeSnapshot(Database& database, TrialId trial, const Snapshot& snapshot);

std::vector<std::string> readMetricNames(Database& database, TrialId trial);
std::vector<MetricPoint> readMetric(Database& database, TrialId trial, const std::string& name);
std::vector<TrialBug> readBugs(Database& database, CampaignId campaign);
std::vector<TrialInput> readInputs(Database& database, TrialId trial);

std::string branchesToText(const BranchSet& branches);
BranchSet branchesFromText(std::string_view text);

} // namespace assay::sqlite
