#include "engine/edit/rename.h"

#include "engine/edit/identifiers.h"
#include "engine/edit/references.h"
#include "model/message/texts/edits.def"

namespace assay {
namespace {

bool isTaken(const Plan& plan, PlaceKind kind, const std::string& id)
{
    if (kind == PlaceKind::Function)
        return plan.function(id) != nullptr;
    if (kind == PlaceKind::RawBlock)
        return std::ranges::count(plan.rawBlocks, id, &RawBlock::id) > 0;
    return kind != PlaceKind::Plan && plan.freshId(id) != id;
}

void renameFunction(Plan& plan, const std::string& from, const std::string& to)
{
    if (auto entry = plan.functions.extract(from)) {
        entry.key() = to;
        entry.mapped().symbol = to;
        plan.functions.insert(std::move(entry));
    }
    for (auto& [key, function] : plan.functions) {
        for (Fact& fact : function.contract.facts) {
            if (fact.claim == Claim(claim::ReturnsOwned{from}))
                fact.claim = claim::ReturnsOwned{to};
        }
    }
}

} // namespace

std::optional<Message> objectionToName(const Plan& plan, const Place& place, const std::string& id)
{
    if (!isIdentifier(id))
        return text::editNotIdentifier(id);
    if (id != place.id && isTaken(plan, place.kind, id))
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
    const auto rename = [&](PlaceKind kind, std::string& each) {
        if (kind == place.kind && each == place.id)
            each = id;
    };
    forEachReference(plan, rename);
    forEachDefinition(plan, rename);
    if (place.kind == PlaceKind::Function)
        renameFunction(plan, place.id, id);
    return {std::move(plan), {place.kind, id}};
}

} // namespace assay
