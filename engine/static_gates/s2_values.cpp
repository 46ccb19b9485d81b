// S2: no argument has a value that the contract rules out, and input goes only where data belongs.
#include "engine/api/vocabulary.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code nullArgument{"S2.NULL_ARG"};
constexpr Code inputToOutput{"S2.INPUT_TO_OUTPUT"};
constexpr Code inputAsPath{"S2.INPUT_AS_PATH"};
constexpr Code inputAsFormat{"S2.INPUT_AS_FORMAT"};
constexpr Code freesHarnessMemory{"S2.FREES_HARNESS_MEMORY"};
constexpr Code outOfRange{"S2.OUT_OF_RANGE"};

Fix passBuffer(const Plan& plan, const CallSite& site, const std::string& name)
{
    const Scratch buffer{plan.freshId(name + "_buffer")};
    Fix fix = passInstead(site, name, value::Scratch{buffer.id}, text::mendPassBuffer(name));
    fix.edits.emplace_back(edit::Declare{buffer});
    return fix;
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

bool isHarnessMemory(const Plan& plan, const Value& value)
{
    const Slice* slice = bytesBehind(plan, value);
    return (slice && !slice->fixedWidth()) || arrayBehind(plan, value) ||
           std::holds_alternative<value::Text>(value);
}

void checkProperties(const Plan& plan, const CallSite& site, const Parameter& parameter,
                     const Value& value, Checked& found)
{
    const std::string& name = parameter.name;
    const auto forbid = [&](Property property, Code code, Sentence<3> sentence, const auto& fix) {
        if (const Fact* fact = site.function.contract.find(name, property))
            found.report(severityOf(*fact), code, site.place(name),
                         sentence(name, site.function.symbol, describeSource(*fact)), fix());
    };
    if (isNullLiteral(value))
        forbid(Property::NonNull, nullArgument, text::s2NullArgument,
               [&] { return passSomething(plan, site, parameter); });
    if (bytesBehind(plan, value)) {
        forbid(Property::FilePath, inputAsPath, text::s2InputAsPath,
               [&] { return passText(site, name, "/dev/null"); });
        forbid(Property::Format, inputAsFormat, text::s2InputAsFormat,
               [&] { return passText(site, name, ""); });
    }
    if (isHarnessMemory(plan, value)) {
        for (const Property property : {Property::TakenOver, Property::Released})
            forbid(property, freesHarnessMemory, text::s2FreesHarnessMemory,
                   [&] { return passNeutral(site, name); });
    }
}

bool canLeave(const Plan& plan, const Value& value, const claim::Range& range)
{
    const auto outside = [&](std::optional<std::int64_t> number) {
        return number && (*number < range.min || *number > range.max);
    };
    if (const auto* bounded = std::get_if<value::Bounded>(&value))
        return outside(bounded->min) || outside(bounded->max);
    if (const auto* choice = std::get_if<value::OneOf>(&value))
        return std::ranges::any_of(choice->options,
                                   [&](std::string_view each) { return outside(integerIn(each)); });
    if (const Slice* slice = bytesBehind(plan, value); slice && slice->fixedWidth()) {
        const std::size_t bits = std::min<std::size_t>(8 * *slice->fixedWidth(), 62);
        return outside(0) || outside((std::int64_t{1} << bits) - 1);
    }
    return outside(integerIn(value));
}

void checkRange(const Plan& plan, const CallSite& site, const Fact& fact, Checked& found)
{
    const auto* range = std::get_if<claim::Range>(&fact.claim);
    const Value* value = range ? site.valueOf(range->parameter) : nullptr;
    if (!value || !canLeave(plan, *value, *range))
        return;
    const auto& [name, min, max] = *range;
    const std::string* slice = sliceOf(*value);
    const std::string nearest =
        std::to_string(std::max(min, std::min(max, integerIn(*value).value_or(min))));
    found.report(
        severityOf(fact), outOfRange, site.place(name),
        text::s2OutOfRange(name, site.function.symbol, min, max, describeSource(fact)),
        slice ? passInstead(site, name, value::Bounded{*slice, min, max}, text::mendBound(min, max))
              : passInstead(site, name, value::Number{nearest}, text::mendPass(nearest, name)));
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

void checkDirection(const Plan& plan, const CallSite& site, const Parameter& parameter,
                    Checked& found)
{
    const Function& function = site.function;
    const std::string& name = parameter.name;
    for (const Fact& fact : function.contract.facts) {
        if (std::holds_alternative<claim::Capacity>(fact.claim) && subjectOf(fact.claim) == name)
            return found.report(severityOf(fact), inputToOutput, site.place(name),
                                text::s2InputToOutput(name, function.symbol, describeSource(fact)),
                                passBuffer(plan, site, name));
    }
    const auto starved = std::ranges::find_if(function.parameters, [&](const Parameter& other) {
        const Value* value = site.valueOf(other.name);
        return takesData(function, other) && !(value && bytesBehind(plan, *value));
    });
    if (starved != function.parameters.end() && !isKnownToBeRead(function.contract, name))
        found.block(inputToOutput, site.place(name),
                    text::s2InputToWritable(name, function.symbol, starved->name),
                    passBuffer(plan, site, name));
}

} // namespace

void checkValues(const Subject& subject, const CallSite& site, Checked& found)
{
    for (const Parameter& parameter : site.function.parameters) {
        const Value* value = site.valueOf(parameter.name);
        if (!value)
            continue;
        checkProperties(subject.plan, site, parameter, *value, found);
        if (std::holds_alternative<value::Input>(*value) && parameter.type.isPointer() &&
            !parameter.type.isConst)
            checkDirection(subject.plan, site, parameter, found);
    }
    for (const Fact& fact : site.function.contract.facts)
        checkRange(subject.plan, site, fact, found);
}

} // namespace assay
