#include "backends/libclang/cursor.h"

#include <filesystem>
#include <memory>

namespace assay::libclang {
namespace {

std::string_view textAt(CXCursor cursor, CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, nullptr, nullptr, &offset);
    std::size_t size = 0;
    const char* text =
        file ? clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &size)
             : nullptr;
    return text && offset <= size ? std::string_view(text + offset, size - offset) : "";
}

} // namespace

std::string owned(CXString text)
{
    const char* letters = clang_getCString(text);
    std::string copy = letters ? letters : "";
    clang_disposeString(text);
    return copy;
}

std::string nameOf(CXCursor cursor)
{
    return owned(clang_getCursorSpelling(cursor));
}

std::string spellingOf(CXType type)
{
    return owned(clang_getTypeSpelling(type));
}

CXType canonicalTypeOf(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

bool isArray(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

std::vector<CXCursor> childrenOf(CXCursor cursor)
{
    std::vector<CXCursor> children;
    clang_visitChildren(
        cursor,
        [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
            static_cast<std::vector<CXCursor>*>(list)->push_back(child);
            return CXChildVisit_Continue;
        },
        &children);
    return children;
}

std::vector<CXCursor> declarationsIn(CXCursor scope)
{
    std::vector<CXCursor> found;
    for (const CXCursor child : childrenOf(scope)) {
        if (child.kind == CXCursor_LinkageSpec || child.kind == CXCursor_Namespace) {
            const std::vector<CXCursor> inner = declarationsIn(child);
            found.insert(found.end(), inner.begin(), inner.end());
        } else {
            found.push_back(child);
        }
    }
    return found;
}

CXCursor bare(CXCursor expression)
{
    const CXCursorKind kind = expression.kind;
    const bool isCast = kind == CXCursor_CStyleCastExpr || kind == CXCursor_CXXStaticCastExpr ||
                        kind == CXCursor_CXXReinterpretCastExpr ||
                        kind == CXCursor_CXXConstCastExpr || kind == CXCursor_CXXDynamicCastExpr ||
                        kind == CXCursor_CXXFunctionalCastExpr;
    if (!isCast && kind != CXCursor_ParenExpr && kind != CXCursor_UnexposedExpr)
        return expression;
    const std::vector<CXCursor> children = childrenOf(expression);
    return children.size() == 1 || (isCast && !children.empty()) ? bare(children.back())
                                                                 : expression;
}

SourceLocation locationOf(CXCursor cursor)
{
    CXFile file = nullptr;
    unsigned line = 0;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, &line, nullptr, nullptr);
    const std::filesystem::path path = owned(clang_getFileName(file));
    return {path.lexically_normal().string(), static_cast<int>(line)};
}

bool isInSystemHeader(CXCursor cursor)
{
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
}

std::string_view textFrom(CXCursor cursor)
{
    return textAt(cursor, clang_getRangeStart(clang_getCursorExtent(cursor)));
}

std::string_view textAfter(CXCursor cursor)
{
    return textAt(cursor, clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

std::string_view textBefore(CXCursor cursor)
{
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(clang_getRangeStart(clang_getCursorExtent(cursor)), &file, nullptr,
                          nullptr, &offset);
    const std::string_view rest = textFrom(cursor);
    return rest.empty() ? rest : std::string_view(rest.data() - offset, offset);
}

bool isNamedAsWritten(CXCursor declaration)
{
    return textAt(declaration, clang_getCursorLocation(declaration))
        .starts_with(nameOf(declaration));
}

std::optional<std::int64_t> integerValueOf(CXCursor cursor)
{
    const std::unique_ptr<void, void (*)(CXEvalResult)> result(clang_Cursor_Evaluate(cursor),
                                                               clang_EvalResult_dispose);
    if (!result || clang_EvalResult_getKind(result.get()) != CXEval_Int)
        return std::nullopt;
    return clang_EvalResult_getAsLongLong(result.get());
}

std::optional<std::int64_t> constantValueOf(CXCursor variable)
{
    const CXType type = canonicalTypeOf(variable);
    const bool isInteger =
        (type.kind >= CXType_Bool && type.kind <= CXType_LongLong) || type.kind == CXType_Enum;
    if (variable.kind != CXCursor_VarDecl || !isInteger || clang_isConstQualifiedType(type) == 0 ||
        clang_Cursor_hasVarDeclGlobalStorage(variable) == 0)
        return std::nullopt;
    return integerValueOf(variable);
}

bool isReference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool isReferenceToObject(CXType type)
{
    type = clang_getCanonicalType(type);
    const CXType referred = clang_getPointeeType(type);
    const bool isScalar = (referred.kind >= CXType_Bool && referred.kind <= CXType_LongDouble) ||
                          referred.kind == CXType_Enum || referred.kind == CXType_Pointer;
    return isReference(type) && (!isScalar || clang_isConstQualifiedType(referred) == 0);
}

} // namespace assay::libclang
