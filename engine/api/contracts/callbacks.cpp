// What each callback is for, what it is promised, and which calls may not return.
#include "engine/api/api_reader.h"
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/jumps.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool isAnyPointer(const Type& type)
{
    return type.base == BaseType::Void && type.indirection == 1;
}

bool allocates(const Function& signature)
{
    return isAnyPointer(signature.returns) &&
           std::ranges::any_of(signature.parameters, &Type::isInteger, &Parameter::type);
}

// The other callbacks that are set together with one.
std::vector<const Function*> allocatorsBeside(const Learner& learner)
{
    std::vector<const Function*> found;
    for (const Parameter& each : learner.function().parameters) {
        const Function* signature = learner.library().api.callback(each.type);
        if (signature && allocates(*signature))
            found.push_back(signature);
    }
    return found;
}

// With `allocate(size, context)` goes `release(block, context)`, and a stub frees its last pointer.
bool contextComesLast(const Function* allocator)
{
    return isAnyPointer(allocator->parameters.back().type);
}

bool givesJumpBuffer(const Function& function)
{
    return function.returns.name.find("jmp_buf") != std::string::npos;
}

bool reportsByJumping(const Library& library)
{
    return std::ranges::any_of(library.api.functions, givesJumpBuffer, &ApiFunction::function);
}

bool escapes(const Learner& learner, const Parameter& callback, const std::string& names)
{
    if (isEscapeName(names) || mentions(learner.documentationOf(callback),
                                        {"must not return", "should not return", "never return"}))
        return true;
    return speaksOf(callback.name, Topic::Erring) && reportsByJumping(learner.library());
}

bool supplies(const Function& setter, const Parameter& callback, const Function& signature)
{
    if (signature.contract.first<claim::Capacity>() == nullptr)
        return false;
    for (const std::string& name : {callback.name, callback.type.name, setter.symbol}) {
        if (speaksOf(name, Topic::Supplying) != speaksOf(name, Topic::Emitting))
            return speaksOf(name, Topic::Supplying);
    }
    return signature.returns.isInteger();
}

// None if no stub would do what the library expects.
std::optional<CallbackUse> useOf(const Learner& learner, const Parameter& callback,
                                 const Function& signature)
{
    const std::string names = callback.name + " " + callback.type.name;
    const std::vector<const Function*> allocators = allocatorsBeside(learner);
    const bool isPlain = std::ranges::none_of(allocators, contextComesLast);
    if (allocates(signature)) {
        if (!isPlain || !mentions(names, {"alloc"}))
            return std::nullopt;
        return mentions(names, {"realloc"}) ? CallbackUse::Reallocate : CallbackUse::Allocate;
    }
    if (speaksOf(names, Topic::Destroying) && signature.returns.isVoid() && !allocators.empty())
        return isPlain ? std::optional(CallbackUse::Release) : std::nullopt;
    if (signature.returns.isVoid() && escapes(learner, callback, names))
        return CallbackUse::Escape;
    return supplies(learner.function(), callback, signature) ? CallbackUse::Supply
                                                             : CallbackUse::Observe;
}

bool isUnnamed(const Function& function, const Parameter& parameter)
{
    return parameter.name == unnamedParameter(&parameter - function.parameters.data());
}

// A `void *` is the caller's own data, unless it is const or called a buffer.
bool carriesData(const Function& signature, const Parameter& parameter)
{
    return parameter.type.isBytePointer() &&
           (parameter.type.base == BaseType::Byte || parameter.type.isConst ||
            sharedWords(parameter.name, "buf buffer dst dest out") > 0 ||
            (&parameter != &signature.parameters.front() && !isUserData(signature, parameter)));
}

// Without the sources, by the object that the library keeps a jump buffer or a fatal handler in.
bool keepsWayOut(const Library& library, const Type& object)
{
    const auto hasEscape = [&](const Type& type) {
        const Record* record = type.indirection == 1 ? library.api.record(type) : nullptr;
        return record && std::ranges::any_of(record->fields, [](const Parameter& field) {
                   return field.type.base == BaseType::Function && isEscapeName(field.name);
               });
    };
    const Record* record = library.api.record(object);
    return (record && std::ranges::any_of(record->fields, hasEscape, &Parameter::type)) ||
           std::ranges::any_of(library.api.functions, [&](const ApiFunction& each) {
               const Function& function = each.function;
               return givesJumpBuffer(function) && !function.parameters.empty() &&
                      sameBase(function.parameters.front().type, object);
           });
}

} // namespace

void learnCallbackUses(Learner& learner)
{
    for (const Parameter& parameter : learner.function().parameters) {
        const Function* signature = learner.library().api.callback(parameter.type);
        if (signature == nullptr || parameter.type.indirection != 1)
            continue;
        if (const auto use = useOf(learner, parameter, *signature))
            learner.guess(claim::CallsBack{parameter.name, *use});
    }
}

// A stub acts on these facts, so only the plainest cases count.
void learnSignature(Learner& learner)
{
    const Function& signature = learner.function();
    const std::vector<Parameter>& all = signature.parameters;
    if (allocates(signature))
        return learner.guess(claim::FailsWith{Failure::Null});
    for (std::size_t index = 0; index + 1 < all.size(); ++index) {
        const Parameter& buffer = all[index];
        const Parameter& count = all[index + 1];
        if (!carriesData(signature, buffer) || !soundsLikeLength(signature, count) ||
            count.type.isPointer() ||
            (isUnnamed(signature, count) && !count.type.resolved.ends_with("long")))
            continue;
        if (buffer.type.isConst)
            learner.guess(claim::Length{buffer.name, count.name});
        else
            learner.guess(claim::Capacity{buffer.name, count.name});
    }
    const bool hasSpareLength = std::ranges::any_of(all, [&](const Parameter& each) {
        return soundsLikeLength(signature, each) && !learner.isPaired(each);
    });
    for (const Parameter& text : all) {
        if (text.type.isText() && text.type.isConst && !hasSpareLength && !learner.isPaired(text) &&
            (speaksOf(text.name, Topic::Label) ||
             (isUnnamed(signature, text) && all.size() <= 2 && signature.returns.isVoid())))
            learner.guess(claim::Has{text.name, Property::NulTerminated});
    }
}

void learnExits(Learner& learner)
{
    const Function& function = learner.function();
    if (learner.isDocumentedAs({"called within a handler", "called from within a handler",
                                "called from within a call", "called within a callback",
                                "called from a callback", "called from inside a",
                                "only be called from a handler"}))
        learner.read(claim::NeedsState{});
    if (const BodyEvidence* body = learner.body()) {
        if (body->leavesByLongjmp)
            learner.infer(claim::MayJump{});
        if (body->assertsState && !function.contract.first<claim::NeedsState>())
            learner.infer(claim::NeedsState{});
    } else if (!function.parameters.empty() && !givesJumpBuffer(function) &&
               function.parameters.front().type.base == BaseType::Record &&
               !learner.has(function.parameters.front(), Property::Released) &&
               keepsWayOut(learner.library(), function.parameters.front().type)) {
        learner.guess(claim::MayJump{});
    }
}

} // namespace assay
