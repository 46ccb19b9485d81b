#include "backends/jvm/lowering/steps.h"

#include "backends/emitters/c/refusals.h"
#include "backends/jvm/lowering/calls.h"
#include "backends/jvm/lowering/catches.h"
#include "backends/jvm/lowering/guards.h"
#include "model/match.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/java_emit.def"

namespace assay::java {
namespace {

Place placeOf(const Step& step)
{
    return {PlaceKind::Step, step.id};
}

JavaBlock standingFor(const Step& step, JavaBlock block)
{
    for (JavaStatement& statement : block)
        statement.places.push_back(placeOf(step));
    return block;
}

JavaStatement running(const Step& step, JavaStatement statement)
{
    statement.step = step.id;
    return statement;
}

class JavaSteps {
public:
    JavaSteps(const Plan& plan, JavaVariables& variables)
        : m_plan(plan),
          m_variables(variables),
          m_catches(plan),
          m_countsTurns(std::ranges::count(plan.slices, SliceOrigin::Turn, &Slice::origin) > 0 ||
                        std::ranges::any_of(allSteps(plan.body),
                                            [](const Step* step) { return isOptional(*step); }))
    {
    }

    JavaBlock sequence(std::span<const Step> steps, Created known)
    {
        JavaBlock block;
        while (!steps.empty() && canComplete(block)) {
            const GuardedSteps run = guardedAtStartOf(m_plan, steps, known);
            const std::span<const Step> life = lifeAtStartOf(m_plan, steps);
            std::span<const Step> done = steps.first(1);
            if (!run.steps.empty() && !splitsLife(run.steps, steps)) {
                done = run.steps;
                block.push_back(guarded(run, known));
            } else if (!life.empty()) {
                done = life;
                extend(block, closing(life, known));
            } else {
                extend(block, single(steps.front(), known));
            }
            for (const Step& step : done)
                known = createdAfter(m_plan, step, std::move(known));
            steps = steps.subspan(done.size());
        }
        return block;
    }

private:
    JavaValues valuesOf(const Step& step) const
    {
        return {m_plan, m_variables, m_counters, placeOf(step)};
    }

    JavaTerm isCreated(const std::string& resource, const Step& step) const
    {
        return binaryTerm("boolean", m_variables.resource(resource, placeOf(step)),
                          "!=", nullTerm({}));
    }

    bool splitsLife(std::span<const Step> run, std::span<const Step> steps) const
    {
        for (std::size_t start = 0; start < run.size(); ++start) {
            if (start + lifeAtStartOf(m_plan, steps.subspan(start)).size() > run.size())
                return true;
        }
        return false;
    }

    JavaStatement guarded(const GuardedSteps& run, Created known)
    {
        const Step& first = run.steps.front();
        JavaTerm test = isCreated(run.tested.front(), first);
        for (const std::string& resource : std::span(run.tested).subspan(1))
            test = binaryTerm("boolean", test, "&&", isCreated(resource, first));
        known.insert(run.tested.begin(), run.tested.end());
        JavaStatement made = testing(test, sequence(run.steps, known));
        for (const Step& step : run.steps) {
            if (step.call())
                made.skipped.push_back(step.id);
        }
        return made;
    }

    JavaBlock closing(std::span<const Step> life, const Created& known)
    {
        const Step& closer = life.back();
        calleeOf(m_plan, closer);
        JavaBlock block = single(life.front(), known);
        JavaStatement scope{.act = Act::Closing, .step = closer.id};
        scope.local = m_variables.resource(life.front().call()->binds, placeOf(closer)).local;
        scope.body =
            sequence(life.subspan(1, life.size() - 2), createdAfter(m_plan, life.front(), known));
        block.push_back(scope);
        if (canComplete(block))
            extend(block, standingFor(closer, {setting(scope.local, nullTerm({}))}));
        return block;
    }

    JavaBlock single(const Step& step, const Created& known)
    {
        if (const GuardedSteps run = guardedAtStartOf(m_plan, {&step, 1}, known);
            !run.steps.empty())
            return {guarded(run, known)};
        return standingFor(
            step, match(
                      step.action,
                      [&](const Call&) { return lowerCall(m_plan, m_variables, m_counters, step); },
                      [&](const Assign&) -> JavaBlock {
                          throw EmitRefused(text::javaEmitNoFields(), placeOf(step));
                      },
                      [&](const Choice& choice) { return branch(step, choice, known); },
                      [&](const Loop& loop) { return repeat(step, loop, known); },
                      [&](const Exit& exit) { return leave(step, exit); },
                      [&](const Attempt& each) { return attempt(step, each, known); },
                      [&](const Put& each) { return put(step, each); },
                      [&](const Advance& each) { return advance(step, each); }));
    }

