#include "engine/propose/header_graph/header_graph.h"

#include "engine/propose/header_graph/variants.h"

namespace assay {
namespace {

// More variants of the lesser entry points would only lengthen the table.
constexpr std::size_t entriesWithVariants = 10;
constexpr int lesserByFactor = 4;

} // namespace

Production produceFromHeaderGraph(const Library& library)
{
    const Catalogue catalogue(library);
    Production production{.uncallable = catalogue.uncallable()};
    std::vector<std::pair<int, const Callable*>> entries;
    for (const Callable& callable : catalogue.callables()) {
        if (const auto why = Draft(catalogue).prepareFor(callable))
            production.uncallable[callable.function().symbol] = *why;
        else if (isEntryPoint(library, callable))
            entries.emplace_back(-weightOfEntry(catalogue, callable), &callable);
    }
    std::ranges::sort(entries); // the heaviest first, and then in the header's order

    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto& [minusWeight, entry] = entries[index];
        const bool isMajor =
            index < entriesWithVariants && minusWeight * lesserByFactor <= entries.front().first;
        for (Plan& plan : plansAround(catalogue, *entry, isMajor))
            production.plans.push_back(std::move(plan));
    }
    // What a plan calls is callable, as a destructor of plain buffers is though nothing makes one.
    for (const Plan& plan : production.plans) {
        for (const auto& [symbol, function] : plan.functions)
            production.uncallable.erase(symbol);
    }
    return production;
}

} // namespace assay
