#include "backends/libclang/sites/places.h"

#include "backends/libclang/names.h"

namespace assay::libclang {
namespace {

std::uint32_t offsetOf(CXSourceLocation location)
{
    unsigned offset = 0;
    clang_getFileLocation(location, nullptr, nullptr, nullptr, &offset);
    return offset;
}

} // namespace

TextSpan spanOf(CXCursor cursor)
{
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    return {offsetOf(clang_getRangeStart(extent)), offsetOf(clang_getRangeEnd(extent))};
}

SourceLocation originalLocationOf(CXCursor cursor)
{
    CXString file;
    unsigned line = 0;
    clang_getPresumedLocation(clang_getCursorLocation(cursor), &file, &line, nullptr);
    const std::string name = owned(file);
    return {name.empty() ? name : absolutePath(name).string(), static_cast<int>(line)};
}

sites::Site siteAt(CXCursor cursor, sites::Form form, std::string operation)
{
    const auto [begin, end] = spanOf(cursor);
    return {.form = form,
            .operation = std::move(operation),
            .location = originalLocationOf(cursor),
            .begin = begin,
            .end = end};
}

std::string nodeKeyOf(CXCursor declaration)
{
    if (declaration.kind == CXCursor_FunctionDecl && nameOf(declaration) == entryPoint)
        return std::string(sites::entryKey);
    return owned(clang_getCursorUSR(patternOf(declaration)));
}

std::string nodeKeyOfName(const std::string& name)
{
    return "named " + name;
}

CXCursor classHeldBy(CXCursor declaration)
{
    CXType type = canonicalTypeOf(declaration);
    while (isArray(type))
        type = clang_getArrayElementType(type);
    const CXCursor held = clang_getTypeDeclaration(type);
    return isClass(held) ? held : clang_getNullCursor();
}

bool isExpression(CXCursor cursor)
{
    return clang_isExpression(cursor.kind) != 0;
}

bool hasIntegerType(CXCursor expression)
{
    const CXTypeKind kind = canonicalTypeOf(expression).kind;
    return kind > CXType_Bool && kind <= CXType_Int128;
}

bool hasSteppablePointerType(CXCursor expression)
{
    const CXType type = canonicalTypeOf(expression);
    if (type.kind != CXType_Pointer)
        return false;
    const CXType pointee = clang_getPointeeType(type);
    if (pointee.kind == CXType_Void || pointee.kind == CXType_FunctionProto ||
        pointee.kind == CXType_FunctionNoProto)
        return false;
    const long long size = clang_Type_getSizeOf(pointee);
    return size > 0 || size == CXTypeLayoutError_Dependent;
}

} // namespace assay::libclang
