#include "backends/emitters/c/steps.h"

#include "backends/emitters/c/expressions.h"
#include "backends/emitters/c/guards.h"
#include "model/match.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

class StepWriter {
public:
    StepWriter(const Plan& plan, Variables& variables, Rendering rendering)
        : m_plan(plan), m_variables(variables), m_guards(plan, variables), m_rendering(rendering)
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
            const GuardedRun run = m_guards.runAtStartOf(steps, known, !m_turns.empty());
            if (run.tests.empty())
                append(block, unguarded(steps.front(), known));
            else
                block.push_back(ifThen(allPass(run.tests),
                                       guarded(run.steps, joined(known, run.tests)),
                                       skipped(run.steps)));
            for (const Step& step : run.steps)
                known = m_guards.knownAfter(step, std::move(known));
            steps = steps.subspan(run.steps.size());
        }
        return block;
    }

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
                block.push_back(simple(Expressions(m_plan, m_variables, block).assignment(assign)));
            },
            [&](const Choice& choice) { branch(step, choice, known, block); },
            [&](const Loop& loop) {
                block.push_back(repeat(loop, m_guards.knownThroughout(step, known)));
            },
            [&](const Exit& exit) {
                block.push_back(
                    statement(exit.scope == ExitScope::Loop ? Form::Break : Form::Leave));
            },
            [](const auto&) {});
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
                return Expressions(m_plan, m_variables, block).comparison(step.id, each);
            },
            [](const condition::Sometimes&) { return std::string("0"); });
        Block then = sequence(choice.then, joined(known, ifTrue));
        Block otherwise = sequence(choice.otherwise, joined(known, ifFalse));
        if (test == allPass({}) && !then.empty() && otherwise.empty())
            append(block, std::move(then));
        else
            block.push_back(ifThen(std::move(test), std::move(then), std::move(otherwise)));
    }

    Statement repeat(const Loop& loop, const Tests& known)
    {
        if (m_turns.size() == m_counters.size())
            m_counters.push_back(
                m_variables.freshName(m_variables.servesRawCode() ? "hf_turn" : "turn"));
        m_turns.push_back(m_counters[m_turns.size()]);
        Statement made = statement(Form::Loop, fmt::format("int {0} = 0; {0} < {1}; {0}++",
                                                           m_turns.back(), loop.maxTurns));
        made.body = sequence(loop.body, known);
        m_turns.pop_back();
        return made;
    }

    const Plan& m_plan;
    Variables& m_variables;
    Guards m_guards;
    Rendering m_rendering;
    Turns m_counters; // one for each depth of loop
    Turns m_turns;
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
