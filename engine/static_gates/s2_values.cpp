// S2: no argument has a value that the contract rules out, and input goes only where data belongs.
#include "engine/api/vocabulary.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/sizes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code nullArgument{"S2.NULL_ARG"};
constexpr Code inputToOutput{"S2.INPUT_TO_OUTPUT"};
constexpr Code inputAsPath{"S2.INPUT_AS_PATH"};
constexpr Code inputAsFormat{"S2.INPUT_AS_FORMAT"};
constexpr Code freesHarnessMemory{"S2.FREES_HARNESS_MEMORY"};
constexpr Code badDescriptor{"S2.BAD_DESCRIPTOR"};
constexpr Code literalOverwritten{"S2.LITERAL_OVERWRITTEN"};
constexpr Code needsState{"S2.NEEDS_STATE"};

template <class Variable>
Fix passNew(const CallSite& site, const std::string& name, Variable variable, Value value,
            Message advice)
{
    Fix fix = passInstead(site, name, std::move(value), std::move(advice));
    fix.edits.emplace_back(edit::Declare{std::move(variable)});
    return fix;
}

Fix passBuffer(const Plan& plan, const CallSite& site, const std::string& name)
{
    const Scratch buffer{plan.freshId(name + "_buffer")};
    return passNew(site, name, buffer, value::Scratch{buffer.id}, text::mendPassBuffer(name));
}

Fix passDescriptor(const Plan& plan, const CallSite& site, const std::string& name)
{
    const Scratch file{plan.freshId(name + "_file"), ScratchKind::Descriptor};
    return passNew(site, name, file, value::Scratch{file.id}, text::mendPassFile(name));
}

Fix passCopy(const Plan& plan, const CallSite& site, const std::string& name, std::string literal)
{
    const Slice copy{.id = plan.freshId(name + "_text"),
                     .kind = SliceKind::CString,
                     .origin = SliceOrigin::Sample,
                     .samples = {std::move(literal)}};
    return passNew(site, name, copy, value::Input{copy.id}, text::mendPassCopy(name));
}

Fix passText(const CallSite& site, const std::string& name, const std::string& literal)
{
    return passInstead(site, name, value::Text{literal}, text::mendPass('"' + literal + '"', name));
}

Fix passSomething(const Plan& plan, const CallSite& site, const Parameter& parameter)
{
    const Type& type = parameter.type;
    if (type.isBytePointer())
        return type.isConst ? passText(site, parameter.name, "")
                            : passBuffer(plan, site, parameter.name);
    for (const Resource& resource : plan.resources) {
        if (resource.id != site.call.binds && fitOf(resource, type) == Fit::Exact)
            return passInstead(site, parameter.name, value::Resource{resource.id},
                               text::mendPass(resource.id, parameter.name));
    }
    if (type.indirection > 1 || (type.isPointer() && pointeeOf(type).isInteger()))
        return passInstead(site, parameter.name, value::Out{}, text::mendPassLocal(parameter.name));
    return {text::mendAddCreator(parameter.name)};
}

bool isHarnessMemory(const PlanIndex& index, const Value& value)
{
    const Slice* slice = bytesBehind(index, value);
    return (slice && !slice->fixedWidth()) || arrayBehind(index, value) ||
           passesScratch(index, value, ScratchKind::Path) ||
           std::holds_alternative<value::Text>(value);
}

bool isHarnessFile(const PlanIndex& index, const Value& value)
{
    return passesScratch(index, value, ScratchKind::Stream) ||
           passesScratch(index, value, ScratchKind::Descriptor);
}

// Text from the library counts, since that is made from the input.
bool mayHoldInput(const PlanIndex& index, const Value& value)
{
    const bool isBytes = bytesBehind(index, value) || arrayBehind(index, value);
    const Resource* whole = resourceOf(value) ? index.resource(*resourceOf(value)) : nullptr;
    const auto source = producerOf(index, value);
    const auto isVaried = [&](const Argument& argument) {
        return resourceOf(argument.value) ||
               (isFromFuzzer(index, sliceBehind(index, argument.value)) &&
                !passesScratch(index, argument.value, ScratchKind::Path));
    };
    return (isBytes && isFromFuzzer(index, sliceBehind(index, value))) ||
           (whole && std::holds_alternative<value::Field>(value)) ||
           (source && std::ranges::any_of(source->call.arguments, isVaried));
}

