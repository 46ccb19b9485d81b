// S2: calls name declared functions, arguments match parameters, and values refer to something.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"
#include "model/plan/outline.h"

namespace assay {
namespace {

constexpr Code unknownApi{"S2.UNKNOWN_API"};
constexpr Code unknownSlice{"S2.UNKNOWN_SLICE"};
constexpr Code unknownScratch{"S2.UNKNOWN_SCRATCH"};
constexpr Code unknownResult{"S2.UNKNOWN_RESULT"};
constexpr Code resultBeforeCall{"S2.RESULT_BEFORE_CALL"};
constexpr Code badSource{"S2.BAD_SOURCE"};
constexpr Code missingArgument{"S2.MISSING_ARG"};
constexpr Code unknownParameter{"S2.UNKNOWN_PARAM"};
constexpr Code duplicateArgument{"S2.DUPLICATE_ARG"};

bool yields(const PlanIndex& index, const Value& value)
{
    const auto source = index.site(*stepOf(value));
    if (!source)
        return false;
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
    const auto around = pathTo(index.plan().body, source);
    return std::ranges::any_of(pathTo(index.plan().body, reader.id), [&](const Step* step) {
        return std::holds_alternative<Loop>(step->action) && std::ranges::count(around, step) > 0;
    });
}

void checkValue(const PlanIndex& index, const Step& step, const std::string& parameter,
                const Value& value, Checked& found)
{
    const auto report = [&](Severity severity, Code code, Message message) {
        found.report(severity, code, {PlaceKind::Step, step.id, parameter}, std::move(message),
                     dropValue(index, step, parameter));
    };
    if (const std::string* id = sliceOf(value); id && !index.plan().slice(*id))
        report(Severity::Block, unknownSlice, text::s2UnknownSlice(step.id, *id));
    if (const std::string* id = scratchOf(value); id && !index.plan().scratchNamed(*id))
        report(Severity::Block, unknownScratch, text::s2UnknownScratch(step.id, *id));
    if (const auto* unknown = std::get_if<value::Unrecognised>(&value))
        report(Severity::Block, badSource, text::s2BadSource(step.id, unknown->source));
    if (const std::string* id = stepOf(value); id && !yields(index, value))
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

void checkScratchStart(const Plan& plan, Scratch scratch, Checked& found)
{
    const std::string from = std::exchange(scratch.startsFrom, {});
    if (!from.empty() && !plan.slice(from) && !plan.scratchNamed(from))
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
            for (const Argument& argument : call->arguments)
                checkValue(subject.index, *step, argument.parameter, argument.value, found);
        } else {
            found.block(unknownApi, {PlaceKind::Step, step->id},
                        text::s2UnknownApi(step->id, call->function), removeStep(step->id));
        }
    }
    for (const Scratch& scratch : subject.plan.scratch)
        checkScratchStart(subject.plan, scratch, found);
}

} // namespace assay
