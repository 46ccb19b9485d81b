// S2: calls name declared functions, arguments match parameters, and values refer to something.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

#include <utility>

namespace assay {
namespace {

constexpr Code unknownApi{"S2.UNKNOWN_API"};
constexpr Code unknownSlice{"S2.UNKNOWN_SLICE"};
constexpr Code unknownScratch{"S2.UNKNOWN_SCRATCH"};
constexpr Code unknownResult{"S2.UNKNOWN_RESULT"};
constexpr Code resultBeforeCall{"S2.RESULT_BEFORE_CALL"};
constexpr Code unknownStub{"S2.UNKNOWN_STUB"};
constexpr Code turnOutsideLoop{"S2.TURN_OUTSIDE_LOOP"};
constexpr Code badDefault{"S2.BAD_DEFAULT"};
constexpr Code extraNotVariadic{"S2.EXTRA_NOT_VARIADIC"};
constexpr Code badSource{"S2.BAD_SOURCE"};
constexpr Code missingArgument{"S2.MISSING_ARG"};
constexpr Code unknownParameter{"S2.UNKNOWN_PARAM"};
constexpr Code duplicateArgument{"S2.DUPLICATE_ARG"};

bool yields(const PlanIndex& index, const Value& value)
{
    const Step* step = index.step(*stepOf(value));
    const auto source = index.site(step);
    if (!source)
        return step && std::holds_alternative<value::ResultOf>(value) &&
               (std::holds_alternative<Attempt>(step->action) ||
                std::holds_alternative<Advance>(step->action));
    const auto* written = std::get_if<value::WrittenBy>(&value);
    if (!written)
        return !source->function.returns.isVoid();
    const Value* argument = source->valueOf(written->parameter);
    return argument && std::holds_alternative<value::Out>(*argument);
}

// In a loop, a later call has run on the turn before.
bool canHaveRun(const PlanIndex& index, const std::string& source, const Step& reader)
{
    if (index.orderOf(source) < index.orderOf(reader.id))
        return true;
    for (const Step* loop = index.loopAround(reader); loop; loop = index.loopAround(*loop)) {
        if (index.isInside(*index.step(source), *loop))
            return true;
    }
    return false;
}

bool isInLoop(const PlanIndex& index, const Step& step, const std::string& id)
{
    const Step* loop = index.step(id);
    return loop && std::holds_alternative<Loop>(loop->action) && index.isInside(step, *loop);
}

void checkValue(const PlanIndex& index, const Step& step, const std::string& parameter,
                const Value& value, Checked& found)
{
    const auto report = [&](Severity severity, Code code, Message message) {
        found.report(severity, code, {PlaceKind::Step, step.id, parameter}, std::move(message),
                     dropValue(index, step, parameter));
    };
    if (const std::string* id = sliceOf(value); id && !index.slice(*id))
        report(Severity::Block, unknownSlice, text::s2UnknownSlice(step.id, *id));
    if (const std::string* id = scratchOf(value); id && !index.scratch(*id))
        report(Severity::Block, unknownScratch, text::s2UnknownScratch(step.id, *id));
    if (const auto* unknown = std::get_if<value::Unrecognised>(&value))
        report(Severity::Block, badSource, text::s2BadSource(step.id, unknown->source));
    if (const std::string* id = stubOf(value); id && !index.stub(*id))
        report(Severity::Block, unknownStub, text::s2UnknownStub(step.id, *id));
    if (std::holds_alternative<value::Default>(value) && !step.call())
        report(Severity::Block, badDefault, text::s2DefaultOutsideCall(step.id));
    if (const auto* turn = std::get_if<value::TurnOf>(&value)) {
        if (!isInLoop(index, step, turn->step))
            report(Severity::Block, turnOutsideLoop, text::s2TurnOutsideLoop(step.id, turn->step));
    } else if (const std::string* id = stepOf(value); id && !yields(index, value))
        report(Severity::Block, unknownResult, text::s2UnknownResult(step.id, *id));
    else if (id && !canHaveRun(index, *id, step))
        report(Severity::Warn, resultBeforeCall, text::s2ResultBeforeCall(step.id, *id));
}

void checkArgumentList(const CallSite& site, Checked& found)
{
    const std::string& symbol = site.function.symbol;
    for (const Parameter& parameter : site.function.parameters) {
        if (!site.call.argument(parameter.name))
            found.block(missingArgument, site.place(parameter.name),
                        text::s2MissingArgument(symbol, parameter.name),
                        passNeutral(site, parameter.name));
    }
    for (const Argument& argument : site.call.arguments) {
        const std::string& name = argument.parameter;
        if (!site.function.parameter(name) && !site.function.variadic)
            found.block(unknownParameter, site.place(name), text::s2UnknownParameter(symbol, name),
                        {text::mendRemove(name), {edit::Remove{site.place(name)}}});
        else if (site.function.parameter(name) && site.call.argument(name) != &argument)
            found.block(duplicateArgument, site.place(name),
                        text::s2DuplicateArgument(symbol, name),
                        {text::mendKeepLast(name), {edit::Remove{site.place(name)}}});
    }
}

// C++ can leave out only the last arguments.
void checkOmissions(const CallSite& site, Checked& found)
{
    const Function& function = site.function;
    bool isTrailing = true;
    for (auto each = function.parameters.rbegin(); each != function.parameters.rend(); ++each) {
        const Value* value = site.valueOf(each->name);
        const bool isOmitted = value && std::holds_alternative<value::Default>(*value);
        if (isOmitted && !(isTrailing && each->hasDefault))
            found.block(badDefault, site.place(each->name),
                        each->hasDefault ? text::s2DefaultNotLast(each->name, function.symbol)
                                         : text::s2NoDefault(each->name, function.symbol),
                        passNeutral(site, each->name));
        isTrailing = isTrailing && isOmitted;
    }
}

void checkExtras(const CallSite& site, Checked& found)
{
    const auto extra = std::ranges::find_if(site.function.parameters, &Parameter::isExtra);
    if (site.function.variadic || extra == site.function.parameters.end())
        return;
    Function mended = site.function;
    mended.variadic = true;
    found.block(extraNotVariadic, site.place(extra->name),
                text::s2ExtraNotVariadic(extra->name, mended.symbol),
                {text::mendMakeVariadic(mended.symbol), {edit::Declare{mended}}});
}

void checkScratchStart(const PlanIndex& index, Scratch scratch, Checked& found)
{
    const std::string from = std::exchange(scratch.startsFrom, {});
    if (!from.empty() && !index.slice(from) && !index.scratch(from))
        found.block(unknownSlice, {PlaceKind::Scratch, scratch.id},
                    text::s2UnknownSlice(scratch.id, from),
                    {text::mendForget(from, scratch.id), {edit::Declare{scratch}}});
}

} // namespace

void checkReferences(const Subject& subject, Checked& found)
{
    for (const Step* step : subject.index.steps()) {
        const Call* call = step->call();
        if (!call) {
            for (const Value* value : valuesOf(*step))
                checkValue(subject.index, *step, {}, *value, found);
        } else if (const auto site = subject.index.site(step)) {
            checkArgumentList(*site, found);
            checkOmissions(*site, found);
            checkExtras(*site, found);
            for (const Argument& argument : call->arguments)
                checkValue(subject.index, *step, argument.parameter, argument.value, found);
        } else {
            found.block(unknownApi, {PlaceKind::Step, step->id},
                        text::s2UnknownApi(step->id, call->function), removeStep(step->id));
        }
    }
    for (const Scratch& scratch : subject.plan.scratch)
        checkScratchStart(subject.index, scratch, found);
}

} // namespace assay
