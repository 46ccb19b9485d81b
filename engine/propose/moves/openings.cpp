#include "engine/propose/moves/openings.h"

#include "engine/api/vocabulary.h"
#include "engine/ordering.h"
#include "engine/propose/draft/loops.h"
#include "engine/propose/moves/offers.h"

#include <cmath>
#include <fmt/format.h>
#include <ranges>

namespace assay {
namespace {

constexpr std::size_t mostEntries = 48;
constexpr int lesserByFactor = 4;
constexpr int leastByFactor = 30;
constexpr std::size_t mostOtherMakers = 2;
constexpr double alikeWithin = 0.02;
constexpr int openingsOfOneWeight = 3;
constexpr std::size_t mostSequels = 4;
constexpr int sequelStatements = 40;

struct Shape {
    std::string suffix;
    std::string detail;
    CallStyle style{.takesInput = true, .variesOptions = true};
    Drafting feed = drive;
    std::optional<Usable> sequel;
    std::string outcome; // the object that the sequel works on
};

bool isStartUp(const Callable& callable)
{
    return callable.needs.empty() && callable.function.form == CallForm::Free &&
           !callable.function.returns.isPointer() && !productOf(callable) &&
           speaksOf(callable.function.symbol, Topic::Initialising);
}

// By its name or shape it takes a format, and not a key or a label.
bool takesFormat(const Library& library, const Callable& entry)
{
    const std::string& symbol = entry.function.symbol;
    const auto input = entry.inputParameter();
    const bool takesView = input && viewFields(library.api, entry.function.parameters[*input].type);
    return speaksOf(symbol, Topic::Parsing) || speaksOf(symbol, Topic::Decoding) ||
           onlyStoresInput(entry) || entry.first<need::Pixels>() || cursorsOf(library, entry) ||
           takesView;
}

class Openings {
public:
    explicit Openings(const Catalogue& catalogue) : m_catalogue(catalogue), m_start(catalogue)
    {
        for (const Callable* callable : catalogue.callables()) {
            if (isStartUp(*callable) && !m_start.call(*callable, {}))
                m_start.lastCall().once = true;
        }
    }

    void addFor(const Entry& entry)
    {
        const Callable& callable = *entry.callable;
        std::vector<Shape> shapes(2);
        shapes[1] = {"_in_full", ", with all that is optional"};
        shapes[1].style.suppliesOptional = true;
        if (takesChunks(m_catalogue, callable) && !onlyStoresInput(callable))
            shapes.push_back(
                {.suffix = "_in_chunks", .detail = ", in chunks", .feed = feedInChunks});
        for (std::size_t maker = 1; maker <= mostOtherMakers && callable.subjectParameter();
             ++maker) {
            shapes.push_back({"_otherwise", ", on an object that is made in another way"});
            shapes.back().style.otherMaker = maker;
        }
        if (cursorsOf(m_catalogue.library(), callable)) {
            shapes.push_back({"_in_steps", ", with little room for output"});
            shapes.back().style.isTight = true;
        }
        for (Shape& shape : shapes) {
            const bool onlyImports = callable.first<need::Pixels>() && callable.subjectParameter();
            if (!onlyStoresInput(callable) && !onlyImports)
                add(entry, shape);
            if (shape.style.otherMaker == 0)
                addSequels(entry, shape);
        }
    }

    std::vector<Rivals<Opening>> take()
    {
        sortStably(m_openings, [](const auto& each) { return -each.front().weight; });
        // Entries of much the same weight are mostly one function under several names, so the first
        // of each weight goes before the second of any.
        std::map<long, int> alike;
        sortStably(m_openings, [&](const Rivals<Opening>& each) {
            return alike[std::lround(std::log(each.front().weight + 1) / alikeWithin)]++ /
                   openingsOfOneWeight;
        });
        return std::move(m_openings);
    }

private:
    // What holds the input after the entry: what that made, or else what it worked on.
    std::optional<LiveObject> outcomeOf(const Callable& entry, const Draft& draft) const
    {
        if (const auto product = productOf(entry);
            product && !product->isBorrowed && product->storage != Storage::Object)
            return draft.objects().back();
        const auto subject = entry.subjectParameter();
        const LiveObject* object =
            subject ? draft.newest(entry.function.parameters[*subject].type) : nullptr;
        return object ? std::optional(*object) : std::nullopt;
    }

    // It does more with the input than the entry did, or brings that work to its end.
    bool carriesOn(const Callable& entry, const Callable& user, std::string_view maker) const
    {
        const std::string& symbol = user.function.symbol;
        if (&user == &entry || user.function.variadic || speaksOf(symbol, Topic::Resetting) ||
            user.inputParameter() || cursorsOf(m_catalogue.library(), user))
            return false;
        const bool reads = speaksOf(entry.function.symbol, Topic::Decoding) ||
                           onlyStoresInput(entry) || speaksOf(maker, Topic::Decoding);
        if (reads && speaksOf(symbol, Topic::Emitting))
            return false;
        const bool finishes = speaksOf(symbol, Topic::Finishing) ||
                              (speaksOf(symbol, Topic::CleaningUp) && user.first<need::Space>());
        if (finishes && user.api->reach.value_or(sequelStatements) >= sequelStatements)
            return true;
        const bool onlyBegins =
            onlyStoresInput(entry) || entry.first<need::Pixels>() ||
            entry.first<need::NewObject>() ||
            (productOf(entry) && !parsesText(entry) && entry.function.form == CallForm::Free);
        if (!onlyBegins || !takesFormat(m_catalogue.library(), entry))
            return false;
        if (!user.api->reach)
            return onlyStoresInput(entry) && speaksOf(symbol, Topic::Stepping);
        return user.reach() >= std::max(entry.reach(), sequelStatements);
    }

