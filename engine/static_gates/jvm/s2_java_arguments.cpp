// S2 on the JVM: each argument is of its parameter's type, null goes only where it may, and an
// offset leaves room for its length.
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "engine/static_gates/sizes.h"
#include "model/api/java_types.h"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code nullForbidden{"S2.NULL_ARG"};
constexpr Code nullUnstated{"S2.NULL_UNSTATED"};
constexpr Code sliceAsObject{"S2.TYPE_CONFUSION"};
constexpr Code otherClass{"S2.RESOURCE_TYPE"};
constexpr Code otherValue{"S2.VALUE_TYPE"};
constexpr Code nothingToBind{"S2.BIND_TYPE"};
constexpr Code offsetPastEnd{"S2.OFFSET"};

bool mayBeJavaNull(const Value& value)
{
    const auto* constant = std::get_if<value::Constant>(&value);
    const auto* choice = std::get_if<value::OneOf>(&value);
    return std::holds_alternative<value::Null>(value) || (constant && constant->name == "null") ||
           (choice && std::ranges::count(choice->options, "null") > 0);
}

// The plan has all the supertypes of such a class, and nothing converts to it.
bool isLibraryClass(const Type& type)
{
    const JavaShape shape = javaShapeOf(type);
    return (shape == JavaShape::Object || shape == JavaShape::Enum) && !isJdkClass(type.resolved);
}

Fix passAnObject(const PlanIndex& index, const CallSite& site, const Parameter& parameter)
{
    const std::string& name = parameter.name;
    for (const Resource& resource : index.plan().resources) {
        const Step* binder = index.binderOf(resource.id);
        if (binder && index.orderOf(*binder) < index.orderOf(site.step) &&
            isJavaAssignable(resource.type, parameter.type))
            return passInstead(site, name, value::Resource{resource.id},
                               text::mendPass(resource.id, name));
    }
    switch (javaShapeOf(parameter.type)) {
    case JavaShape::Number:
        return passInstead(site, name, value::Number{"0"}, text::mendPass("0", name));
    case JavaShape::Text:
    case JavaShape::Buffer:
    case JavaShape::Source:
        return passInstead(site, name, value::Text{}, text::mendPass("\"\"", name));
    default:
        return {text::mendAddCreator(name)};
    }
}

void checkJavaNull(const PlanIndex& index, const CallSite& site, const Parameter& parameter,
                   Checked& found)
{
    const Function& function = site.function;
    const std::string& name = parameter.name;
    const auto report = [&](Severity severity, Code code, Message message) {
        found.report(severity, code, site.place(name), std::move(message),
                     passAnObject(index, site, parameter));
    };
    if (!isJavaReference(parameter.type))
        report(Severity::Block, otherValue,
               text::s2ValueType(name, function.symbol, parameter.type.name));
    else if (function.form == CallForm::Method && &parameter == &function.parameters.front())
        report(Severity::Block, nullForbidden, text::s2NullObject(function.symbol));
    else if (const Fact* fact = function.contract.find(name, Property::NonNull))
        report(severityOf(*fact), nullForbidden,
               text::s2JavaNull(name, function.symbol, describeSource(*fact)));
    else if (!function.contract.has(name, Property::Nullable))
        report(Severity::Warn, nullUnstated, text::s2NullUnstated(name, function.symbol));
}

bool cannotTake(const Type& type, const Slice& slice)
{
    switch (javaShapeOf(type)) {
    case JavaShape::Number:
        return !slice.fixedWidth();
    case JavaShape::Text:
    case JavaShape::Source:
        return slice.fixedWidth().has_value();
    case JavaShape::Enum:
    case JavaShape::Sink:
    case JavaShape::File:
    case JavaShape::Class:
        return true;
    default:
        return isLibraryClass(type);
    }
}

