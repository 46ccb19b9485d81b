#include "backends/emitters/c/steps.h"

#include "backends/emitters/c/attempts.h"
#include "backends/emitters/c/guards.h"
#include "backends/emitters/c/lifetimes.h"
#include "backends/emitters/c/moves.h"
#include "model/match.h"

#include <fmt/format.h>
#include <utility>

namespace assay::source {
namespace {

bool drawsByTurn(const Plan& plan)
{
    return std::ranges::count(plan.slices, SliceOrigin::Turn, &Slice::origin) > 0 ||
           std::ranges::any_of(allSteps(plan.body),
                               [](const Step* step) { return isOptional(*step); });
}

class StepWriter {
public:
    StepWriter(const Plan& plan, Variables& variables, Rendering rendering)
        : m_plan(plan),
          m_variables(variables),
          m_guards(plan, variables),
          m_rendering(rendering),
          m_countsTurns(drawsByTurn(plan))
    {
    }

    Block sequence(const Sequence& steps, const Tests& known)
    {
        if (m_plan.rawBlocks.empty())
            return guarded(steps, known);
        // Raw code may change any variable, so nothing is known and no guard is shared.
        Block block;
        for (const Step& step : steps) {
            append(block, rawBlocksAt(m_plan, RawPosition::Before, step.id));
            append(block, guarded({&step, 1}, {}));
            append(block, rawBlocksAt(m_plan, RawPosition::After, step.id));
        }
        return block;
    }

private:
    Block guarded(std::span<const Step> steps, Tests known)
    {
        Block block;
        while (!steps.empty()) {
            GuardedRun run = m_guards.runAtStartOf(steps, known, !m_turns.empty());
            if (!run.tests.empty()) {
                block.push_back(ifThen(allPass(run.tests),
                                       guarded(run.steps, joined(known, run.tests)),
                                       skipped(run.steps)));
            } else if (const auto life = lifeOfLocal(steps); !life.empty()) {
                run.steps = life;
                block.push_back(scopeOfLocal(life, known));
            } else {
                append(block, unguarded(steps.front(), known));
            }
            for (const Step& step : run.steps)
                known = m_guards.knownAfter(step, std::move(known));
            steps = steps.subspan(run.steps.size());
        }
        return block;
    }

    // A trace reports the end of a destructor, for which a closing brace leaves no room.
    std::span<const Step> lifeOfLocal(std::span<const Step> steps) const
    {
        const Call* call = steps.front().call();
        if (!call || !m_variables.isBoxed(call->binds) || m_rendering == Rendering::Traced)
            return {};
        return lifeInOneBlock(m_plan, steps);
    }

    Statement scopeOfLocal(std::span<const Step> life, const Tests& known)
    {
        const Step& maker = life.front();
        m_variables.unbox(maker.call()->binds);
        Statement made = scope(standingFor({PlaceKind::Step, maker.id},
                                           writeConstruction(m_plan, m_variables, maker, m_turns)));
        append(made.body,
               guarded(life.subspan(1, life.size() - 2), m_guards.knownAfter(maker, known)));
        made.closing = {{PlaceKind::Step, life.back().id}};
        return made;
    }

    Expressions expressions(Block& before) { return {m_plan, m_variables, m_turns, before}; }

    Block skipped(std::span<const Step> steps) const
    {
        Block block;
        for (const Step& step : steps) {
            if (m_rendering == Rendering::Traced)
                append(block, traceSkip(m_plan, step, m_turns));
        }
        return block;
    }

    Block unguarded(const Step& step, const Tests& known)
    {
        Block block;
        match(
            step.action,
            [&](const Call&) {
                block = writeCall(m_plan, m_variables, step, m_turns, m_rendering);
            },
            [&](const Assign& assign) {
                block.push_back(simple(expressions(block).assignment(assign)));
            },
            [&](const Choice& choice) { branch(step, choice, known, block); },
            [&](const Loop& loop) { repeat(step, loop, known, block); },
            [&](const Exit& exit) { leave(exit, block); },
            [&](const Attempt& each) { attempt(step, each, known, block); },
            [&](const Put&) { block = writePut(m_plan, m_variables, step, m_turns); },
            [&](const Advance&) { block = writeAdvance(m_plan, m_variables, step, m_turns); });
        return standingFor({PlaceKind::Step, step.id}, std::move(block));
    }

