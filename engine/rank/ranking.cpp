#include "engine/rank/ranking.h"

#include "model/message/texts/ranking.def"

#include <span>
#include <tuple>

namespace assay {
namespace {

// Greater is better. An absent figure is less than any that was measured, zero included.
auto meritOf(const Standing& row)
{
    return std::tuple(-row.blocks, row.measured(), row.edges, row.killRate, row.sinkFraction,
                      -row.gatesNotRun(), -row.warnings);
}

void sortBestFirst(std::vector<Standing>& rows)
{
    std::vector<std::pair<decltype(meritOf(Standing{})), Standing*>> order;
    order.reserve(rows.size());
    for (Standing& row : rows)
        order.emplace_back(meritOf(row), &row);
    std::ranges::sort(order, [](const auto& left, const auto& right) {
        return std::tie(right.first, left.second->name, left.second->id) <
               std::tie(left.first, right.second->name, right.second->id);
    });

    std::vector<Standing> sorted;
    sorted.reserve(rows.size());
    for (const auto& [merit, row] : order)
        sorted.push_back(std::move(*row));
    rows = std::move(sorted);
}

Message withGatesNotRun(Message cause, std::span<const Standing> rows)
{
    Message gates;
    for (const Gate gate : {Gate::D2, Gate::D4, Gate::D8}) {
        const auto didNotRun = [&](const Standing& row) {
            return row.outcome(gate) == Outcome::NotRun;
        };
        if (!std::ranges::all_of(rows, didNotRun))
            continue;
        const Message named = text::rankGate(wordFor(gate), titleOf(gate));
        gates = gates.empty() ? named : text::rankGates(gates, named);
    }
    return gates.empty() ? std::move(cause) : text::rankWouldSeparate(cause, gates);
}

std::optional<Message> whyUnranked(const std::vector<Standing>& sorted)
{
    if (sorted.empty())
        return text::rankNoPlans();
    const auto isBlocked = [](const Standing& row) { return row.blocks > 0; };
    const std::span unblocked(sorted.begin(), std::ranges::find_if(sorted, isBlocked));
    if (unblocked.empty())
        return text::rankAllBlocked();
    if (unblocked.size() == 1 && !unblocked.front().measured())
        return withGatesNotRun(text::rankLoneUnmeasured(), unblocked);
    if (unblocked.size() > 1 && meritOf(unblocked.front()) == meritOf(unblocked.back()))
        return withGatesNotRun(text::rankTied(unblocked.size()), unblocked);
    return std::nullopt;
}

} // namespace

std::optional<std::size_t> Ranking::numberOf(std::size_t row) const
{
    if (unranked || (rows.front().measured() && !rows.at(row).measured()))
        return std::nullopt;
    return row + 1;
}

Ranking rank(std::vector<Standing> standings)
{
    sortBestFirst(standings);
    std::optional<Message> unranked = whyUnranked(standings);
    return {std::move(standings), std::move(unranked)};
}

} // namespace assay
