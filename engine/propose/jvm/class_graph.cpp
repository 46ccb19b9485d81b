#include "engine/propose/jvm/class_graph.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/propose/jvm/java_round_trips.h"

namespace assay {
namespace {

// A large jar has thousands of methods that take a string.
constexpr std::size_t mostProposedEntries = 200;
constexpr std::size_t entriesWithApproaches = 20;

} // namespace

Production produceFromClassGraph(const Library& library)
{
    if (!isJvm(library.target))
        return {};
    const JavaCatalogue catalogue(library);
    const std::vector<JavaEntry> entries = javaEntriesOf(catalogue);
    Production production{.uncallable = catalogue.uncallable()};
    std::map<std::string, int> namesakes; // overloads share a name
    const auto add = [&](Plan plan) {
        if (const int number = ++namesakes[plan.name]; number > 1)
            plan.name += "_" + std::to_string(number);
        plan.producer = "class_graph";
        production.plans.push_back(std::move(plan));
    };

    for (std::size_t index = 0; index < std::min(entries.size(), mostProposedEntries); ++index) {
        const JavaCallable& entry = *entries[index].callable;
        std::vector<JavaApproach> approaches = approachesTo(catalogue, entry);
        approaches.resize(index < entriesWithApproaches ? approaches.size() : 1);
        for (JavaApproach& approach : approaches) {
            approach.style.variesOptions = false;
            Plan plain = javaPlanFor(catalogue, entry, approach);
            approach.style.variesOptions = index < entriesWithApproaches;
            Plan varied = javaPlanFor(catalogue, entry, approach);
            varied.name += "_options";
            const bool differs = varied.body != plain.body;
            add(std::move(plain));
            if (differs)
                add(std::move(varied));
        }
    }
    for (Rivals<Opening>& rivals : javaRoundTrips(catalogue, entries))
        add(std::move(rivals.back().plan));
    return production;
}

} // namespace assay
