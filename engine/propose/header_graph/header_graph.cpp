#include "engine/propose/header_graph/header_graph.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/propose/calls/entries.h"
#include "engine/propose/draft/draft.h"
#include "engine/propose/header_graph/variants.h"

namespace assay {
namespace {

// More variants of the lesser entry points would only lengthen the table.
constexpr std::size_t entriesWithVariants = 10;
constexpr int lesserByFactor = 4;

} // namespace

Production produceFromHeaderGraph(const Library& library)
{
    if (isJvm(library.target))
        return {};
    const Catalogue catalogue(library, Trust::Facts);
    const std::vector<Entry> entries = entriesOf(catalogue);
    Production production{.uncallable = whyUncallable(catalogue)};
    std::map<std::string, int> namesakes; // overloads share a name
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto& [entry, weight] = entries[index];
        const bool isMajor =
            index < entriesWithVariants && weight * lesserByFactor >= entries.front().weight;
        for (Plan& plan : plansAround(catalogue, *entry, isMajor)) {
            if (const int number = ++namesakes[plan.name]; number > 1)
                plan.name += "_" + std::to_string(number);
            production.plans.push_back(std::move(plan));
        }
    }
    // What a plan calls is callable, as a destructor of plain buffers is though nothing makes one.
    for (const Plan& plan : production.plans) {
        for (const auto& [key, function] : plan.functions)
            production.uncallable.erase(key);
    }
    return production;
}

} // namespace assay
