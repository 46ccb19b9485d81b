#include "backends/libclang/sites/operations.h"

#include "backends/libclang/names.h"
#include "engine/api/c_library.h"
#include "engine/run/lines.h"

#include <limits>

namespace assay::libclang {
namespace {

using sites::Flaw;
using sites::Form;
using sites::SinkKind;

struct Dangerous {
    std::string_view names; // between spaces
    SinkKind kind{};
    bool takesSize = false;
    bool givesHeapBlock = false;
};

constexpr std::array dangerous{
    Dangerous{" memcpy memmove mempcpy memset bcopy bzero strncpy stpncpy strncat strlcpy strlcat "
              "wmemcpy wmemmove wmemset wcsncpy wcsncat ",
              SinkKind::Copy, true},
    Dangerous{" strcpy stpcpy strcat wcscpy wcscat gets fgets fread read pread recv copy copy_n "
              "copy_backward fill fill_n ",
              SinkKind::Copy},
    Dangerous{" malloc calloc realloc reallocarray ", SinkKind::Allocation, true, true},
    Dangerous{" strdup strndup wcsdup aligned_alloc memalign valloc ", SinkKind::Allocation, false,
              true},
    Dangerous{" alloca ", SinkKind::Allocation, true},
    Dangerous{" posix_memalign mmap ", SinkKind::Allocation},
    Dangerous{" free munmap ", SinkKind::Free},
    Dangerous{" printf fprintf dprintf sprintf snprintf asprintf vprintf vfprintf vdprintf "
              "vsprintf vsnprintf vasprintf swprintf vswprintf scanf fscanf sscanf vsscanf syslog "
              "strftime ",
              SinkKind::Format},
};

const Dangerous* rowFor(std::string name)
{
    if (constexpr std::string_view builtin = "__builtin_"; name.starts_with(builtin))
        name.erase(0, builtin.size());
    const auto row = std::ranges::find_if(
        dangerous, [&](const Dangerous& each) { return contains(each.names, " " + name + " "); });
    return row == dangerous.end() ? nullptr : &*row;
}

sites::Site siteWith(CXCursor cursor, Form form, const std::string& operation,
                     std::optional<SinkKind> sink, std::optional<Flaw> flaw = {})
{
    sites::Site site = siteAt(cursor, form, operation);
    site.sink = sink;
    site.flaw = flaw;
    return site;
}

// A copy's is its last integer. An allocation may have two factors: the one that varies is taken,
// or else the larger.
std::optional<CXCursor> sizeArgumentOf(CXCursor call, SinkKind kind)
{
    constexpr std::int64_t varies = std::numeric_limits<std::int64_t>::max();
    std::optional<CXCursor> size;
    std::int64_t largest = 0;
    for (int index = 0; index < clang_Cursor_getNumArguments(call); ++index) {
        const CXCursor argument = clang_Cursor_getArgument(call, static_cast<unsigned>(index));
        if (!hasIntegerType(argument))
            continue;
        const std::int64_t value = integerValueOf(argument).value_or(varies);
        if (kind == SinkKind::Copy || value >= largest) {
            size = argument;
            largest = value;
        }
    }
    return size;
}

Operations ofDangerousCall(CXCursor call, const std::string& name, const Dangerous& row)
{
    Operations found;
    const std::optional<CXCursor> size =
        row.takesSize ? sizeArgumentOf(call, row.kind) : std::nullopt;
    if (!size) {
        found.sites = {siteWith(call, Form::Expression, name, row.kind)};
    } else if (row.kind == SinkKind::Copy) {
        found = {{siteWith(*size, Form::Addend, name, row.kind, Flaw::WidenedCopy)}, {*size}};
    } else {
        found.sites = {siteWith(*size, Form::Size, name, row.kind, Flaw::ShortenedAllocation)};
    }
    if (row.givesHeapBlock && canonicalTypeOf(call).kind == CXType_Pointer)
        found.sites.push_back(siteWith(call, Form::Block, name, {}, Flaw::EarlyFree));
    return found;
}

// Libraries let their users replace malloc, and then call it through a pointer.
Operations ofCallThroughPointer(CXCursor call)
{
    const std::vector<CXCursor> parts = childrenOf(call);
    if (parts.empty())
        return {};
    CXCursor pointer = bare(parts.front());
    while (clang_getCursorUnaryOperatorKind(pointer) == CXUnaryOperator_Deref)
        pointer = bare(childrenOf(pointer).front());
    if (canonicalTypeOf(pointer).kind != CXType_Pointer)
        return {};
    const std::string name = nameOf(pointer);
    const Behaviour* hook =
        behaviourOfAllocatorHook(name, spellingOf(canonicalTypeOf(pointer)),
                                 static_cast<std::size_t>(clang_Cursor_getNumArguments(call)));
    if (hook == nullptr)
        return {};
    return ofDangerousCall(call, name,
                           *rowFor(hook->mayReturn(Origin::Kind::Fresh) ? "malloc" : "free"));
}

// A library may have a `read` or a `copy` of its own.
bool isOfTheSystem(CXCursor function)
{
    const CXCursor definition = clang_getCursorDefinition(function);
    if (clang_Cursor_isNull(definition) == 0)
        return isInSystemHeader(definition);
    return isInSystemHeader(clang_getCanonicalCursor(function)) || isInSystemHeader(function) ||
           !hasCxxLinkage(function);
}

Operations ofCall(CXCursor call)
{
    const CXCursor callee = clang_getCursorReferenced(call);
    if (!isFunction(callee))
        return ofCallThroughPointer(call);
    const std::string name = nameOf(callee);
    if (name == "operator[]" && isInSystemHeader(callee) &&
        !containsAny(nameOf(clang_getCursorSemanticParent(callee)), words("map", "Map")))
        return {{siteWith(call, Form::Expression, name, SinkKind::Indexing)}};
    const Dangerous* row = callee.kind == CXCursor_FunctionDecl ? rowFor(name) : nullptr;
    return row && isOfTheSystem(callee) ? ofDangerousCall(call, name, *row) : Operations();
}

Operations ofSubscript(CXCursor subscript)
{
    const std::vector<CXCursor> parts = childrenOf(subscript);
    if (parts.size() != 2 ||
        !(canonicalTypeOf(parts[0]).kind == CXType_Pointer || isArray(canonicalTypeOf(parts[0]))))
        return {};
    // The compiler checks a constant index into an array of known size.
    if (canonicalTypeOf(bare(parts[0])).kind == CXType_ConstantArray && integerValueOf(parts[1]))
        return {};
    return {{siteWith(parts[1], Form::Addend, {}, SinkKind::Indexing, Flaw::ShiftedIndex)}, parts};
}

// `*(text + at)` and `*text++` index as `text[at]` does.
Operations ofDereference(CXCursor dereference)
{
    const CXCursor pointer = childrenOf(dereference).front();
    if (!hasSteppablePointerType(pointer))
        return {};
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(bare(pointer));
    const CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(bare(pointer));
    const bool moves = binary == CXBinaryOperator_Add || binary == CXBinaryOperator_Sub ||
                       (unary >= CXUnaryOperator_PostInc && unary <= CXUnaryOperator_PreDec);
    if (!moves)
        return {.measures = {pointer}};
    return {{siteWith(pointer, Form::Addend, {}, SinkKind::Indexing, Flaw::ShiftedIndex)},
            {pointer}};
}

bool follows(CXCursor cursor, char mark)
{
    const std::string_view before = textBefore(cursor);
    const std::size_t last = before.find_last_not_of(" \t\r\n");
    return last != std::string_view::npos && before[last] == mark;
}

// libclang does not tell the parts of a `new` apart, but the marks before them do.
Operations ofNew(CXCursor expression)
{
    const std::vector<CXCursor> parts = childrenOf(expression);
    const auto isPlacement = [](CXCursor part) {
        const std::string_view before = textBefore(part);
        return isExpression(part) && nameOf(bare(part)) != "nothrow" && follows(part, '(') &&
               before.substr(0, before.find_last_not_of("( \t\r\n") + 1).ends_with("new");
    };
    if (std::ranges::any_of(parts, isPlacement))
        return {};
    const auto count = std::ranges::find_if(
        parts, [](CXCursor part) { return isExpression(part) && follows(part, '['); });
    if (count == parts.end())
        return {
            {siteWith(expression, Form::NewObject, "new", SinkKind::Allocation, Flaw::EarlyFree)}};
    return {{siteWith(*count, Form::Size, "new[]", SinkKind::Allocation, Flaw::ShortenedAllocation),
             siteWith(expression, Form::NewArray, "new[]", {}, Flaw::EarlyFree)}};
}

} // namespace

Operations operationsOf(CXCursor expression)
{
    switch (expression.kind) {
    case CXCursor_CallExpr:
        return ofCall(expression);
    case CXCursor_ArraySubscriptExpr:
        return ofSubscript(expression);
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_Deref
                   ? ofDereference(expression)
                   : Operations();
    case CXCursor_CXXNewExpr:
        return ofNew(expression);
    case CXCursor_CXXDeleteExpr:
        return {{siteWith(expression, Form::Expression, "delete", SinkKind::Free)}};
    default:
        return {};
    }
}

} // namespace assay::libclang
