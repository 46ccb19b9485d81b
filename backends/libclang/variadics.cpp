#include "backends/libclang/variadics.h"

#include "backends/libclang/types.h"
#include "model/text/characters.h"

namespace assay::libclang {
namespace {

bool isArgumentList(CXCursor cursor)
{
    return spellingOf(canonicalTypeOf(cursor)).find("__va_list") != std::string::npos;
}

// libclang does not expose va_arg: it is the expression that turns a list into something else.
bool takesArgument(CXCursor cursor, const std::vector<CXCursor>& parts)
{
    return cursor.kind == CXCursor_UnexposedExpr && !parts.empty() &&
           isArgumentList(parts.back()) && !isArgumentList(cursor);
}

flow::Extra extraOf(CXCursor taken)
{
    Api unused;
    const Type type =
        TypeReader(unused, [](CXCursor) { return false; }).read(clang_getCursorType(taken));
    return {type.name, type.resolved, type.kind, type.base, type.indirection, type.isConst};
}

std::string nameOfLabel(CXCursor constant)
{
    const std::string_view text = textFrom(constant);
    return {text.begin(), std::ranges::find_if_not(text, isWordCharacter)};
}

// The statements from some labels up to the next ones.
struct Arm {
    flow::Option option;
    bool ends = false;
    bool handsListOn = false;

    void read(CXCursor cursor)
    {
        const std::vector<CXCursor> parts = childrenOf(cursor);
        ends = ends || cursor.kind == CXCursor_BreakStmt || cursor.kind == CXCursor_ReturnStmt ||
               cursor.kind == CXCursor_GotoStmt;
        if (takesArgument(cursor, parts)) {
            option.extras.push_back(extraOf(cursor));
            return;
        }
        if (cursor.kind == CXCursor_CallExpr && nameOf(cursor).starts_with("__builtin_va_"))
            return;
        handsListOn =
            handsListOn || (cursor.kind == CXCursor_DeclRefExpr && isArgumentList(cursor));
        for (const CXCursor part : parts)
            read(part);
    }
};

bool isLabel(CXCursor statement)
{
    return statement.kind == CXCursor_CaseStmt || statement.kind == CXCursor_DefaultStmt;
}

void addArms(Slot parameter, CXCursor block, Body& body)
{
    std::vector<Arm> arms;
    for (CXCursor statement : childrenOf(block)) {
        if (isLabel(statement))
            arms.push_back({{parameter}});
        for (; isLabel(statement); statement = childrenOf(statement).back()) {
            if (statement.kind == CXCursor_CaseStmt)
                arms.back().option.names.push_back(nameOfLabel(childrenOf(statement).front()));
        }
        if (!arms.empty())
            arms.back().read(statement);
    }
    for (const Arm& arm : arms) {
        if ((arm.ends || &arm == &arms.back()) && !arm.handsListOn)
            body.operations.emplace_back(arm.option);
    }
}

// False once an argument is taken outside a switch, which leaves the arms' own out of step.
bool addSwitches(CXCursor cursor, Body& body)
{
    const std::vector<CXCursor> parts = childrenOf(cursor);
    if (cursor.kind != CXCursor_SwitchStmt || parts.size() != 2) {
        return !takesArgument(cursor, parts) &&
               std::ranges::all_of(parts, [&](CXCursor part) { return addSwitches(part, body); });
    }
    const auto switched = std::ranges::find(body.parameters, nameOf(bare(parts[0])));
    if (switched != body.parameters.end())
        addArms(static_cast<Slot>(switched - body.parameters.begin()), parts[1], body);
    return true;
}

} // namespace

void addOptions(CXCursor function, Body& body)
{
    if (clang_Cursor_isVariadic(function) != 0 ||
        body.signature.find("__va_list") != std::string::npos)
        addSwitches(function, body);
}

} // namespace assay::libclang