    void addSequels(const Entry& entry, const Shape& plain)
    {
        Draft draft = m_start;
        if (plain.feed(draft, *entry.callable, plain.style))
            return;
        const auto outcome = outcomeOf(*entry.callable, draft);
        if (!outcome || outcome->pointer.base != BaseType::Record)
            return;
        std::vector<Usable> users = m_catalogue.usersOf(outcome->pointer, outcome->maker);
        const auto isAkin = [&](const Usable& use) {
            const std::string& symbol = use.callable->function.symbol;
            return speaksOf(symbol, Topic::Stepping) || speaksOf(symbol, Topic::Finishing);
        };
        if (onlyStoresInput(*entry.callable))
            moveToFront(users, isAkin);
        std::size_t sequels = 0;
        for (const Usable& use : users) {
            if (sequels == mostSequels ||
                !carriesOn(*entry.callable, *use.callable, outcome->maker))
                continue;
            Shape shape = plain;
            shape.suffix += "_then_" + stepNameOf(use.callable->function);
            shape.detail += ", then calls " + use.callable->function.symbol;
            shape.sequel = use;
            shape.outcome = outcome->id;
            add({entry.callable,
                 std::min(entry.weight, entry.callable->reach()) + use.callable->reach()},
                shape);
            ++sequels;
        }
    }

    std::optional<Opening> draftOf(const Entry& entry, const Callable& reading,
                                   const Shape& shape) const
    {
        Draft draft = m_start;
        if (shape.feed(draft, reading, shape.style))
            return std::nullopt;
        if (shape.sequel) {
            const Callable& sequel = *shape.sequel->callable;
            const bool isConfigured = shape.sequel->parameter > 0; // by the objects before it
            if (drive(draft, sequel,
                      {.variesOptions = shape.style.variesOptions,
                       .suppliesOptional = isConfigured || shape.style.suppliesOptional,
                       .subject = shape.outcome,
                       .subjectAt = shape.sequel->parameter}))
                return std::nullopt;
        }
        const Function& function = reading.function;
        Plan plan =
            draft.finish(stepNameOf(function) + shape.suffix,
                         fmt::format("Feeds the input to {}{}.", function.symbol, shape.detail));
        plan.producer = "search";
        plan.target = m_catalogue.library().target;
        return Opening{std::move(plan), function.key(), entry.weight, assumptionsOf(draft)};
    }

    bool isNew(const Opening& opening, const Rivals<Opening>& rivals) const
    {
        const auto isSame = [&](const Opening& other) {
            return other.entry == opening.entry && other.plan.body == opening.plan.body;
        };
        return std::ranges::none_of(rivals, isSame) &&
               std::ranges::none_of(m_openings,
                                    [&](const auto& each) { return isSame(each.front()); });
    }

    void add(const Entry& entry, const Shape& shape)
    {
        Rivals<Opening> rivals;
        const auto addRival = [&](const Callable& reading, const Shape& manner) {
            if (auto opening = draftOf(entry, reading, manner); opening && isNew(*opening, rivals))
                rivals.push_back(std::move(*opening));
        };
        for (const Callable& reading : m_catalogue.readings(*entry.callable)) {
            addRival(reading, shape);
            if (rivals.empty())
                return;
        }
        Shape plain = shape;
        plain.style.variesOptions = false;
        addRival(*entry.callable, plain);

        const int namesakes = ++m_names[rivals.front().plan.name]; // overloads share a name
        for (Opening& rival : rivals)
            rival.plan.name += namesakes > 1 ? "_" + std::to_string(namesakes) : "";
        m_openings.push_back(std::move(rivals));
    }

    const Catalogue& m_catalogue;
    Draft m_start;
    std::vector<Rivals<Opening>> m_openings;
    std::map<std::string, int> m_names;
};

} // namespace

std::vector<Rivals<Opening>> openingsOf(const Catalogue& catalogue,
                                        const std::vector<Entry>& entries)
{
    Openings openings(catalogue);
    for (const Entry& entry : entries | std::views::take(mostEntries)) {
        // A small entry is left to the extensions.
        const int factor =
            takesFormat(catalogue.library(), *entry.callable) ? leastByFactor : lesserByFactor;
        const auto input = entry.callable->inputParameter();
        const bool takesLabel =
            input && factor == lesserByFactor &&
            speaksOf(entry.callable->function.parameters[*input].name, Topic::Label);
        if (entry.weight * factor >= entries.front().weight && !takesLabel)
            openings.addFor(entry);
    }
    return openings.take();
}

} // namespace assay
