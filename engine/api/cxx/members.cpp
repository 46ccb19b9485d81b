#include "engine/api/cxx/members.h"

namespace assay {
namespace {

// `ns::Box<ns::Item>` gives `Box`.
std::string ownNameOf(const std::string& qualified)
{
    std::string name;
    int depth = 0;
    for (const char letter : qualified) {
        depth += letter == '<' ? 1 : 0;
        if (depth == 0)
            name = letter == ':' ? "" : name + letter;
        depth -= letter == '>' ? 1 : 0;
    }
    return name;
}

} // namespace

Type classNamed(const std::string& name, std::vector<std::string> bases)
{
    return {.name = name,
            .kind = TypeKind::Scalar,
            .base = BaseType::Record,
            .resolved = name,
            .bases = std::move(bases)};
}

Type constReferenceTo(const Type& owner)
{
    Type reference = selfOf(owner, true).type;
    reference.name.back() = '&';
    reference.isReference = true;
    return reference;
}

Parameter selfOf(const Type& owner, bool isConst)
{
    Type pointer = owner;
    pointer.name = (isConst ? "const " : "") + owner.resolved + " *";
    pointer.kind = TypeKind::Handle;
    pointer.indirection = 1;
    pointer.isConst = isConst;
    return {"self", std::move(pointer)};
}

Function constructorOf(const Type& owner, std::vector<Parameter> parameters)
{
    std::string list;
    for (const Parameter& parameter : parameters)
        list += (list.empty() ? "" : ", ") + parameter.type.name;
    return {.symbol = owner.resolved,
            .parameters = std::move(parameters),
            .returns = owner,
            .role = Role::Create,
            .isInline = true,
            .form = CallForm::Constructor,
            .overload = "(" + list + ")"};
}

Function destructorOf(const Type& owner)
{
    return {.symbol = owner.resolved + "::~" + ownNameOf(owner.resolved),
            .parameters = {selfOf(owner, false)},
            .role = Role::Destroy,
            .isInline = true,
            .form = CallForm::Destructor};
}

Function constMethodOf(const Type& owner, const std::string& name, Type returns)
{
    return {.symbol = owner.resolved + "::" + name,
            .parameters = {selfOf(owner, true)},
            .returns = std::move(returns),
            .role = Role::Query,
            .isInline = true,
            .form = CallForm::Method,
            .overload = "() const"};
}

std::vector<Type> typesIn(const Api& api)
{
    std::vector<Type> types;
    const auto addAll = [&](const std::vector<Parameter>& parameters) {
        for (const Parameter& parameter : parameters)
            types.push_back(parameter.type);
    };
    for (const ApiFunction& each : api.functions) {
        types.push_back(each.function.returns);
        addAll(each.function.parameters);
    }
    for (const Function& callback : api.callbacks)
        addAll(callback.parameters);
    for (const Record& record : api.records)
        addAll(record.fields);
    return types;
}

} // namespace assay
