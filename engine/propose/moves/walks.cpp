#include "engine/propose/moves/walks.h"

#include "engine/api/vocabulary.h"
#include "engine/propose/draft/loops.h"

#include <ranges>

namespace assay {
namespace {

constexpr int turnsOfWalk = 6;
constexpr std::size_t mostWays = 3;

// It leads from an object to a part or a neighbour, and needs no more than a position or the whole.
bool leadsOn(const Catalogue& catalogue, const Usable& use)
{
    const Callable& callable = *use.callable;
    const auto product = productOf(callable);
    const std::string& symbol = callable.function.symbol;
    const bool takesPosition =
        std::ranges::any_of(callable.function.parameters, [](const auto& each) {
            return each.type.isInteger() && speaksOf(each.name, Topic::Position);
        });
    return product && (product->isBorrowed || product->storage == Storage::Object) &&
           !isStandard(product->pointer) && !callable.inputParameter() &&
           !catalogue.changes(callable, use.parameter) && !speaksOf(symbol, Topic::Upward) &&
           (takesPosition || speaksOf(symbol, Topic::Downward) || speaksOf(symbol, Topic::Along) ||
            speaksOf(symbol, Topic::Iterator));
}

std::vector<Usable> waysFrom(const Catalogue& catalogue, const Type& object, std::string_view maker)
{
    std::vector<Usable> ways = catalogue.usersOf(object, maker);
    std::erase_if(ways, [&](const Usable& use) { return !leadsOn(catalogue, use); });
    return ways;
}

// Draws one of the ways, and takes it.
bool draftTurn(Draft& draft, const std::string& walker, const std::vector<Usable>& ways)
{
    const auto last = static_cast<std::int64_t>(ways.size()) - 1;
    const Value way =
        last == 0 ? Value() : draft.vary(value::Bounded{{}, 0, last}, "way", SliceOrigin::Turn);
    Sequence rest;
    for (std::size_t index = 0; index < ways.size(); ++index) {
        const auto answer =
            draft.prepare(*ways[index].callable, {.variesOptions = true,
                                                  .isRepeated = true,
                                                  .subject = walker,
                                                  .subjectAt = ways[index].parameter});
        if (!std::holds_alternative<Prepared>(answer))
            return false;
        const std::size_t start = draft.steps();
        draft.addCall(std::get<Prepared>(answer), walker);
        if (index > 0) {
            const condition::Compare isDrawn{way, Comparison::Equal,
                                             value::Number{std::to_string(index)}};
            draft.append("which_way", Choice{isDrawn, draft.takeStepsFrom(start), std::move(rest)});
        }
        rest = index + 1 < ways.size() ? draft.takeStepsFrom(start) : Sequence();
    }
    return true;
}

void offerWalk(Offers& offers, const Usable& firstStep)
{
    Draft draft = offers.draft();
    if (draft.call(*firstStep.callable, {.variesOptions = true,
                                         .subject = offers.subject().id,
                                         .subjectAt = firstStep.parameter}))
        return;
    const LiveObject walker = draft.objects().back();
    std::vector<Usable> ways = waysFrom(offers.catalogue(), walker.pointer, walker.maker);
    std::erase_if(ways, [&](const Usable& way) {
        const Product next = *productOf(*way.callable);
        const Product held = *productOf(*firstStep.callable);
        return !sameBase(next.pointer, held.pointer) || next.storage != held.storage ||
               next.pointer.isConst != held.pointer.isConst;
    });
    ways.resize(std::min(ways.size(), mostWays));
    if (ways.empty())
        return;

    const std::size_t start = draft.steps();
    if (!draftTurn(draft, walker.id, ways))
        return;
    if (productOf(*firstStep.callable)->isBorrowed)
        stopWhen(draft, "walked_off", condition::NotCreated{walker.id});
    draft.append("walk", Loop{turnsOfWalk, draft.takeStepsFrom(start)});
    offers.offer(draft, "walk from " + firstStep.callable->function.key(), offers.spot().last);
}

} // namespace

void offerWalks(Offers& offers)
{
    const LiveObject& subject = offers.subject();
    if (offers.spot().isEarly || offers.spot().isOnWalk)
        return;
    std::set<std::string> reached; // one walk for each type is enough
    for (const Usable& way : waysFrom(offers.catalogue(), subject.pointer, subject.maker)) {
        if (!speaksOf(way.callable->function.symbol, Topic::Along) &&
            reached.insert(productOf(*way.callable)->pointer.resolved).second)
            offerWalk(offers, way);
    }
}

} // namespace assay
