#include "engine/edit/rename.h"

#include "engine/edit/identifiers.h"
#include "engine/edit/references.h"
#include "model/message/texts/edits.def"

namespace assay {
namespace {

bool isTaken(const Plan& plan, const Place& place, const std::string& id)
{
    const PlaceKind kind = place.kind;
    if (kind == PlaceKind::Function) {
        const Function* renamed = plan.function(place.id);
        return plan.function(id + (renamed ? renamed->overload : "")) != nullptr;
    }
    if (kind == PlaceKind::RawBlock)
        return std::ranges::count(plan.rawBlocks, id, &RawBlock::id) > 0;
    return kind != PlaceKind::Plan && plan.freshId(id) != id;
}

// An overload stays one, under its new symbol.
Edited renameFunction(Plan plan, const std::string& from, const std::string& symbol)
{
    auto entry = plan.functions.extract(from);
    const std::string to = symbol + (entry ? entry.mapped().overload : "");
    if (entry) {
        entry.key() = to;
        entry.mapped().symbol = symbol;
        plan.functions.insert(std::move(entry));
    }
    forEachReference(plan, [&](PlaceKind kind, std::string& key) {
        if (kind == PlaceKind::Function && key == from)
            key = to;
    });
    for (auto& [key, function] : plan.functions) {
        for (Fact& fact : function.contract.facts) {
            if (fact.claim == Claim(claim::ReturnsOwned{from}))
                fact.claim = claim::ReturnsOwned{to};
            if (auto* sized = std::get_if<claim::SizedBy>(&fact.claim);
                sized && sized->query == from)
                sized->query = to;
        }
    }
    return {std::move(plan), {PlaceKind::Function, to}};
}

} // namespace

std::optional<Message> objectionToName(const Plan& plan, const Place& place, const std::string& id)
{
    if (!isIdentifier(id))
        return text::editNotIdentifier(id);
    if (id != place.id && isTaken(plan, place, id))
        return text::editIdTaken(id);
    return std::nullopt;
}

Edited renamePlace(Plan plan, const Place& place, const std::string& id)
{
    if (objectionToName(plan, place, id))
        return {std::move(plan), place};
    if (place.kind == PlaceKind::Plan) {
        plan.name = id;
        return {std::move(plan), place};
    }
    if (place.kind == PlaceKind::Function)
        return renameFunction(std::move(plan), place.id, id);
    const auto rename = [&](PlaceKind kind, std::string& each) {
        if (kind == place.kind && each == place.id)
            each = id;
    };
    forEachReference(plan, rename);
    forEachDefinition(plan, rename);
    return {std::move(plan), {place.kind, id}};
}

} // namespace assay