// Between two of the JDK's types, and into an array, the compiler is left to judge.
bool cannotTake(const Type& type, const Resource& resource)
{
    return !isJavaAssignable(resource.type, type) && javaShapeOf(type) != JavaShape::Array &&
           (isLibraryClass(type) || isLibraryClass(resource.type));
}

void checkJavaType(const PlanIndex& index, const CallSite& site, const Parameter& parameter,
                   const Value& value, Checked& found)
{
    const std::string& symbol = site.function.symbol;
    const auto& [name, type, hasDefault, isExtra] = parameter;
    const auto block = [&](Code code, Message message) {
        found.block(code, site.place(parameter.name), std::move(message),
                    passAnObject(index, site, parameter));
    };
    if (const auto* input = std::get_if<value::Input>(&value)) {
        if (const Slice* slice = index.slice(input->slice); slice && cannotTake(type, *slice))
            block(sliceAsObject,
                  text::s2TypeConfusion(name, symbol, type.name, slice->id, slice->kind.word()));
    } else if (const auto* whole = std::get_if<value::Resource>(&value)) {
        if (const Resource* held = index.resource(whole->resource); held && cannotTake(type, *held))
            block(otherClass,
                  text::s2ResourceType(name, symbol, type.name, held->id, held->type.name));
    } else if (isLibraryClass(type) && (integerIn(value) || scratchOf(value) ||
                                        std::holds_alternative<value::Text>(value))) {
        block(otherValue, text::s2ValueType(name, symbol, type.name));
    }
}

// The length alone is held against the buffer as in C.
void checkOffset(const PlanIndex& index, const CallSite& site, const Fact& fact, Checked& found)
{
    const auto& [buffer, offset] = std::get<claim::Offset>(fact.claim);
    const Value* passed = site.valueOf(buffer);
    const Value* start = site.valueOf(offset);
    const auto furthest = start ? largestAt(index, site.step, *start) : std::nullopt;
    if (!passed || !furthest || *furthest == 0)
        return;
    const Value* length = nullptr;
    for (const claim::Length& pair : site.function.contract.all<claim::Length>())
        length = pair.buffer == buffer ? site.valueOf(pair.length) : length;
    for (const claim::Capacity& pair : site.function.contract.all<claim::Capacity>())
        length = pair.buffer == buffer ? site.valueOf(pair.capacity) : length;

    const Scratch* array = arrayBehind(index, *passed);
    const std::uint64_t longest = length ? largestAt(index, site.step, *length).value_or(0) : 0;
    if (array ? *furthest > array->capacity - std::min(longest, array->capacity)
              : bytesBehind(index, *passed) != nullptr)
        found.report(severityOf(fact), offsetPastEnd, site.place(offset),
                     text::s2Offset(offset, site.function.symbol, buffer, describeSource(fact)),
                     passInstead(site, offset, value::Number{"0"}, text::mendPass("0", offset)));
}

} // namespace

// A call that was lifted from bytecode has types that a compiler accepted.
void checkJavaArguments(const Subject& subject, const CallSite& site, Checked& found)
{
    const bool wasCompiled = markerOf(site.call, mark::lifted).has_value();
    for (const Parameter& parameter : site.function.parameters) {
        const Value* value = site.valueOf(parameter.name);
        if (value && mayBeJavaNull(*value))
            checkJavaNull(subject.index, site, parameter, found);
        else if (value && !wasCompiled)
            checkJavaType(subject.index, site, parameter, *value, found);
    }
    if (wasCompiled)
        return;
    for (const Fact& fact : site.function.contract.facts) {
        if (std::holds_alternative<claim::Offset>(fact.claim))
            checkOffset(subject.index, site, fact, found);
    }
    if (const std::string& id = site.call.binds; !id.empty() && site.function.returns.isVoid())
        found.block(nothingToBind, site.place(), text::s2BindsNothing(site.function.symbol, id),
                    {text::mendForget(id, site.step.id),
                     {changedCall(site.step, [](Call& call) { call.binds.clear(); })}});
}

} // namespace assay
