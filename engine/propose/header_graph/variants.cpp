#include "engine/propose/header_graph/variants.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/draft/loops.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t mostOtherMakers = 2;
constexpr std::size_t mostSequels = 4;
constexpr std::size_t mostReaders = 24;
constexpr int sequelStatements = 40; // a smaller call does not earn a plan of its own

const Parameter* subjectOf(const Callable& callable)
{
    const auto first = callable.subjectParameter();
    return first ? &callable.function.parameters[*first] : nullptr;
}

class Variants {
public:
    Variants(const Catalogue& catalogue, const Callable& entry)
        : m_catalogue(catalogue), m_entry(entry), m_symbol(entry.function.symbol)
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
        return !drive(draft, m_entry, style);
    }

    void add(const Draft& draft, const std::string& suffix, const std::string& detail)
    {
        Plan plan = draft.finish(stepNameOf(m_entry.function) + suffix,
                                 fmt::format("Feeds the input to {}{}.", m_symbol, detail));
        plan.producer = "header_graph";
        plan.target = m_catalogue.library().target;
        if (std::ranges::count(m_plans, plan.body, &Plan::body) == 0)
            m_plans.push_back(std::move(plan));
    }

    // The object that holds the outcome: what the entry made, or else what it worked on.
    std::vector<const Callable*> usersOfOutcome(const Draft& draft) const
    {
        std::optional<Type> type;
        if (const auto product = productOf(m_entry); product && !product->isBorrowed)
            type = product->pointer;
        else if (subjectOf(m_entry))
            type = subjectOf(m_entry)->type;
        const LiveObject* outcome = type ? draft.newest(*type) : nullptr;
        if (!outcome || type->base != BaseType::Record)
            return {};
        return usersOf(*outcome);
    }

    std::vector<const Callable*> usersOf(const LiveObject& object) const
    {
        std::vector<const Callable*> users;
        for (const auto& [user, parameter, takesItOver] :
             m_catalogue.usersOf(object.pointer, object.maker)) {
            const Function& function = user->function;
            if (user != &m_entry && user->subjectParameter() == parameter &&
                function.role != Role::Reset && !speaksOf(function.symbol, Topic::Destroying) &&
                !speaksOf(function.symbol, Topic::Referencing))
                users.push_back(user);
        }
        return users;
    }

    bool changesSubject(const Callable& user) const
    {
        return mayChange(m_catalogue.library(), user.function, *subjectOf(user));
    }

    void addInspection(Draft draft)
    {
        std::size_t readers = 0;
        for (const Callable* user : usersOfOutcome(draft)) {
            // What the input made of the object may not be what such a function requires.
            const bool isChoosy =
                m_catalogue.library().shows(user->function, *subjectOf(*user), Use::AssertedInside);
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
                                           : speaksOf(user->function.symbol, Topic::Stepping);
            if (!isSubstantial || !changesSubject(*user) || user->inputParameter() ||
                cursorsOf(m_catalogue.library(), *user) || sequels == mostSequels)
                continue;
            Draft draft = entered;
            if (yieldsPieces(*user) ? repeat(draft, *user, {})
                                    : draft.callAndRelease(*user, {.variesOptions = true}))
                continue;
            const std::string& sequel = user->function.symbol;
            add(draft, "_then_" + stepNameOf(user->function), ", then calls " + sequel);
            ++sequels;
        }
    }

    bool isSetter(const Callable& user) const
    {
        const auto varies = [](const Need& need) {
            const auto* scalar = std::get_if<need::Scalar>(&need);
            return scalar && scalar->varied;
        };
        return user.needs.size() > 1 && speaksOf(user.function.symbol, Topic::Configuring) &&
               std::all_of(user.needs.begin() + 1, user.needs.end(), varies);
    }

    void addConfigured()
    {
        Draft draft(m_catalogue);
        draft.prepare(m_entry, {.takesInput = true});
        const LiveObject* subject =
            subjectOf(m_entry) ? draft.newest(subjectOf(m_entry)->type) : nullptr;
        if (subject == nullptr)
            return;
        for (const Callable* user : usersOf(*subject)) {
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
            const std::string& symbol = maker->function.symbol;
            if (!draft.call(*maker, {.takesInput = parsesText(*maker), .variesOptions = true}) &&
                enter(draft, true))
                add(draft, "_via_" + stepNameOf(maker->function), ", on an object from " + symbol);
        }
    }

    const Catalogue& m_catalogue;
    const Callable& m_entry;
    const std::string& m_symbol;
    std::vector<Plan> m_plans;
};

} // namespace

std::vector<Plan> plansAround(const Catalogue& catalogue, const Callable& entry, bool elaborate)
{
    return Variants(catalogue, entry).produce(elaborate);
}

} // namespace assay