    void branch(const Step& step, const Choice& choice, const Tests& known, Block& block)
    {
        Tests ifTrue;
        Tests ifFalse;
        std::string test = match(
            choice.when,
            [&](const condition::Created& created) {
                ifTrue = without(m_guards.testsOf(created.resource), known);
                return allPass(ifTrue);
            },
            [&](const condition::NotCreated& missing) {
                ifFalse = m_guards.testsOf(missing.resource);
                return anyFails(ifFalse);
            },
            [&](const condition::Compare& each) {
                return expressions(block).comparison(step.id, each);
            },
            [](const condition::Sometimes& chance) {
                return chance.oneIn <= 1
                           ? allPass({})
                           : fmt::format("fuzz_one_in({}, {})", chance.oneIn, chance.salt);
            });
        Block then = sequence(choice.then, joined(known, ifTrue));
        Block otherwise = sequence(choice.otherwise, joined(known, ifFalse));
        if (test == allPass({}) && !then.empty() && otherwise.empty())
            append(block, std::move(then));
        else
            block.push_back(ifThen(std::move(test), std::move(then), std::move(otherwise)));
    }

    void repeat(const Step& step, const Loop& loop, const Tests& known, Block& block)
    {
        if (m_turns.size() == m_counters.size())
            m_counters.push_back(
                m_variables.freshName(m_variables.servesRawCode() ? "hf_turn" : "turn"));
        const std::string turn = m_counters[m_turns.size()];
        const std::string further = loop.turns ? " && " + belowLimit(step, loop, turn, block) : "";
        Statement made = statement(Form::Loop, fmt::format("int {0} = 0; {0} < {1}{2}; {0}++", turn,
                                                           loop.maxTurns, further));
        if (m_countsTurns)
            made.body.push_back(simple("fuzz_turns++"));
        m_turns.emplace_back(step.id, turn);
        const int outer = std::exchange(m_jumpsOutsideLoop, m_jumps);
        append(made.body, sequence(loop.body, m_guards.knownThroughout(step, known)));
        m_jumpsOutsideLoop = outer;
        m_turns.pop_back();
        block.push_back(std::move(made));
    }

    std::string belowLimit(const Step& step, const Loop& loop, const std::string& turn,
                           Block& block)
    {
        const Operand given = expressions(block).valueOf(step.id, *loop.turns);
        const bool isSize = given.type && isUnsigned(*given.type);
        const Type type = typeFromSpelling(isSize ? "uint64_t" : "int64_t");
        const std::string limit = m_variables.add(step.id + "_turns", type).text;
        block.push_back(store(limit, converted(given, type, m_variables.language())));
        return (isSize ? cast(type.name, turn) : turn) + " < " + limit;
    }

    void leave(const Exit& exit, Block& block) const
    {
        const bool leavesLoop = exit.scope == ExitScope::Loop;
        if (leavesLoop && m_jumps > m_jumpsOutsideLoop)
            block.push_back(closeAttempts(m_jumpsOutsideLoop));
        block.push_back(statement(leavesLoop ? Form::Break : Form::Leave));
    }

    void attempt(const Step& step, const Attempt& attempt, const Tests& known, Block& block)
    {
        const std::string& failed = m_variables.result(step.id).text;
        Block onError = m_rendering == Rendering::Traced ? traceAbandonment() : Block();
        onError.push_back(store(failed, "1"));
        const bool jumps = expectsJump(m_plan, attempt);
        const std::string buffer = attempt.jumpBuffer
                                       ? expressions(block).valueAs(step.id, *attempt.jumpBuffer,
                                                                    typeFromSpelling("void *"))
                                       : "NULL";
        block.push_back(store(failed, "0"));

        m_jumps += jumps ? 1 : 0;
        Block body = sequence(attempt.body, known);
        m_jumps -= jumps ? 1 : 0;
        if (jumps)
            body = {afterSetjmp(buffer, std::move(body), onError)};
        if (!attempt.catches.empty())
            body = {tried(attempt.catches, std::move(body), onError)};
        append(block, std::move(body));
        if (jumps || holdsJumpTarget(m_plan, attempt.body))
            block.push_back(closeAttempts(m_jumps));
    }

    const Plan& m_plan;
    Variables& m_variables;
    Guards m_guards;
    Rendering m_rendering;
    bool m_countsTurns;
    std::vector<std::string> m_counters; // one for each depth of loop
    Turns m_turns;
    int m_jumps = 0; // the open attempts that a longjmp can reach
    int m_jumpsOutsideLoop = 0;
};

} // namespace

Block writeSteps(const Plan& plan, Variables& variables, Rendering rendering)
{
    return StepWriter(plan, variables, rendering).sequence(plan.body, {});
}

Block rawBlocksAt(const Plan& plan, RawPosition position, const std::string& step)
{
    const bool besideStep = position == RawPosition::Before || position == RawPosition::After;
    Block block;
    for (const RawBlock& raw : plan.rawBlocks) {
        if (raw.position == position && (!besideStep || raw.step == step))
            append(block,
                   standingFor({PlaceKind::RawBlock, raw.id}, {statement(Form::Raw, raw.code)}));
    }
    return block;
}

} // namespace assay::source
