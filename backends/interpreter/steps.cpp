#include "backends/emitters/c/memory_use.h"
#include "backends/interpreter/lowering.h"
#include "backends/interpreter/thunk.h"
#include "engine/emit/slicing.h"
#include "model/match.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/interpret.def"

namespace assay::interpreter {
namespace {

code_step settingField(Lowering& lowering, const value::Field& target, const Operand& operand)
{
    const Word object = lowering.values.objectOf(target.resource).node;
    const std::string record = recordBehind(*lowering.plan.resource(target.resource));
    const Shape shape = lowering.variables.thunk(readKey(record, target.field)).shape;
    return {.kind = STEP_SET_FIELD,
            .thunk = lowering.variables.thunk(writeKey(record, target.field)).number,
            .value = lowering.values.converted(operand, shape),
            .target = object};
}

class StepLowering {
public:
    explicit StepLowering(Lowering& lowering)
        : m_lowering(lowering), m_variables(lowering.variables), m_values(lowering.values)
    {
    }

    Word sequence(const Sequence& steps)
    {
        if (++m_depth > MOST_DEPTH)
            throw Refusal(tooLarge());
        std::vector<Word> nodes;
        nodes.reserve(steps.size());
        for (const Step& step : steps) {
            const Word tally = ++m_count;
            code_step lowered = refusingAt(step);
            lowered.tally = tally;
            nodes.push_back(m_lowering.code.add(lowered));
        }
        --m_depth;
        return m_lowering.code.addList(nodes);
    }

    Word count() const { return m_count; }

private:
    code_step refusingAt(const Step& step)
    {
        try {
            return match(
                step.action, [&](const Call&) { return lowerCall(m_lowering, step); },
                [&](const auto& action) { return lower(step, action); });
        } catch (const Refusal& refusal) {
            throw EmitRefused(refusal.why, {PlaceKind::Step, step.id});
        }
    }

    code_step lower(const Step& /*step*/, const Assign& assign)
    {
        return settingField(m_lowering, assign.target,
                            m_values.lower(assign.value, {nullptr, true}));
    }

    code_step lower(const Step& step, const Choice& choice)
    {
        return {.kind = STEP_CHOICE,
                .is_optional = isOptional(step),
                .value = lowerCondition(m_lowering, choice.when),
                .body = sequence(choice.then),
                .otherwise = sequence(choice.otherwise)};
    }

    code_step lower(const Step& step, const Loop& loop)
    {
        const Variable turn = m_variables.result(step.id);
        const Operand limit = loop.turns ? m_values.lower(*loop.turns) : Operand();
        code_step lowered{.kind = STEP_LOOP,
                          .is_signed = limit.shape.is_signed,
                          .value = m_values.converted(limit, signedShape),
                          .count = static_cast<Word>(std::max(0, loop.maxTurns)),
                          .variable = turn.number,
                          .shape = turn.shape};
        ++m_loops;
        lowered.body = sequence(loop.body);
        --m_loops;
        return lowered;
    }

    code_step lower(const Step& step, const Exit& exit) const
    {
        if (exit.scope == ExitScope::Harness)
            return {.kind = STEP_LEAVE_HARNESS};
        if (m_loops == 0)
            throw Refusal(text::emitExitOutsideLoop(step.id));
        return {.kind = STEP_LEAVE_LOOP};
    }

    code_step lower(const Step& step, const Attempt& attempt)
    {
        std::vector<Word> catches;
        for (const std::string& exception : attempt.catches)
            catches.push_back(m_variables.thunk(catchKey(exception)).number);
        const Variable result = m_variables.result(step.id);
        if (++m_attempts > MOST_ATTEMPTS)
            throw Refusal(tooLarge());
        const Word body = sequence(attempt.body);
        --m_attempts;
        return {.kind = STEP_ATTEMPT,
                .value = attempt.jumpBuffer ? m_values.lower(*attempt.jumpBuffer).node : 0,
                .variable = result.number,
                .list = m_lowering.code.addList(catches),
                .body = body,
                .shape = result.shape};
    }

    code_step lower(const Step& step, const Put& put)
    {
        if (const auto* target = std::get_if<value::Resource>(&put.target))
            return putInto(required(m_lowering.plan.resource(target->resource), target->resource),
                           put.value);
        const std::string& id = required(std::get_if<value::Scratch>(&put.target), step.id).scratch;
        const Scratch& scratch = required(m_lowering.plan.scratchNamed(id), id);
        requirePart(scratch.kind == ScratchKind::Size || scratch.kind == ScratchKind::Pointer, id);
        const Type type = source::typeOf(scratch);
        return storing(m_lowering, m_variables.scratch(id),
                       m_values.lower(put.value, {&type, true}));
    }

