#include "engine/edit/clipboard.h"

#include "engine/edit/draws.h"
#include "engine/edit/references.h"
#include "model/format/plan_file.h"
#include "model/message/texts/edits.def"
#include "model/plan/outline.h"

namespace assay {
namespace {

void collectOutermost(const Sequence& sequence, const std::vector<std::string>& ids,
                      Sequence& found)
{
    for (const Step& step : sequence) {
        if (std::ranges::count(ids, step.id) > 0) {
            found.push_back(step);
            continue;
        }
        for (const Sequence* child : childrenOf(step))
            collectOutermost(*child, ids, found);
    }
}

Plan clipOf(const Plan& plan, const std::vector<std::string>& steps)
{
    Plan clip{.name = plan.name,
              .target = {.name = plan.target.name},
              .functions = plan.functions,
              .slices = plan.slices,
              .resources = plan.resources,
              .scratch = plan.scratch,
              .stubs = plan.stubs};
    collectOutermost(plan.body, steps, clip.body);
    const std::set<Place> used = placesUsed(clip);
    dropDeclarations(clip, [&](const Place& place) { return !used.contains(place); });
    return clip;
}

// Whether a step of the clip binds or sets the resource, or advances the piece.
bool makes(const Plan& clip, const std::string& id)
{
    return std::ranges::any_of(allSteps(clip.body), [&](const Step* step) {
        const auto* put = std::get_if<Put>(&step->action);
        const auto* advance = std::get_if<Advance>(&step->action);
        return (step->call() && step->call()->binds == id) || (advance && advance->piece == id) ||
               (put && put->target == Value(value::Resource{id}));
    });
}

// The plan's own variable that stands for one of the clip's.
const std::string* counterpartOf(const Plan& plan, const Plan& clip, const Place& place)
{
    if (place.kind == PlaceKind::Step || makes(clip, place.id))
        return nullptr;
    if (place.kind == PlaceKind::Slice) {
        const Slice& copied = *clip.slice(place.id);
        const auto same = std::ranges::find_if(plan.slices, [&](const Slice& slice) {
            return slice == copied || (slice.remainder && copied.remainder);
        });
        return same == plan.slices.end() ? nullptr : &same->id;
    }
    if (place.kind == PlaceKind::Scratch) {
        const Scratch* own = plan.scratchNamed(place.id);
        return own && *own == *clip.scratchNamed(place.id) ? &own->id : nullptr;
    }
    if (place.kind == PlaceKind::Stub) {
        const Stub* own = plan.stub(place.id);
        return own && *own == *clip.stub(place.id) ? &own->id : nullptr;
    }
    if (place.kind != PlaceKind::Resource)
        return nullptr;
    const Resource* own = plan.resource(place.id);
    return own && own->type == clip.resource(place.id)->type ? &own->id : nullptr;
}

// Gives the clip the ids that it will have in the plan, and drops what the two share.
void fitInto(const Plan& plan, Plan& clip)
{
    std::map<Place, std::string> newIds;
    std::set<Place> shared;
    Plan taken = plan;
    forEachDefinition(clip, [&](PlaceKind kind, const std::string& id) {
        if (const std::string* own = counterpartOf(plan, clip, {kind, id})) {
            newIds[{kind, id}] = *own;
            shared.insert({kind, *own});
        } else {
            taken.slices.push_back({newIds[{kind, id}] = taken.freshId(id)});
        }
    });
    const auto rename = [&](PlaceKind kind, std::string& id) {
        if (const auto found = newIds.find({kind, id}); found != newIds.end())
            id = found->second;
    };
    forEachReference(clip, rename);
    forEachDefinition(clip, rename);
    dropDeclarations(clip, [&](const Place& place) { return shared.contains(place); });
    saltApart(clip, plan);
}

Edited pasteClip(Plan plan, Plan clip, const Position& at)
{
    Plan pasted = plan;
    const auto slot = slotOf(pasted.body, at);
    if (!slot || clip.body.empty())
        return {std::move(plan)};
    fitInto(plan, clip);
    slot->sequence->insert(slot->at(), clip.body.begin(), clip.body.end());
    if (nestingOf(pasted.body) > maxPlanDepth)
        return {std::move(plan)};
    pasted.functions.merge(clip.functions);
    pasted.slices.insert(std::ranges::find_if(pasted.slices, &Slice::remainder),
                         clip.slices.begin(), clip.slices.end());
    std::ranges::move(clip.resources, std::back_inserter(pasted.resources));
    std::ranges::move(clip.scratch, std::back_inserter(pasted.scratch));
    std::ranges::move(clip.stubs, std::back_inserter(pasted.stubs));
    return {std::move(pasted), {PlaceKind::Step, clip.body.front().id}};
}

} // namespace

std::string copySteps(const Plan& plan, const std::vector<std::string>& steps)
{
    return planToJson(clipOf(plan, steps));
}

Edited pasteSteps(Plan plan, std::string_view text, const Position& at)
{
    return pasteClip(std::move(plan), parsePlan(text, inWords(text::editClipboard())), at);
}

Edited duplicateSteps(Plan plan, const std::vector<std::string>& steps)
{
    Plan clip = clipOf(plan, steps);
    const Position at{Anchor::After, clip.body.empty() ? "" : clip.body.back().id};
    return pasteClip(std::move(plan), std::move(clip), at);
}

} // namespace assay