    JavaBlock branch(const Step& step, const Choice& choice, const Created& known)
    {
        Created ifTrue = known;
        Created ifFalse = known;
        JavaTerm test = match(
            choice.when,
            [&](const condition::Created& created) {
                ifTrue.insert(created.resource);
                return isCreated(created.resource, step);
            },
            [&](const condition::NotCreated& missing) {
                ifFalse.insert(missing.resource);
                return negated(isCreated(missing.resource, step));
            },
            [&](const condition::Compare& compare) { return valuesOf(step).comparison(compare); },
            [](const condition::Sometimes& chance) {
                return helperTerm("boolean", "oneIn",
                                  {intTerm(std::max(1, chance.oneIn)), saltTerm(chance.salt)});
            });
        JavaStatement made = running(step, testing(std::move(test), sequence(choice.then, ifTrue)));
        made.otherwise = sequence(choice.otherwise, ifFalse);
        made.isOptional = isOptional(step);
        return {std::move(made)};
    }

    JavaBlock repeat(const Step& step, const Loop& loop, const Created& known)
    {
        JavaBlock block;
        const JavaTerm turn = m_variables.add({"turn", "int"});
        JavaStatement made{Act::Loop, binaryTerm("boolean", turn, "<", intTerm(loop.maxTurns)),
                           turn.local};
        if (loop.turns) {
            const JavaTerm limit = m_variables.add({step.id + "_turns", "long", {}, longTerm(0)});
            block.push_back(setting(limit.local, valuesOf(step).as(*loop.turns, "long")));
            made.value =
                binaryTerm("boolean", made.value, "&&", binaryTerm("boolean", turn, "<", limit));
        }
        if (m_countsTurns)
            made.body.push_back(doing(helperTerm("void", "nextTurn")));
        m_counters[step.id] = turn.local;
        extend(made.body, sequence(loop.body, createdThroughout(step, known)));
        m_counters.erase(step.id);
        block.push_back(running(step, std::move(made)));
        return block;
    }

    JavaBlock leave(const Step& step, const Exit& exit) const
    {
        const bool leavesLoop = exit.scope == ExitScope::Loop;
        source::require(!leavesLoop || !m_counters.empty(), text::emitExitOutsideLoop(step.id),
                        placeOf(step));
        return {running(step, {leavesLoop ? Act::Break : Act::Return})};
    }

    JavaBlock attempt(const Step& step, const Attempt& attempt, const Created& known)
    {
        source::require(!attempt.jumpBuffer, text::javaEmitNoSuchValue(), placeOf(step));
        JavaBlock block;
        JavaStatement made{.act = Act::Try, .step = step.id};
        if (m_variables.isResultRead(step.id)) {
            const int failed = m_variables.result(step.id, placeOf(step)).local;
            block.push_back(setting(failed, booleanTerm(false)));
            made.otherwise.push_back(setting(failed, booleanTerm(true)));
        }
        made.body = sequence(attempt.body, known);
        m_catches.settle(made, attempt.catches);
        if (made.catches.empty())
            made = running(step, testing(booleanTerm(true), std::move(made.body)));
        block.push_back(std::move(made));
        return block;
    }

    JavaBlock put(const Step& step, const Put& put) const
    {
        const auto* target = std::get_if<value::Resource>(&put.target);
        source::require(target != nullptr, text::javaEmitPutTarget(step.id), placeOf(step));
        const JavaTerm held = m_variables.resource(target->resource, placeOf(step));
        const JavaValues values = valuesOf(step);
        const auto* other = std::get_if<value::Resource>(&put.value);
        if (!other && !std::holds_alternative<value::ResultOf>(put.value))
            return {running(step, setting(held.local, values.as(put.value, held.type)))};
        const JavaTerm given = values.own(put.value);
        const Type type = other ? m_plan.resource(other->resource)->type : Type();
        const Type& wanted = m_plan.resource(target->resource)->type;
        return {running(step, setting(held.local, values.heldAs(wanted, type, given)))};
    }

    JavaBlock advance(const Step& step, const Advance& advance) const
    {
        const Place place = placeOf(step);
        const Slice* slice = m_plan.slice(advance.piece);
        source::require(slice && slice->origin == SliceOrigin::Piece,
                        text::emitNotPiece(advance.piece), place);
        const JavaTerm source = m_variables.bytes(slice->source, place);
        const JavaTerm piece = m_variables.bytes(slice->id, place);
        const JavaTerm start = m_variables.pieceStart(*slice);
        const JavaTerm end = binaryTerm("int", start, "+", lengthTerm(piece));
        const JavaTerm count = valuesOf(step).as(advance.count, "long");
        JavaBlock block{
            running(step, setting(start.local, end)),
            setting(piece.local, helperTerm(bytesType, "part", {source, start, count}))};
        if (m_variables.isResultRead(step.id))
            block.push_back(setting(m_variables.result(step.id, place).local,
                                    binaryTerm("boolean", end, "==", lengthTerm(source))));
        return block;
    }

    const Plan& m_plan;
    JavaVariables& m_variables;
    JavaCatches m_catches;
    bool m_countsTurns;
    LoopCounters m_counters;
};

} // namespace

JavaBlock lowerSteps(const Plan& plan, JavaVariables& variables)
{
    return JavaSteps(plan, variables).sequence(plan.body, {});
}

} // namespace assay::java
