#include "model/format/forge/forge_function.h"

namespace assay {
namespace {

// The kind adds what a typedef hides from the spelling, and never overrules a star.
void applyKind(Type& type, TypeKind kind)
{
    if (kind == TypeKind::Scalar || kind == TypeKind::Void)
        return;
    type.kind = kind;
    if (kind == TypeKind::Callback)
        type.base = BaseType::Function;
    if (kind == TypeKind::Pointer || kind == TypeKind::Callback)
        type.indirection = std::max(type.indirection, 1);
}

// For a word that no gate or emitter acts on, and that therefore need not stop the import.
template <class Enum>
std::optional<Enum> wordOrCarry(const std::optional<JsonNode>& node, Carried& carried)
{
    const std::optional<Enum> known = node ? fromWord<Enum>(node->text()) : std::nullopt;
    if (node && !known)
        carry(*node, carried);
    return known;
}

Parameter importParameter(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    Parameter parameter{fields.takeRequired("name").text(),
                        importForgeType(fields.takeRequired("type"), carried)};
    carryUnread(fields, carried);
    return parameter;
}

Claim lengthClaim(std::vector<std::string> names)
{
    if (names.size() == 2)
        return claim::Length{names[0], names[1]};
    return claim::MalformedPair{std::move(names)};
}

void importContract(const JsonNode& node, Function& function, Carried& carried)
{
    Fields fields(node);
    const auto state = [&](Claim claim) { function.contract.facts.push_back({std::move(claim)}); };
    const auto stateOfEach = [&](std::string_view key, Property property) {
        for (const JsonNode& name : itemsAt(fields, key))
            state(claim::Has{name.text(), property});
    };
    stateOfEach("nul_terminated", Property::NulTerminated);
    for (const JsonNode& pair : itemsAt(fields, "length_delimited"))
        state(lengthClaim(fromJson<std::vector<std::string>>(pair)));
    stateOfEach("transfers_ownership", Property::TakenOver);
    stateOfEach("requires_nonnull", Property::NonNull);
    if (const auto failure = fields.take("error_return"); failure && failure->text() != "none")
        state(claim::FailsWith{fromJson<Failure>(*failure)});
    if (const auto internal = fields.take("internal_only"); internal && internal->flag())
        state(claim::Internal{});

    fields.shown("reentrant", function.reentrant);
    function.threadAffinity = wordOrCarry<ThreadAffinity>(fields.take("thread_affinity"), carried)
                                  .value_or(ThreadAffinity::Any);
    fields.optional("declared_exceptions", function.declaredExceptions);
    carryUnread(fields, carried);
}

} // namespace

Type importForgeType(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    std::string resolved;
    bool isConst = false;
    fields.optional("resolved", resolved);
    fields.optional("const", isConst);

    Type type = typeFromSpelling(fields.takeRequired("name").text(), std::move(resolved));
    type.isConst = type.isConst || isConst;
    if (const auto kind = wordOrCarry<TypeKind>(fields.take("kind"), carried))
        applyKind(type, *kind);
    carryUnread(fields, carried);
    return type;
}

Function importForgeFunction(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    Function function;
    fields.required("symbol", function.symbol);
    fields.required("header", function.header);
    fields.shown("role", function.role);
    for (const JsonNode& parameter : itemsAt(fields, "params"))
        function.parameters.push_back(importParameter(parameter, carried));
    if (const auto returns = fields.take("returns"))
        function.returns = importForgeType(*returns, carried);
    if (const auto contract = fields.take("contract"))
        importContract(*contract, function, carried);
    carryUnread(fields, carried);
    return function;
}

} // namespace assay
