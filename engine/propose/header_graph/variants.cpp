#include "engine/propose/header_graph/variants.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/header_graph/loops.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t mostOtherMakers = 2;
constexpr std::size_t mostSequels = 4;
constexpr std::size_t mostReaders = 24;
constexpr int sequelStatements = 40;  // a smaller call does not earn a plan of its own
constexpr int streamStatements = 200; // a smaller one only reads or sets the stream's state

const Parameter* subjectOf(const Callable& callable)
{
    const auto first = callable.first<need::Object>();
    return first ? &callable.function().parameters[*first] : nullptr;
}

// It only stores the input, for another call to work on.
bool onlyStoresInput(const Callable& entry)
{
    const auto input = entry.inputParameter();
    if (!input || !subjectOf(entry))
        return false;
    const Function& function = entry.function();
    const bool keepsBytes =
        entry.first<need::Bytes>() &&
        function.contract.has(function.parameters[*input].name, Property::Retained);
    return speaksOf(function.symbol, Topic::Configuring) &&
           (keepsBytes || speaksOf(function.symbol, Topic::Input));
}

class Variants {
public:
    Variants(const Catalogue& catalogue, const Callable& entry)
        : m_catalogue(catalogue), m_entry(entry), m_symbol(entry.function().symbol)
    {
    }

    std::vector<Plan> produce(bool elaborate)
    {
        Draft bare(m_catalogue);
        if (!enter(bare, false))
            return {};
        if (!onlyStoresInput(m_entry))
            add(bare, "", "");
        if (elaborate) {
            Draft varied(m_catalogue);
            enter(varied, true);
            if (!onlyStoresInput(m_entry)) {
                add(varied, "_options", ", with options that follow the input");
                addInspection(varied);
                addConfigured();
                addOtherMakers();
            }
            addSequels(bare);
        }
        return std::move(m_plans);
    }

private:
    bool enter(Draft& draft, bool variesOptions) const
    {
        const CallStyle style{.takesInput = true, .variesOptions = variesOptions};
        if (const auto cursors = cursorsOf(m_catalogue.library(), m_entry))
            return !pump(draft, m_entry, *cursors, style);
        return !draft.call(m_entry, style);
    }

    void add(const Draft& draft, const std::string& suffix, const std::string& detail)
    {
        Plan plan = draft.finish(m_symbol + suffix,
                                 fmt::format("Feeds the input to {}{}.", m_symbol, detail));
        if (std::ranges::count(m_plans, plan.body, &Plan::body) == 0)
            m_plans.push_back(std::move(plan));
    }

    // The object that holds the outcome: what the entry made, or else what it worked on.
    std::vector<const Callable*> usersOfOutcome(const Draft& draft) const
    {
        std::optional<Type> type = productOf(m_entry);
        if (!type && subjectOf(m_entry))
            type = subjectOf(m_entry)->type;
        const LiveObject* outcome = type ? draft.newest(*type) : nullptr;
        if (!outcome || type->base != BaseType::Record)
            return {};
        auto users = m_catalogue.usersOf(outcome->pointer, *outcome->maker);
        std::erase(users, &m_entry);
        return users;
    }

    bool changesSubject(const Callable& user) const
    {
        return mayChange(m_catalogue.library(), user.function(), *subjectOf(user));
    }

    void addInspection(Draft draft)
    {
        std::size_t readers = 0;
        for (const Callable* user : usersOfOutcome(draft)) {
            // What the input made of the object may not be what such a function requires.
            const bool isChoosy = m_catalogue.library().shows(user->function(), *subjectOf(*user),
                                                              Use::AssertedInside);
            if (!changesSubject(*user) && !isChoosy && readers < mostReaders &&
                !draft.callAndRelease(*user, {.variesOptions = true}))
                ++readers;
        }
        add(draft, "_inspect", ", then calls what reads the outcome");
    }

    void addSequels(const Draft& entered)
    {
        std::size_t sequels = 0;
        for (const Callable* user : usersOfOutcome(entered)) {
            const bool isSubstantial = user->api->reach
                                           ? user->reach() >= sequelStatements
                                           : speaksOf(user->function().symbol, Topic::Stepping);
            if (!isSubstantial || !changesSubject(*user) || user->inputParameter() ||
                cursorsOf(m_catalogue.library(), *user) || sequels == mostSequels)
                continue;
            Draft draft = entered;
            if (yieldsPieces(*user) ? pullAll(draft, m_catalogue, *user)
                                    : draft.callAndRelease(*user, {.variesOptions = true}))
                continue;
            const std::string& sequel = user->function().symbol;
            add(draft, "_then_" + sequel, ", then calls " + sequel);
            ++sequels;
        }
    }

    bool isSetter(const Callable& user) const
    {
        const auto varies = [](const Need& need) {
            const auto* scalar = std::get_if<need::Scalar>(&need);
            return scalar && scalar->varied;
        };
        return user.needs.size() > 1 && speaksOf(user.function().symbol, Topic::Configuring) &&
               std::all_of(user.needs.begin() + 1, user.needs.end(), varies);
    }

    void addConfigured()
    {
        Draft draft(m_catalogue);
        draft.prepareFor(m_entry);
        const LiveObject* subject =
            subjectOf(m_entry) ? draft.newest(subjectOf(m_entry)->type) : nullptr;
        if (subject == nullptr)
            return;
        for (const Callable* user : m_catalogue.usersOf(subject->pointer, *subject->maker)) {
            if (isSetter(*user))
                draft.callAndRelease(*user, {.variesOptions = true});
        }
        enter(draft, true);
        add(draft, "_configured", ", after the setters of its object");
    }

    void addOtherMakers()
    {
        if (!subjectOf(m_entry))
            return;
        std::vector<const Callable*> makers =
            m_catalogue.makersOf(subjectOf(m_entry)->type, m_symbol);
        makers.resize(std::min(makers.size(), mostOtherMakers + 1));
        for (const Callable* maker : makers) {
            Draft draft(m_catalogue);
            const std::string& symbol = maker->function().symbol;
            if (!draft.call(*maker, {.takesInput = parsesText(*maker), .variesOptions = true}) &&
                enter(draft, true))
                add(draft, "_via_" + symbol, ", on an object from " + symbol);
        }
    }

    const Catalogue& m_catalogue;
    const Callable& m_entry;
    const std::string& m_symbol;
    std::vector<Plan> m_plans;
};

} // namespace

bool isEntryPoint(const Library& library, const Callable& callable)
{
    const bool pumps = cursorsOf(library, callable) &&
                       callable.api->reach.value_or(streamStatements) >= streamStatements;
    return pumps || (callable.inputParameter() && callable.function().role != Role::Destroy);
}

int weightOfEntry(const Catalogue& catalogue, const Callable& entry)
{
    if (!entry.api->reach) {
        // With no sources, only names say where the parsing is.
        return (speaksOf(entry.function().symbol, Topic::Parsing) ? 2 : 0) +
               (entry.first<need::Bytes>() ? 1 : 0) + (onlyStoresInput(entry) ? 2 : 0);
    }
    if (!onlyStoresInput(entry))
        return entry.reach();
    const auto users = catalogue.usersOf(subjectOf(entry)->type, entry.function());
    return entry.reach() + (users.empty() ? 0 : users.front()->reach());
}

std::vector<Plan> plansAround(const Catalogue& catalogue, const Callable& entry, bool elaborate)
{
    return Variants(catalogue, entry).produce(elaborate);
}

} // namespace assay
