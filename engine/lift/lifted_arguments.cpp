// What the PlanLifter passes for objects, numbers, callbacks and files.
#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "engine/lift/plan_lifter.h"
#include "engine/run/lines.h"
#include "model/text/characters.h"

namespace assay::usage {
namespace {

constexpr std::size_t mostFlags = 32;
constexpr std::uint64_t userDataBytes = 256;

// Stubs make no use of it.
bool isForCallback(const Function& function, const Parameter& parameter)
{
    const Type& type = parameter.type;
    const bool precedesCallback = &parameter != &function.parameters.back() &&
                                  (&parameter + 1)->type.base == BaseType::Function;
    return isUserData(function, parameter) || (precedesCallback && type.base == BaseType::Void &&
                                               type.indirection == 1 && !type.isConst);
}

// A setting that suited only the test's own data can be done without.
bool isOutOfRange(const Function& function, const Parameter& parameter, const Term& term)
{
    return term.holds == Holds::Literal && function.returns.isVoid() &&
           std::ranges::any_of(function.contract.all<claim::Range>(), [&](const auto& range) {
               return range.parameter == parameter.name &&
                      (term.number < range.min || term.number > range.max);
           });
}

bool isCStream(const Type& type)
{
    return type.indirection == 1 &&
           isAnyOf(type.resolved, words("struct _IO_FILE", "_IO_FILE", "FILE"));
}

bool speaksOfWriting(const Function& function)
{
    return containsAny(lowered(function.symbol), words("write", "dump", "print", "save", "output"));
}

std::string cSpellingOf(const Value& literal)
{
    const auto* constant = std::get_if<value::Constant>(&literal);
    return constant ? constant->name : std::get<value::Number>(literal).digits;
}

// How a stub says that all is well.
void setStubsAnswer(Stub& stub)
{
    const Function& signature = stub.signature;
    const auto count = std::ranges::find_if(signature.parameters, [](const Parameter& each) {
        return each.type.indirection == 1 && each.type.base == BaseType::Integer &&
               !each.type.isConst;
    });
    const bool supplies = stub.use == CallbackUse::Supply;
    if (supplies && count != signature.parameters.end())
        stub.countThrough = count->name;
    else if (signature.returns.isInteger())
        stub.returnsCount = supplies || (signature.contract.first<claim::Length>() &&
                                         contains(signature.returns.resolved, "long"));
    if (signature.returns.isInteger() && !stub.returnsCount &&
        signature.contract.failure().value_or(Failure::Zero) == Failure::Zero)
        stub.returns = "1";
}

} // namespace

std::optional<Value> PlanLifter::valueOf(const Term& term) const
{
    if (term.holds == Holds::Literal)
        return term.literal;
    if (term.holds == Holds::Null)
        return value::Null{};
    const auto known = m_values.find(identityOf(term));
    if (known == m_values.end() || term.holds == Holds::Address)
        return std::nullopt;
    if (term.holds != Holds::Field)
        return known->second;
    const std::string* resource = resourceOf(known->second);
    return resource ? std::optional<Value>(value::Field{*resource, term.text}) : std::nullopt;
}

Value PlanLifter::declare(const std::string& identity, const std::string& name, Type type,
                          Storage storage, Pending& pending)
{
    Resource resource{freshId(name), std::move(type), storage};
    for (const Event* store : m_waitingStores[identity]) {
        const Term& term = store->terms.back();
        const std::string& field = store->terms.front().text;
        if (term.holds == Holds::Literal && term.number != 0 && !speaksOf(field, Topic::Length) &&
            !speaksOf(field, Topic::Cursor))
            resource.initialFields[field] = cSpellingOf(term.literal);
    }
    if (storage != Storage::Out)
        pending.call.binds = resource.id;
    return pending.values[identity] =
               value::Resource{m_plan.resources.emplace_back(std::move(resource)).id};
}

std::optional<Value> PlanLifter::argumentFor(const Parameter& parameter, const Term& term,
                                             Pending& pending)
{
    const Function& function = *pending.event->function;
    const Contract& contract = function.contract;
    const Type& type = parameter.type;
    if (term.holds == Holds::Default)
        return value::Default{};
    if (contract.has(parameter.name, Property::Descriptor))
        return fileFor(ScratchKind::Descriptor, speaksOfWriting(function), pending);
    if (!type.isPointer() && type.base != BaseType::Record)
        return numberFor(parameter, term, pending);
    if (isForCallback(function, parameter)) {
        if (!contract.has(parameter.name, Property::NonNull))
            return value::Null{};
        return value::Scratch{addScratch({.id = parameter.name, .capacity = userDataBytes})};
    }
    if (evaluate(term) == 0) {
        const bool isRefused = contract.has(parameter.name, Property::NonNull) ||
                               (type.base == BaseType::Record && function.role != Role::Create &&
                                &parameter == function.parameters.data());
        return isRefused ? std::nullopt : std::optional<Value>(value::Null{});
    }
    if (type.base == BaseType::Function)
        return stubFor(parameter, contract, term, pending);
    if (contract.has(parameter.name, Property::FilePath))
        return fileFor(ScratchKind::Path, speaksOfWriting(function), pending);
    if (isCStream(type)) {
        const bool isWritten =
            term.holds == Holds::Stream ? !term.text.starts_with('r') : speaksOfWriting(function);
        return fileFor(ScratchKind::Stream, isWritten, pending);
    }

    if (type.base == BaseType::Record && type.indirection <= 1)
        return objectFor(parameter, term, pending);
    if (term.holds == Holds::Address && !type.isBytePointer())
        return addressFor(parameter, term, pending);
    return memoryFor(parameter, term, pending);
}

std::optional<Value> PlanLifter::objectFor(const Parameter& parameter, const Term& term,
                                           Pending& pending)
{
    const Function& function = *pending.event->function;
    const Contract& contract = function.contract;
    const std::string identity = identityOf(term);
    const bool isTaken = contract.has(parameter.name, Property::TakenOver) ||
                         contract.has(parameter.name, Property::TakenOnSuccess);
    if (contract.has(parameter.name, Property::Referenced))
        return std::nullopt;
    const bool isFilledAnew =
        term.holds == Holds::Object && contract.has(parameter.name, Property::Filled);
    if (const auto known = valueOf(term); known && !m_ended.contains(identity) && !isFilledAnew) {
        const std::string* id = resourceOf(*known);
        if (!id || (isTaken && std::ranges::count(m_owned, *id, &Owned::resource) == 0))
            return std::nullopt;
        if (isTaken)
            pending.call.handsOver.push_back(*id);
        return known;
    }

    const bool isTests = term.holds == Holds::Object || term.holds == Holds::Memory;
    if (!isTests || isTaken || !parameter.type.isPointer() || !m_library.api.record(parameter.type))
        return std::nullopt;
    const bool begins = contract.has(parameter.name, Property::Filled) ||
                        (&parameter == function.parameters.data() &&
                         initialisesFirstParameter(m_library, function));
    // A struct that the test releases was set up by a call that has been left out.
    const bool needsBeginning = releaseAfter(identity, pending.event->id) != nullptr;
    if (begins ? !pending.call.binds.empty() : needsBeginning || parameter.type.isConst)
        return std::nullopt;
    const Value made = declare(identity, parameter.name, pointeeOf(parameter.type),
                               begins ? Storage::Inline : Storage::Out, pending);
    if (begins)
        pending.owned.push_back({pending.call.binds, identity, parameter.type, pending.event});
    return made;
}

std::optional<Value> PlanLifter::addressFor(const Parameter& parameter, const Term& term,
                                            Pending& pending)
{
    const std::string identity = identityOfWritten(pending.event->id, parameter.name);
    const Type pointee = pointeeOf(parameter.type);
    if (pending.event->function->contract.has(parameter.name, Property::Filled) &&
        pointee.isPointer()) {
        if (!pending.call.binds.empty())
            return std::nullopt;
        const Value made = declare(identity, parameter.name, pointee, Storage::OutParam, pending);
        pending.owned.push_back({pending.call.binds, identity, pointee, pending.event});
        return made;
    }
    // What the call would read there is not known.
    if (pointee.isPointer() && !identityOf(term).empty() &&
        term.parts.front().holds != Holds::Written)
        return std::nullopt;
    if (!pointee.isPointer())
        pending.values[identity] = value::WrittenBy{pending.id, parameter.name};
    return value::Out{};
}

std::string PlanLifter::drawnSlice(const std::string& name)
{
    const auto salt = static_cast<std::uint32_t>(m_plan.slices.size() + 1);
    return m_plan.slices
        .emplace_back(Slice{
            .id = freshId(name), .kind = SliceKind::U32, .origin = SliceOrigin::Hash, .salt = salt})
        .id;
}

// A number that the test computes is drawn from those that the parameter is known to take.
std::optional<Value> PlanLifter::numberFor(const Parameter& parameter, const Term& term,
                                           Pending& pending)
{
    const Function& function = *pending.event->function;
    const std::string& name = parameter.name;
    if (speaksOf(name, Topic::LastChunk) && pending.isFed)
        return pending.advance.empty() ? Value(value::Number{"1"})
                                       : value::ResultOf{pending.advance};
    if (isOutOfRange(function, parameter, term))
        return std::nullopt;
    if (const auto known = valueOf(term))
        return known;
    if (!m_loops.empty() && speaksOf(name, Topic::Position))
        return value::TurnOf{m_loops.back().id};
    for (const claim::Among& among : function.contract.all<claim::Among>()) {
        if (among.parameter == name && among.areFlags && among.constants.size() <= mostFlags)
            return value::Flags{drawnSlice(name), among.constants};
        if (among.parameter == name)
            return value::OneOf{drawnSlice(name), among.constants};
    }
    for (const claim::Range& range : function.contract.all<claim::Range>()) {
        if (range.parameter == name && !speaksOf(name, Topic::Length))
            return value::Bounded{drawnSlice(name), range.min, range.max};
    }
    if (parameter.type.base == BaseType::Bool)
        return value::Bounded{drawnSlice(name), 0, 1};
    const auto precedent = m_library.precedents.find({function.key(), name});
    if (precedent == m_library.precedents.end() || precedent->second.constants.empty() ||
        !parameter.type.isInteger() || speaksOf(name, Topic::Length))
        return std::nullopt;
    return value::OneOf{drawnSlice(name), precedent->second.constants};
}

std::optional<Value> PlanLifter::stubFor(const Parameter& parameter, const Contract& contract,
                                         const Term& term, Pending& pending)
{
    if (term.holds == Holds::Function && term.text == "longjmp")
        return value::Constant{term.text};
    const Function* signature = m_library.api.callback(parameter.type);
    if (!signature)
        return std::nullopt;
    Stub stub{freshId("on_" + parameter.name), CallbackUse::Observe, *signature};
    for (const claim::CallsBack& calls : contract.all<claim::CallsBack>()) {
        if (calls.parameter == parameter.name)
            stub.use = calls.use;
    }
    if (stub.use == CallbackUse::Supply) {
        stub.source = inputSlice(SliceKind::Bytes);
        pending.isFed = true;
    }
    if (stub.use == CallbackUse::Supply || stub.use == CallbackUse::Observe)
        setStubsAnswer(stub);
    return value::Callback{m_plan.stubs.emplace_back(std::move(stub)).id};
}

Value PlanLifter::fileFor(ScratchKind kind, bool isWritten, Pending& pending)
{
    pending.isFed = pending.isFed || !isWritten;
    return value::Scratch{
        addScratch({.id = isWritten ? "output_file" : "input_file",
                    .kind = kind,
                    .startsFrom = isWritten ? "" : inputSlice(SliceKind::Bytes)})};
}

} // namespace assay::usage
