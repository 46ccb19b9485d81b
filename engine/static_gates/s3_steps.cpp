// S3: each step is well formed where it stands.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/match.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code exitOutsideLoop{"S3.EXIT_OUTSIDE_LOOP"};
constexpr Code noTurns{"S3.NO_TURNS"};
constexpr Code badOdds{"S3.BAD_ODDS"};
constexpr Code badPut{"S3.BAD_PUT"};
constexpr Code onceBinds{"S3.ONCE_BINDS"};

Fix replaceAction(const Step& step, auto action, Message advice)
{
    return {std::move(advice), {edit::ReplaceStep{{step.id, std::move(action), step.location}}}};
}

// An undeclared resource is for S1 to report.
bool canBeSet(const PlanIndex& index, const Value& target)
{
    if (const auto* whole = std::get_if<value::Resource>(&target)) {
        const Resource* resource = index.resource(whole->resource);
        return !resource ||
               (resource->storage != Storage::Inline && resource->storage != Storage::Out);
    }
    const auto* named = std::get_if<value::Scratch>(&target);
    const Scratch* scratch = named ? index.scratch(named->scratch) : nullptr;
    return scratch && (scratch->kind == ScratchKind::Size || scratch->kind == ScratchKind::Pointer);
}

} // namespace

void checkShape(const PlanIndex& index, const Step& step, Checked& found)
{
    const auto block = [&](Code code, Message message, Fix fix) {
        found.block(code, {PlaceKind::Step, step.id}, std::move(message), std::move(fix));
    };
    match(
        step.action,
        [&](const Exit& exit) {
            if (exit.scope == ExitScope::Loop && !index.loopAround(step))
                block(exitOutsideLoop, text::s3ExitOutsideLoop(step.id),
                      replaceAction(step, Exit{}, text::mendLeaveHarness()));
        },
        [&](const Loop& loop) {
            if (loop.maxTurns < 1)
                block(noTurns, text::s3NoTurns(step.id, loop.maxTurns),
                      replaceAction(step, Loop{1, loop.body, loop.turns}, text::mendOneTurn()));
        },
        [&](const Choice& choice) {
            const auto* draw = std::get_if<condition::Sometimes>(&choice.when);
            if (!draw || draw->oneIn >= 1)
                return;
            const Choice even{condition::Sometimes{2, draw->salt}, choice.then, choice.otherwise};
            block(badOdds, text::s3BadOdds(step.id, draw->oneIn),
                  replaceAction(step, even, text::mendEvenOdds()));
        },
        [&](const Put& put) {
            if (!canBeSet(index, put.target))
                block(badPut, text::s3BadPut(step.id), removeStep(step.id));
        },
        [&](const Call& call) {
            if (call.once && (!call.binds.empty() || !call.destroys.empty()))
                block(onceBinds, text::s3OnceBinds(step.id),
                      {text::mendRunAlways(step.id),
                       {changedCall(step, [](Call& each) { each.once = false; })}});
        },
        [](const auto&) {});
}

} // namespace assay
