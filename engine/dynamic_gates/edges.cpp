#include "engine/dynamic_gates/edges.h"

#include "engine/run/fuzzer.h"

#include <fmt/format.h>
#include <unordered_map>

namespace assay {
namespace {

// Static functions of different files may share a name, so size and order tell them apart.
std::unordered_map<std::uint64_t, std::string> namesByAddress(const std::vector<Symbol>& symbols)
{
    std::unordered_map<std::string, int> namesakes;
    std::unordered_map<std::uint64_t, std::string> names;
    for (const Symbol& symbol : symbols) {
        if (!symbol.address || symbol.size == 0)
            continue;
        const std::string name = fmt::format("{} {}", symbol.name, symbol.size);
        names.emplace(*symbol.address, fmt::format("{} {}", name, namesakes[name]++));
    }
    return names;
}

} // namespace

EdgeSet identifyEdges(const std::set<CoveredEdge>& covered, const std::vector<Symbol>& symbols)
{
    const auto entry = std::ranges::find(symbols, entryPoint, &Symbol::name);
    const std::uint64_t base = entry == symbols.end() ? 0 : entry->address.value_or(0);
    const auto names = namesByAddress(symbols);

    EdgeSet ids;
    for (const auto& [function, index] : covered) {
        const auto name = names.find(base + static_cast<std::uint64_t>(function));
        const std::string known = name == names.end() ? std::to_string(function) : name->second;
        ids.push_back(std::hash<std::string>()(fmt::format("{} {}", known, index)));
    }
    std::ranges::sort(ids);
    return ids;
}

} // namespace assay
