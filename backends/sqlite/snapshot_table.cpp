#include "backends/sqlite/snapshot_table.h"

#include <charconv>
#include <fmt/format.h>

namespace assay::sqlite {
namespace {

using Figure = std::optional<std::int64_t>;

constexpr std::size_t branchDigits = 16;

// A snapshot with each of its groups of figures spread over columns.
struct SnapshotRow {
    TrialId trial = 0;
    Snapshot plain;
    std::array<Figure, 4> coverage;
    std::array<Figure, 9> digits;
    std::array<Figure, 2> rarity;

    // In the table's order.
    auto columns()
    {
        const auto each = [](auto&... figures) { return std::tie(figures...); };
        return std::tuple_cat(std::tie(trial, plain.seconds), std::apply(each, coverage),
                              std::tie(plain.edges, plain.corpusFiles, plain.corpusBytes,
                                       plain.executions, plain.memoryBytes, plain.diskBytes,
                                       plain.crashes, plain.hangs, plain.bugs, plain.generated),
                              std::apply(each, digits), std::apply(each, rarity));
    }
};

SnapshotRow rowOf(TrialId trial, const Snapshot& snapshot)
{
    SnapshotRow row{trial, snapshot};
    if (const auto& covered = snapshot.coverage)
        row.coverage = {covered->branches, covered->regions, covered->lines, covered->functions};
    if (snapshot.digits)
        std::ranges::copy(*snapshot.digits, row.digits.begin());
    if (snapshot.rarity)
        row.rarity = {snapshot.rarity->inputs, snapshot.rarity->singletons};
    return row;
}

template <class Group, std::size_t Size>
std::optional<Group> groupOf(const std::array<Figure, Size>& figures)
{
    const auto gather = [](const auto&... figure) { return Group{figure.value_or(0)...}; };
    return figures.front() ? std::optional(std::apply(gather, figures)) : std::nullopt;
}

std::vector<Snapshot> snapshotsIn(Statement rows, std::size_t expected)
{
    std::vector<Snapshot> snapshots;
    snapshots.reserve(expected);
    SnapshotRow row;
    const auto columns = row.columns();
    while (rows.nextRow()) {
        std::apply([&](auto&... column) { rows.read(column...); }, columns);
        Snapshot& snapshot = snapshots.emplace_back(row.plain);
        snapshot.coverage = groupOf<CoverageCounts>(row.coverage);
        snapshot.digits = groupOf<DigitCounts>(row.digits);
        snapshot.rarity = groupOf<Rarity>(row.rarity);
    }
    return snapshots;
}

} // namespace

std::vector<Snapshot> readSnapshots(Database& database, TrialId trial, double after)
{
    const std::string chosen = " FROM snapshots WHERE trial = ? AND seconds > ?";
    const auto count = database.find<std::size_t>("SELECT count(*)" + chosen, trial, after);
    return snapshotsIn(database.query("SELECT *" + chosen + " ORDER BY seconds", trial, after),
                       count.value_or(0));
}

std::optional<Snapshot> readLatestSnapshot(Database& database, TrialId trial)
{
    const std::vector<Snapshot> last = snapshotsIn(
        database.query("SELECT * FROM snapshots WHERE trial = ? ORDER BY seconds DESC LIMIT 1",
                       trial),
        1);
    return last.empty() ? std::nullopt : std::optional(last.front());
}

void writeSnapshot(Database& database, TrialId trial, const Snapshot& snapshot)
{
    constexpr std::string_view sql = "INSERT OR REPLACE INTO snapshots VALUES "
                                     "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)";
    SnapshotRow row = rowOf(trial, snapshot);
    std::apply([&](const auto&... column) { database.run(sql, column...); }, row.columns());
}

// It seeks from one name to the next, where DISTINCT would read every sample.
std::vector<std::string> readMetricNames(Database& database, TrialId trial)
{
    std::vector<std::string> names;
    while (auto next = database.find<std::string>(
               "SELECT min(name) FROM trial_metrics WHERE trial = ? AND name > ?", trial,
               names.empty() ? std::string() : names.back()))
        names.push_back(std::move(*next));
    return names;
}

std::vector<MetricPoint> readMetric(Database& database, TrialId trial, const std::string& name)
{
    std::vector<MetricPoint> points;
    Statement rows = database.query(
        "SELECT seconds, value FROM trial_metrics WHERE trial = ? AND name = ? ORDER BY seconds",
        trial, name);
    while (rows.nextRow()) {
        MetricPoint& point = points.emplace_back();
        rows.read(point.seconds, point.value);
    }
    return points;
}

std::vector<TrialBug> readBugs(Database& database, CampaignId campaign)
{
    std::vector<TrialBug> bugs;
    Statement rows = database.query(
        "SELECT bug.trial, coalesce(home.id, bug.finding) AS now_in, "
        "coalesce(home.finding ->> 'signature', signature), kind, top_frame, "
        "min(first_seconds) AS first_find, sum(crashes) "
        "FROM trial_bugs AS bug JOIN trials ON trials.id = bug.trial "
        "LEFT JOIN findings AS own ON own.id = bug.finding "
        "LEFT JOIN findings AS home ON home.id = own.merged_into "
        "WHERE campaign = ? GROUP BY bug.trial, now_in ORDER BY bug.trial, first_find",
        campaign);
    while (rows.nextRow()) {
        TrialBug& bug = bugs.emplace_back();
        rows.read(bug.trial, bug.finding, bug.signature, bug.kind, bug.topFrame, bug.firstSeconds,
                  bug.crashes);
    }
    return bugs;
}

std::vector<TrialInput> readInputs(Database& database, TrialId trial)
{
    std::vector<TrialInput> inputs;
    Statement rows =
        database.query("SELECT name, seconds, finding FROM trial_inputs WHERE trial = ?", trial);
    while (rows.nextRow()) {
        TrialInput& input = inputs.emplace_back();
        rows.read(input.name, input.seconds, input.finding);
    }
    return inputs;
}

std::string branchesToText(const BranchSet& branches)
{
    return fmt::format("{:016x}", fmt::join(branches, ""));
}

BranchSet branchesFromText(std::string_view text)
{
    BranchSet branches;
    for (; text.size() >= branchDigits; text.remove_prefix(branchDigits))
        std::from_chars(text.data(), text.data() + branchDigits, branches.emplace_back(), 16);
    return branches;
}

} // namespace assay::sqlite