    code_step putInto(const Resource& resource, const Value& value)
    {
        const Variable variable = m_variables.resource(resource.id);
        const Operand given = m_values.lower(value, {&resource.type, true});
        code_step step = storing(m_lowering, variable, given, &resource.type);
        if (variable.shape.type_class == CLASS_RECORD) {
            const Word original = m_lowering.code.add(code_argument{step.value, variable.shape});
            step = {.kind = STEP_CALL,
                    .thunk = m_variables.thunk(copyKey(resource.type)).number,
                    .variable = variable.number,
                    .constructs = m_variables.declaration(variable).destructor != 0,
                    .list = m_lowering.code.addList({original}),
                    .success = m_values.literal(1).node};
        }
        const code_step mark{
            .kind = STEP_MARK, .value = m_values.literal(1).node, .variable = variable.number};
        step.body = m_lowering.code.addList({m_lowering.code.add(mark)});
        return step;
    }

    code_step lower(const Step& step, const Advance& advance)
    {
        const Variable piece = m_variables.slice(advance.piece);
        requirePart(m_variables.declaration(piece).kind == VARIABLE_PIECE, advance.piece);
        const Variable result = m_variables.result(step.id);
        return {.kind = STEP_ADVANCE,
                .value = m_values.converted(m_values.lower(advance.count), unsignedShape),
                .target = piece.number,
                .variable = result.number,
                .shape = result.shape};
    }

    Lowering& m_lowering;
    Variables& m_variables;
    Values& m_values;
    Word m_count = 0;
    int m_depth = 0;
    int m_loops = 0;
    int m_attempts = 0;
};

std::optional<Value> startingValueOf(const Plan& plan, const Scratch& scratch)
{
    const std::string& from = scratch.startsFrom;
    if (scratch.kind == ScratchKind::Size) {
        if (plan.slice(from))
            return value::LengthOf{from};
        return value::CapacityOf{from.empty() ? scratch.id : from};
    }
    if (scratch.kind != ScratchKind::Pointer || scratch.owns || from.empty())
        return std::nullopt;
    return plan.slice(from) ? Value(value::Input{from}) : Value(value::Scratch{from});
}

void addSetups(Lowering& lowering)
{
    Variables& variables = lowering.variables;
    for (const Scratch& scratch : lowering.plan.scratch) {
        const auto start = startingValueOf(lowering.plan, scratch);
        if (!start || !variables.findScratch(scratch.id))
            continue;
        const Variable variable = variables.scratch(scratch.id);
        const Word store =
            lowering.code.add(storing(lowering, variable, lowering.values.lower(*start)));
        variables.declaration(variable).setup = lowering.code.addList({store});
    }
    for (const Resource& resource : lowering.plan.resources) {
        if (source::isHeldByPointer(resource) || !variables.findResource(resource.id))
            continue;
        std::vector<Word> steps;
        for (const auto& [field, expression] : resource.initialFields)
            steps.push_back(lowering.code.add(settingField(lowering, {resource.id, field},
                                                           lowering.values.constant(expression))));
        variables.declaration(variables.resource(resource.id)).setup = lowering.code.addList(steps);
    }
}

} // namespace

code_step storing(Lowering& lowering, const Variable& variable, const Operand& operand,
                  const Type* type)
{
    return {.kind = STEP_STORE,
            .value = lowering.values.converted(operand, variable.shape, type),
            .variable = variable.number,
            .shape = variable.shape};
}

code_plan lowerPlan(const Plan& plan, const ThunkProgram& program, CodeWriter& code)
{
    if (!plan.rawBlocks.empty() || plan.appEntry)
        throw EmitRefused(text::interpretRawCode(), {});
    try {
        Lowering lowering(plan, program, code);
        StepLowering steps(lowering);
        code_plan lowered{.least_size = std::max(plan.knobs.minLength, bytesNeededBySlices(plan)),
                          .most_size = plan.knobs.maxLength,
                          .body = steps.sequence(plan.body)};
        addSetups(lowering);
        lowered.stubs = lowerStubs(lowering);
        lowered.variables = lowering.variables.write();
        lowered.tally_count = steps.count();
        return lowered;
    } catch (const Refusal& refusal) {
        throw EmitRefused(refusal.why, {});
    }
}

} // namespace assay::interpreter