void checkProperties(const PlanIndex& index, const CallSite& site, const Parameter& parameter,
                     const Value& passed, Checked& found)
{
    const std::string& name = parameter.name;
    const Value& value = valueAt(index, site.step, passed);
    const auto forbid = [&](Property property, const auto& holds, Code code, Sentence<3> sentence,
                            const auto& fix) {
        const Fact* fact = site.function.contract.find(name, property);
        if (fact && holds())
            found.report(severityOf(*fact), code, site.place(name),
                         sentence(name, site.function.symbol, describeSource(*fact)), fix());
    };
    const auto isInput = [&] { return mayHoldInput(index, value); };
    const auto isLent = [&] { return isHarnessMemory(index, value); };
    const auto neutral = [&] { return passNeutral(site, name); };
    forbid(
        Property::NonNull, [&] { return !index.isOnJvm() && isNullLiteral(passed); }, nullArgument,
        text::s2NullArgument, [&] { return passSomething(index.plan(), site, parameter); });
    forbid(Property::FilePath, isInput, inputAsPath, text::s2InputAsPath,
           [&] { return passText(site, name, "/dev/null"); });
    forbid(Property::Format, isInput, inputAsFormat, text::s2InputAsFormat,
           [&] { return passText(site, name, ""); });
    if (index.isOnJvm())
        return; // the rest is about who frees and writes memory
    forbid(
        Property::Descriptor, [&] { return sliceOf(value) || integerIn(value) >= 0; },
        badDescriptor, text::s2BadDescriptor,
        [&] { return passDescriptor(index.plan(), site, name); });
    forbid(
        Property::Overwritten, [&] { return std::holds_alternative<value::Text>(value); },
        literalOverwritten, text::s2LiteralOverwritten,
        [&] { return passCopy(index.plan(), site, name, std::get<value::Text>(value).text); });
    forbid(Property::TakenOver, isLent, freesHarnessMemory, text::s2FreesHarnessMemory, neutral);
    forbid(Property::TakenOnSuccess, isLent, freesHarnessMemory, text::s2FreesHarnessMemory,
           neutral);
    forbid(
        Property::Released, [&] { return isLent() || isHarnessFile(index, value); },
        freesHarnessMemory, text::s2FreesHarnessMemory, neutral);
}

bool takesData(const Function& function, const Parameter& parameter)
{
    const std::string& name = parameter.name;
    const bool isAddress =
        speaksOf(name, Topic::Path) || name.ends_with("url") || name.ends_with("uri");
    return parameter.type.isBytePointer() && parameter.type.isConst && !isAddress &&
           !function.contract.has(name, Property::FilePath);
}

// A stated pair does not say which way the bytes go, since Harness Forge has one kind for both.
bool isKnownToBeRead(const Contract& contract, const std::string& name)
{
    return std::ranges::any_of(contract.facts, [&](const Fact& fact) {
        const bool read = std::holds_alternative<claim::Length>(fact.claim) ||
                          fact.claim == Claim(claim::Has{name, Property::NulTerminated});
        return read && subjectOf(fact.claim) == name && fact.source != FactSource::Stated;
    });
}

void checkDirection(const PlanIndex& index, const CallSite& site, const Parameter& parameter,
                    Checked& found)
{
    const Plan& plan = index.plan();
    const Function& function = site.function;
    const std::string& name = parameter.name;
    if (function.contract.has(name, Property::Overwritten))
        return;
    for (const Fact& fact : function.contract.facts) {
        if (std::holds_alternative<claim::Capacity>(fact.claim) && subjectOf(fact.claim) == name)
            return found.report(severityOf(fact), inputToOutput, site.place(name),
                                text::s2InputToOutput(name, function.symbol, describeSource(fact)),
                                passBuffer(plan, site, name));
    }
    const auto starved = std::ranges::find_if(function.parameters, [&](const Parameter& other) {
        const Value* value = site.valueOf(other.name);
        return takesData(function, other) && !(value && sliceBehind(index, *value));
    });
    if (starved != function.parameters.end() && !isKnownToBeRead(function.contract, name))
        found.block(inputToOutput, site.place(name),
                    text::s2InputToWritable(name, function.symbol, starved->name),
                    passBuffer(plan, site, name));
}

// A call that was lifted from the library's own code comes with the state that it needs.
void checkState(const CallSite& site, Checked& found)
{
    if (const Fact* fact = site.function.contract.first<claim::NeedsState>())
        found.report(site.step.location ? Severity::Info : severityOf(*fact), needsState,
                     site.place(), text::s2NeedsState(site.function.symbol, describeSource(*fact)),
                     removeStep(site.step.id));
}

} // namespace

void checkValues(const Subject& subject, const CallSite& site, Checked& found)
{
    for (const Parameter& parameter : site.function.parameters) {
        const Value* value = site.valueOf(parameter.name);
        if (!value)
            continue;
        checkProperties(subject.index, site, parameter, *value, found);
        if (std::holds_alternative<value::Input>(*value) && parameter.type.isPointer() &&
            !parameter.type.isConst && !subject.index.isOnJvm())
            checkDirection(subject.index, site, parameter, found);
    }
    checkState(site, found);
}

} // namespace assay
