#include "engine/edit/palette.h"

#include "engine/edit/java_arguments.h"
#include "engine/edit/signature.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "model/api/java_types.h"
#include "model/text/characters.h"

#include <iterator>
#include <sstream>

namespace assay {
namespace {

bool holdsAll(std::string_view text, const std::vector<std::string>& terms)
{
    const std::string lower = lowered(text);
    return std::ranges::all_of(
        terms, [&](const std::string& term) { return lower.find(term) != std::string::npos; });
}

const Resource* resourceMeant(const Plan& plan, const Place& selected)
{
    if (selected.kind == PlaceKind::Resource)
        return plan.resource(selected.id);
    const Step* step = selected.kind == PlaceKind::Step ? plan.step(selected.id) : nullptr;
    if (!step || !step->call())
        return nullptr;
    for (const Value* value : valuesOf(*step)) {
        if (const std::string* id = resourceOf(*value); id && step->call()->binds.empty())
            return plan.resource(*id);
    }
    return plan.resource(step->call()->binds);
}

bool takes(const Function& function, const Resource& resource)
{
    const auto isExact = [&](const Parameter& each) {
        return fitOf(resource, each.type) == Fit::Exact;
    };
    return std::ranges::any_of(function.parameters, isExact) ||
           (resource.type.isBytePointer() && releasingParameter(function, resource));
}

bool takes(const Function& function, const Slice& slice)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return fitOf(slice, each.type) == Fit::Exact && (slice.fixedWidth() || each.type.isConst);
    });
}

bool takes(const Function& function, const Scratch& scratch)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return scratchArgument(scratch, each.type).has_value();
    });
}

bool takes(const Function& function, const Stub& stub)
{
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        return fitOf(stub, each.type) == Fit::Exact;
    });
}

template <class Part>
bool takesInJava(const Function& function, const Part* part)
{
    return part && std::ranges::any_of(function.parameters, [&](const Parameter& each) {
               return suitsJava(*part, each.type);
           });
}

bool fitsSelection(const Plan& plan, const Function& function, const Place& selected)
{
    if (plan.target.language == Language::Jvm) {
        if (selected.kind == PlaceKind::Slice)
            return takesInJava(function, plan.slice(selected.id));
        return selected.kind == PlaceKind::Scratch
                   ? takesInJava(function, plan.scratchNamed(selected.id))
                   : takesInJava(function, resourceMeant(plan, selected));
    }
    if (selected.kind == PlaceKind::Slice && plan.slice(selected.id))
        return takes(function, *plan.slice(selected.id));
    if (selected.kind == PlaceKind::Scratch && plan.scratchNamed(selected.id))
        return takes(function, *plan.scratchNamed(selected.id));
    if (selected.kind == PlaceKind::Stub && plan.stub(selected.id))
        return takes(function, *plan.stub(selected.id));
    const Resource* resource = resourceMeant(plan, selected);
    return resource && takes(function, *resource);
}

// Whether the plan already has each object that a call would need.
bool isWithinReach(const Plan& plan, const Function& function)
{
    return std::ranges::all_of(function.parameters, [&](const Parameter& each) {
        const bool isObject =
            plan.target.language == Language::Jvm
                ? javaShapeOf(each.type) == JavaShape::Object
                : each.type.indirection == 1 &&
                      (each.type.base == BaseType::Record || isUnresolved(each.type));
        return !isObject || function.contract.has(each.name, Property::Filled) ||
               std::ranges::any_of(plan.resources, [&](const Resource& resource) {
                   return fitOf(resource, each.type) == Fit::Exact;
               });
    });
}

std::vector<PaletteEntry> allEntries(const Plan& plan, const Api* api)
{
    std::vector<PaletteEntry> entries;
    if (api) {
        for (const ApiFunction& each : api->functions) {
            const Function* own = plan.function(each.function.key());
            entries.push_back(
                {own ? *own : each.function, false, each.documentation, each.uncallable});
        }
    }
    for (const auto& [key, function] : plan.functions) {
        if (!api || !api->function(key))
            entries.push_back({function});
    }
    return entries;
}

} // namespace

std::vector<PaletteEntry> palette(const Plan& plan, const Api* api, const Place& selected,
                                  std::string_view search)
{
    std::istringstream typed(lowered(search));
    const std::vector<std::string> terms{std::istream_iterator<std::string>(typed), {}};

    // Equal ranks keep the headers' order.
    std::multimap<std::array<bool, 5>, PaletteEntry, std::greater<>> ranked;
    for (PaletteEntry& entry : allEntries(plan, api)) {
        const Function& function = entry.function;
        if (!holdsAll(prototypeOf(function), terms))
            continue;
        entry.fits = fitsSelection(plan, function, selected);
        const std::array rank{lowered(function.symbol) == lowered(search),
                              holdsAll(function.symbol, terms), entry.fits, !entry.caution,
                              isWithinReach(plan, function)};
        ranked.emplace(rank, std::move(entry));
    }
    std::vector<PaletteEntry> entries;
    for (auto& [rank, entry] : ranked)
        entries.push_back(std::move(entry));
    return entries;
}

} // namespace assay
