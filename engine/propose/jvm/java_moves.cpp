#include "engine/propose/jvm/java_moves.h"

#include "engine/ordering.h"
#include "engine/propose/jvm/java_extensions.h"
#include "engine/propose/jvm/java_round_trips.h"

namespace assay {
namespace {

constexpr std::size_t mostEntriesOpened = 96;
constexpr std::size_t mostIncidental = 16; // the rest come up as extensions
constexpr std::size_t fewEntries = 16;     // in so small a library, any may be its purpose

class JavaMoves final : public MoveSet {
public:
    explicit JavaMoves(const Library& library)
        : m_catalogue(library), m_entries(javaEntriesOf(m_catalogue))
    {
    }

    std::vector<Rivals<Opening>> openings() const override
    {
        std::vector<Rivals<Opening>> all = javaRoundTrips(m_catalogue, m_entries);
        for (const JavaEntry& entry : entriesToOpen()) {
            std::vector<JavaApproach> approaches = approachesTo(m_catalogue, *entry.callable);
            moveToFront(approaches, [](const auto& each) { return each.style.isConfigurable; });
            // An object with setters offers all that a plain one does, which is then only a rival.
            const bool areRivals = approaches.front().style.isConfigurable;
            for (const JavaApproach& approach : approaches) {
                if (!areRivals || &approach == &approaches.front())
                    all.emplace_back();
                addRivals(entry, approach, all.back());
            }
        }
        sortStably(all, [](const Rivals<Opening>& rivals) { return -rivals.front().weight; });
        return all;
    }

    std::vector<Site> sitesOf(const Plan& plan) const override
    {
        return javaSitesOf(m_catalogue, plan);
    }

    std::vector<Rivals<Extension>> extensionsAt(const Plan& plan, const Site& site) const override
    {
        return javaExtensionsAt(m_catalogue, m_entries, plan, site);
    }

    Plan extras() const override { return {}; } // the JVM finds any method by its name

    std::map<std::string, Message> uncallable() const override { return m_catalogue.uncallable(); }

private:
    bool isIncidental(const JavaEntry& entry) const
    {
        return m_entries.size() > fewEntries && onlyNamesOrSets(*entry.callable);
    }

    std::vector<JavaEntry> entriesToOpen() const
    {
        std::vector<JavaEntry> chosen;
        std::size_t incidental = 0;
        std::set<std::string_view> classesOpened;
        for (const JavaEntry& entry : m_entries) {
            // A file is a slow way to what the class also reads from memory.
            const bool isFirst = classesOpened.insert(entry.callable->function().header).second;
            if (!isFirst && entry.callable->first<supply::File>())
                continue;
            if (chosen.size() < mostEntriesOpened &&
                (!isIncidental(entry) || ++incidental <= mostIncidental))
                chosen.push_back(entry);
        }
        return chosen;
    }

    void addRivals(const JavaEntry& entry, JavaApproach approach, Rivals<Opening>& rivals) const
    {
        for (const bool variesOptions : {true, false}) {
            approach.style.variesOptions = variesOptions;
            Plan plan = javaPlanFor(m_catalogue, *entry.callable, approach);
            if (rivals.empty() || rivals.back().plan.body != plan.body)
                rivals.push_back({.plan = std::move(plan),
                                  .entry = entry.callable->function().key(),
                                  .weight = entry.weight,
                                  .isIncidental = isIncidental(entry)});
        }
    }

    JavaCatalogue m_catalogue;
    std::vector<JavaEntry> m_entries;
};

} // namespace

std::unique_ptr<MoveSet> javaMovesFor(const Library& library)
{
    return std::make_unique<JavaMoves>(library);
}

} // namespace assay
