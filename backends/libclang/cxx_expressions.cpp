// The part of ExpressionLowering that reads C++: references, members, new, delete and throw.
#include "backends/libclang/expressions.h"
#include "backends/libclang/names.h"

#include <algorithm>

namespace assay::libclang {
namespace {

std::vector<CXCursor> expressionsIn(CXCursor cursor)
{
    std::vector<CXCursor> parts = childrenOf(cursor);
    std::erase_if(parts, [](CXCursor part) { return clang_isExpression(part.kind) == 0; });
    return parts;
}

bool isPlacement(CXCursor creation)
{
    std::string_view text = textFrom(creation);
    text = text.substr(0, text.find_first_of(");\n"));
    const std::size_t opening = text.find_first_not_of(":new ");
    return opening != std::string_view::npos && text[opening] == '(' && !text.ends_with("nothrow");
}

std::optional<CXCursor> destructorOfClass(CXType type)
{
    const CXCursor definition =
        clang_getCursorDefinition(patternOf(clang_getTypeDeclaration(type)));
    if (type.kind != CXType_Record || isInSystemHeader(definition) || !isInCxxUnit(definition))
        return std::nullopt;
    const std::vector<CXCursor> members = childrenOf(definition);
    const auto found = std::ranges::find(members, CXCursor_Destructor, &CXCursor::kind);
    return found == members.end() ? std::nullopt : std::optional(*found);
}

} // namespace

Slot ExpressionLowering::self()
{
    if (m_self == unknownSlot)
        m_self = temporary();
    return m_self;
}

Slot ExpressionLowering::valueAs(CXType wanted, CXCursor expression)
{
    return isReferenceToObject(wanted) ? addressOf(locate(expression)) : valueOf(expression);
}

Slot ExpressionLowering::objectOf(CXCursor member)
{
    const std::vector<CXCursor> parts = expressionsIn(member);
    if (parts.empty())
        return self();
    const CXType type = canonicalTypeOf(parts.front());
    return type.kind == CXType_Pointer || isArray(type) ? valueOf(parts.front())
                                                        : addressOf(locate(parts.front()));
}

Slot ExpressionLowering::invoke(std::string callee, std::vector<Slot> arguments)
{
    const Slot result = temporary();
    add(flow::Invoke{result, std::move(callee), "", unknownSlot, std::move(arguments)});
    return result;
}

Slot ExpressionLowering::dispatch(CXCursor method, std::vector<Slot> arguments)
{
    const Slot result = temporary();
    add(flow::Invoke{result, nameOf(method), dispatchSignatureOf(method), arguments.front(),
                     std::move(arguments)});
    return result;
}

void ExpressionLowering::destroy(CXType type, Slot object)
{
    if (const auto destructor = destructorOfClass(type))
        invoke(bodyKeyOf(*destructor), {object});
}

Slot ExpressionLowering::valueOfCxxCall(CXCursor expression, CXCursor callee)
{
    std::vector<CXCursor> given;
    for (int index = 0; index < clang_Cursor_getNumArguments(expression); ++index)
        given.push_back(clang_Cursor_getArgument(expression, static_cast<unsigned>(index)));

    std::vector<Slot> arguments;
    const CXType signature = canonicalTypeOf(callee);
    const std::vector<CXCursor> parts = expressionsIn(expression);
    if (hasSelf(callee) && std::ssize(given) == clang_getNumArgTypes(signature) + 1 &&
        nameOf(callee).starts_with("operator")) {
        arguments.push_back(addressOf(locate(given.front())));
        given.erase(given.begin());
    } else if (hasSelf(callee)) {
        arguments.push_back(parts.empty() ? self() : objectOf(bare(parts.front())));
    }
    for (unsigned index = 0; index < given.size(); ++index)
        arguments.push_back(valueAs(clang_getArgType(signature, index), given[index]));

    if (isInSystemHeader(callee) && qualifiedNameOf(callee).starts_with("std::"))
        return valueOfStandardCall(callee, arguments);
    noteInstance(callee);
    const bool isDynamic = hasSelf(callee) && clang_Cursor_isDynamicCall(expression) != 0;
    return isDynamic ? dispatch(callee, std::move(arguments))
                     : invoke(bodyKeyOf(callee), std::move(arguments));
}

// The standard library's bodies are not read. It takes `const char *` as a string, unless a length
// or an end follows.
Slot ExpressionLowering::valueOfStandardCall(CXCursor callee, const std::vector<Slot>& arguments)
{
    const std::string name = nameOf(callee);
    if ((name == "move" || name == "forward") && arguments.size() == 1)
        return arguments.front();
    const CXType signature = canonicalTypeOf(callee);
    const auto typeAt = [&](unsigned index) {
        return spellingOf(clang_getArgType(signature, index));
    };
    const std::size_t first = hasSelf(callee) ? 1 : 0;
    for (unsigned index = 0; first + index < arguments.size(); ++index) {
        if (typeAt(index) != "const char *")
            continue;
        const bool isSized = typeAt(index + 1).ends_with("long") && !name.starts_with("find");
        if (isSized && first + index + 1 < arguments.size())
            invoke("strnlen", {arguments[first + index], arguments[first + index + 1]});
        else if (typeAt(index + 1) == "const char *")
            break;
        else
            invoke("strlen", {arguments[first + index]});
    }
    const Slot result = invoke("std::" + name, arguments);
    if (first > 0 && !name.starts_with("release") &&
        clang_getCanonicalType(clang_getCursorResultType(callee)).kind == CXType_Pointer)
        add(flow::Load{result, arguments.front(), ""});
    return result;
}

void ExpressionLowering::noteInstance(CXCursor callee)
{
    if (clang_equalCursors(patternOf(callee), callee) != 0)
        return;
    m_definitions.instances.insert(templateArgumentsOf(callee).empty()
                                       ? qualifiedNameOf(clang_getCursorSemanticParent(callee))
                                       : symbolOf(callee));
}

// In a template a call may be left open until the types are known, so each candidate counts.
std::optional<Slot> ExpressionLowering::valueOfOpenCall(CXCursor expression)
{
    const std::vector<CXCursor> parts = expressionsIn(expression);
    if (parts.empty())
        return std::nullopt;
    const CXCursor candidates = clang_getCursorReferenced(parts.front());
    if (candidates.kind != CXCursor_OverloadedDeclRef)
        return std::nullopt;
    std::vector<Slot> given;
    for (std::size_t index = 1; index < parts.size(); ++index)
        given.push_back(valueOf(parts[index]));
    const Slot result = temporary();
    for (unsigned index = 0; index < clang_getNumOverloadedDecls(candidates); ++index) {
        const CXCursor candidate = clang_getOverloadedDecl(candidates, index);
        if (!isFunction(candidate) || parametersOf(candidate).size() < given.size())
            continue;
        std::vector<Slot> arguments = given;
        if (hasSelf(candidate))
            arguments.insert(arguments.begin(), objectOf(parts.front()));
        add(flow::Copy{result, invoke(bodyKeyOf(candidate), std::move(arguments))});
    }
    return result;
}

Slot ExpressionLowering::valueOfNew(CXCursor expression)
{
    const std::vector<CXCursor> parts = expressionsIn(expression);
    std::vector<Slot> values;
    values.reserve(parts.size());
    for (const CXCursor part : parts)
        values.push_back(valueOf(part));
    if (isPlacement(expression) && !values.empty())
        return values.front();
    return invoke("malloc", {});
}

void ExpressionLowering::lowerDelete(CXCursor operand)
{
    const Slot object = valueOf(operand);
    add(flow::Test{object, flow::TestKind::ForNull});
    destroy(clang_getUnqualifiedType(clang_getPointeeType(canonicalTypeOf(operand))), object);
    invoke("free", {object});
}

void ExpressionLowering::lowerThrow(CXCursor operand)
{
    valueOf(operand);
    const CXType type = clang_getUnqualifiedType(canonicalTypeOf(operand));
    std::string callee = std::string(throwPrefix) + spellingOf(type);
    for (const std::string& base : basesOf(type))
        callee += "\n" + base;
    invoke(std::move(callee), {});
}

// It counts as part of the function that holds it, except that its returns are its own.
void ExpressionLowering::lowerLambda(CXCursor lambda)
{
    const auto start = std::ssize(m_body.operations);
    for (const CXCursor part : childrenOf(lambda)) {
        if (part.kind == CXCursor_CompoundStmt)
            m_lowerStatement(part);
    }
    const auto returns = std::ranges::remove_if(
        m_body.operations.begin() + start, m_body.operations.end(),
        [](const Operation& operation) { return std::holds_alternative<flow::Return>(operation); });
    m_body.operations.erase(returns.begin(), returns.end());
}

void ExpressionLowering::initialiseMember(CXCursor field, CXCursor value)
{
    const CXType type = canonicalTypeOf(field);
    add(flow::Store{self(), fieldKeyOf(field), valueAs(type, value),
                    type.kind == CXType_Pointer || isReference(type)});
}

} // namespace assay::libclang
