// S3: the plan is a well-formed tree that does some work, and says which call does what.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

#include <unordered_set>

namespace assay {
namespace {

constexpr Code badRole{"S3.BAD_ROLE"};
constexpr Code emptyBody{"S3.EMPTY"};
constexpr Code noWork{"S3.NO_WORK"};
constexpr Code appEntry{"S3.APP_ENTRY"};
constexpr Code destroyNoTarget{"S3.DESTROY_NO_TARGET"};
constexpr Code createNoBind{"S3.CREATE_NO_BIND"};
constexpr Code duplicateId{"S3.DUPLICATE_ID"};
constexpr Code unreachable{"S3.UNREACHABLE"};

void checkRole(const CallSite& site, Checked& found)
{
    if (site.function.role.known())
        return;
    Function mended = site.function;
    mended.role = !site.call.binds.empty()      ? Role::Create
                  : !site.call.destroys.empty() ? Role::Destroy
                                                : Role::Consume;
    found.block(badRole, site.place(), text::s3BadRole(mended.symbol, site.function.role.word()),
                {text::mendSetRole(mended.symbol, mended.role.word()), {edit::Declare{mended}}});
}

void checkDestroyed(const PlanIndex& index, const CallSite& site, Checked& found)
{
    const auto isBranch = [](const std::string& marker) { return marker.starts_with("__branch"); };
    if (std::ranges::any_of(site.call.markers, isBranch))
        return;
    for (const auto& [name, value] : site.call.arguments) {
        const auto* whole = std::get_if<value::Resource>(&value);
        const Resource* resource = whole ? index.resource(whole->resource) : nullptr;
        if (!resource || endsResource(site.call, resource->id))
            continue;
        const Fact* fact = site.function.contract.find(name, Property::Released);
        const Parameter* released = fact || site.passing(site.call.destroys)
                                        ? nullptr
                                        : releasingParameter(site.function, *resource);
        if (!fact && (!released || released->name != name))
            continue;
        return found.report(blockUnless(fact && fact->isGuess()), destroyNoTarget, site.place(name),
                            text::s3DestroyNoTarget(site.function.symbol, resource->id),
                            nameDestroyed(site.step, resource->id));
    }
}

void checkCreated(const PlanIndex& index, const CallSite& site, Checked& found)
{
    if (site.function.role == Role::Create && site.call.binds.empty() && !site.call.once &&
        !dropsItsResult(index, site))
        found.warn(createNoBind, site.place(), text::s3CreateNoBind(site.function.symbol),
                   bindResult(index.plan(), site));
}

bool doesWork(const CallSite& site)
{
    return site.function.role == Role::Create || site.function.role == Role::Consume ||
           std::ranges::any_of(site.call.arguments, [](const Argument& argument) {
               return sliceOf(argument.value) || scratchOf(argument.value) ||
                      stubOf(argument.value);
           });
}

void checkWork(const Subject& subject, Checked& found)
{
    if (subject.plan.appEntry)
        found.note(appEntry, {}, text::s3AppEntry(subject.plan.appEntry->symbol),
                   {text::mendNothing()});
    else if (std::ranges::none_of(subject.index.steps(), [](auto* step) { return step->call(); }))
        found.block(emptyBody, {}, text::s3Empty(), {text::mendAddInputCall()});
    else if (std::ranges::none_of(subject.index.calls(), doesWork))
        found.block(noWork, {}, text::s3NoWork(), {text::mendAddInputCall()});
}

// An edit finds the first holder of an id, so that is the one that a fix renames or removes.
void checkIds(const Subject& subject, Checked& found)
{
    for (const Step* step : subject.index.steps()) {
        const Step* first = subject.index.step(step->id);
        if (first == step)
            continue;
        const Place place{PlaceKind::Step, step->id};
        const Step renamed{subject.plan.freshId(step->id), first->action, first->location};
        found.block(duplicateId, place, text::s3DuplicateId(step->id),
                    {text::mendRenameFirst(renamed.id),
                     {edit::InsertStep{{Anchor::After, step->id}, renamed}, edit::Remove{place}}});
    }
    const auto checkList = [&](const auto& items, PlaceKind kind) {
        std::unordered_set<std::string_view> seen;
        for (const auto& item : items) {
            if (!seen.insert(item.id).second)
                found.block(duplicateId, {kind, item.id}, text::s3DuplicateId(item.id),
                            {text::mendKeepLast(item.id), {edit::Remove{{kind, item.id}}}});
        }
    };
    checkList(subject.plan.slices, PlaceKind::Slice);
    checkList(subject.plan.resources, PlaceKind::Resource);
    checkList(subject.plan.scratch, PlaceKind::Scratch);
    checkList(subject.plan.stubs, PlaceKind::Stub);
}

} // namespace

Verdict checkOrdering(const Subject& subject)
{
    Checked found;
    for (const CallSite& site : subject.index.calls()) {
        checkRole(site, found);
        checkDestroyed(subject.index, site, found);
        checkCreated(subject.index, site, found);
    }
    checkWork(subject, found);
    checkIds(subject, found);
    for (const Step* step : subject.index.steps())
        checkShape(subject.index, *step, found);
    for (const std::string& step : subject.lifetimes.unreachable)
        found.warn(unreachable, {PlaceKind::Step, step}, text::s3Unreachable(step),
                   removeStep(step));
    found.evidence = {counted("steps", text::figureSteps(), subject.index.steps().size()),
                      counted("calls", text::figureCalls(), subject.index.calls().size())};
    return found;
}

} // namespace assay
