#include "backends/emitters/c/refusals.h"

#include "backends/emitters/c/attempts.h"
#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/types.h"
#include "backends/emitters/c/value_refusals.h"
#include "backends/emitters/c/variable_refusals.h"
#include "backends/emitters/source/grammar.h"
#include "model/match.h"
#include "model/message/texts/emit.def"

#include <set>

namespace assay::source {
namespace {

void checkFunction(const Plan& plan, const Call& call, const Place& place)
{
    const Function* function = plan.function(call.function);
    require(function != nullptr, text::emitUnknownFunction(call.function), place);
    const Place declared{PlaceKind::Function, call.function};
    const bool isCxx = plan.target.language == Language::Cxx;
    require(isCxx ? isCxxName(function->symbol) : isIdentifier(function->symbol),
            text::emitNotSymbol(function->symbol), declared);
    require(isCxx || function->form == CallForm::Free, text::emitNeedsCxx(function->symbol),
            declared);
    checkSignature(plan, *function, declared);
    if (function->form == CallForm::Method || function->form == CallForm::Destructor)
        require(!function->parameters.empty() && function->parameters.front().type.isPointer() &&
                    !function->parameters.front().hasDefault,
                text::emitNoSelf(function->symbol), declared);

    bool leftOut = false;
    for (const Parameter& parameter : function->parameters) {
        const Place edge{PlaceKind::Step, place.id, parameter.name};
        const Argument* given = call.argument(parameter.name);
        const bool isDefault =
            given ? std::holds_alternative<value::Default>(given->value) : leftOut;
        require(given != nullptr || (leftOut && parameter.hasDefault),
                text::emitMissingArgument(function->symbol, parameter.name), edge);
        require(isDefault || !leftOut, text::emitAfterDefault(parameter.name), edge);
        leftOut = isDefault;
    }
}

void checkCall(const Plan& plan, const Call& call, const Place& place)
{
    const Function& function = *plan.function(call.function);
    for (const Argument& argument : call.arguments) {
        const Place edge{PlaceKind::Step, place.id, argument.parameter};
        const Parameter* parameter = function.parameter(argument.parameter);
        require(parameter != nullptr || function.variadic,
                text::emitUnknownParameter(function.symbol, argument.parameter), edge);
        checkValue(plan, argument.value, parameter, edge);
    }
    for (const auto* ids : {&call.guards, &call.alsoDestroys, &call.handsOver}) {
        for (const std::string& id : *ids)
            checkValue(plan, value::Resource{id}, nullptr, place);
    }
    for (const std::string& id : {call.binds, call.destroys}) {
        if (!id.empty())
            checkValue(plan, value::Resource{id}, nullptr, place);
    }
}

void checkNumber(const Plan& plan, const Value& value, const Place& place)
{
    const auto* input = std::get_if<value::Input>(&value);
    const bool isPointer = (input && !plan.slice(input->slice)->fixedWidth()) ||
                           std::holds_alternative<value::Resource>(value) ||
                           std::holds_alternative<value::Text>(value) || stubOf(value) != nullptr;
    require(!isPointer, text::emitNotCount(place.id), place);
}

void checkAttempt(const Plan& plan, const Attempt& attempt, const Place& place)
{
    require(attempt.catches.empty() || plan.target.language == Language::Cxx,
            text::emitNeedsCxx(place.id), place);
    for (const std::string& type : attempt.catches)
        checkType(plan, type, place);
}

void checkPut(const Plan& plan, const Put& put, const Place& place)
{
    checkValue(plan, put.target, nullptr, place);
    const auto* named = std::get_if<value::Scratch>(&put.target);
    const auto* resource = std::get_if<value::Resource>(&put.target);
    const ScratchKind kind = named ? plan.scratchNamed(named->scratch)->kind : ScratchKind::Bytes;
    const Storage storage = resource ? plan.resource(resource->resource)->storage : Storage::Out;
    require(kind == ScratchKind::Size || kind == ScratchKind::Pointer ||
                (storage != Storage::Out && storage != Storage::Inline),
            text::emitPutTarget(place.id), place);
}

void checkAdvance(const Plan& plan, const Advance& advance, const Place& place)
{
    const Slice* piece = plan.slice(advance.piece);
    require(piece && piece->origin == SliceOrigin::Piece, text::emitNotPiece(advance.piece), place);
    checkNumber(plan, advance.count, place);
}

// What stands around a step.
struct Nesting {
    std::vector<std::string> loops;
    int attempts = 0;
};

void checkValues(const Plan& plan, const Step& step, const Nesting& nesting, const Place& place)
{
    for (const Value* value : valuesOf(step)) {
        if (!step.call())
            checkValue(plan, *value, nullptr, place);
        if (const auto* turn = std::get_if<value::TurnOf>(value))
            require(std::ranges::count(nesting.loops, turn->step) > 0,
                    text::emitNotInLoop(step.id, turn->step), place);
    }
}

void checkAction(const Plan& plan, const Step& step, Nesting& nesting, const Place& place)
{
    const auto check = [&](const Value& value) { checkValue(plan, value, nullptr, place); };
    match(
        step.action, [&](const Call& call) { checkCall(plan, call, place); },
        [&](const Assign& assign) { check(assign.target); },
        [&](const Choice& choice) {
            match(
                choice.when, [](const condition::Compare&) {}, [](const condition::Sometimes&) {},
                [&](const auto& test) { check(value::Resource{test.resource}); });
        },
        [&](const Loop& loop) {
            if (loop.turns)
                checkNumber(plan, *loop.turns, place);
            nesting.loops.push_back(step.id);
        },
        [&](const Exit& exit) {
            require(!nesting.loops.empty() || exit.scope != ExitScope::Loop,
                    text::emitExitOutsideLoop(step.id), place);
        },
        [&](const Attempt& attempt) {
            checkAttempt(plan, attempt, place);
            require(++nesting.attempts <= deepestAttempt,
                    text::emitAttemptsTooDeep(step.id, deepestAttempt), place);
        },
        [&](const Put& put) { checkPut(plan, put, place); },
        [&](const Advance& advance) { checkAdvance(plan, advance, place); });
}

void checkSteps(const Plan& plan, const Sequence& steps, const Nesting& around)
{
    for (const Step& step : steps) {
        const Place place{PlaceKind::Step, step.id};
        Nesting inside = around;
        checkValues(plan, step, around, place);
        checkAction(plan, step, inside, place);
        for (const Sequence* inner : childrenOf(step))
            checkSteps(plan, *inner, inside);
    }
}

} // namespace

void requireExpressible(const Plan& plan)
{
    std::set<Place> seen;
    const auto unique = [&](PlaceKind kind, const std::string& id) {
        Place place{kind, id};
        require(seen.insert(place).second, text::emitDuplicateId(id), place);
        return place;
    };
    for (const Slice& slice : plan.slices)
        checkSlice(plan, slice, unique(PlaceKind::Slice, slice.id));
    for (const Resource& resource : plan.resources)
        checkResource(plan, resource, unique(PlaceKind::Resource, resource.id));
    for (const Scratch& scratch : plan.scratch)
        checkScratch(plan, scratch, unique(PlaceKind::Scratch, scratch.id));
    for (const Stub& stub : plan.stubs)
        checkStub(plan, stub, unique(PlaceKind::Stub, stub.id));
    // All functions first, since a value may refer to a later call.
    for (const Step* step : allSteps(plan.body)) {
        const Place place = unique(PlaceKind::Step, step->id);
        if (step->call())
            checkFunction(plan, *step->call(), place);
    }
    checkSteps(plan, plan.body, {});
    for (const RawBlock& raw : plan.rawBlocks) {
        if (raw.position == RawPosition::Before || raw.position == RawPosition::After)
            require(plan.step(raw.step) != nullptr, text::emitUnknownStep(raw.step),
                    {PlaceKind::RawBlock, raw.id});
    }
}

} // namespace assay::source
