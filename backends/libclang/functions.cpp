#include "backends/libclang/functions.h"

#include "backends/libclang/attributes.h"
#include "backends/libclang/comments.h"
#include "backends/libclang/names.h"
#include "engine/api/cxx/members.h"

#include <algorithm>

namespace assay::libclang {
namespace {

bool isForCallers(CXCursor function)
{
    const std::string name = nameOf(function);
    return isPublicMember(function) && clang_CXXMethod_isDeleted(function) == 0 &&
           clang_Type_getCXXRefQualifier(clang_getCursorType(function)) != CXRefQualifier_RValue &&
           !name.starts_with("operator new") && !name.starts_with("operator delete");
}

CallForm formOf(CXCursor function)
{
    if (function.kind == CXCursor_Constructor)
        return CallForm::Constructor;
    if (function.kind == CXCursor_Destructor)
        return CallForm::Destructor;
    return hasSelf(function) ? CallForm::Method : CallForm::Free;
}

bool leavesNoSymbol(CXCursor function)
{
    return clang_Cursor_isNull(clang_getCursorDefinition(patternOf(function))) == 0 ||
           clang_CXXMethod_isPureVirtual(function) != 0 ||
           clang_CXXMethod_isDefaulted(function) != 0;
}

bool hasDefault(CXCursor parameter)
{
    return clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter)) == 0;
}

bool mayThrow(CXCursor function)
{
    const int promise = clang_getCursorExceptionSpecificationType(function);
    return hasCxxLinkage(function) && function.kind != CXCursor_Destructor &&
           promise != CXCursor_ExceptionSpecificationKind_BasicNoexcept &&
           promise != CXCursor_ExceptionSpecificationKind_DynamicNone &&
           promise != CXCursor_ExceptionSpecificationKind_NoThrow;
}

} // namespace

FunctionReader::FunctionReader(HeaderReading& reading, const PublicFiles& files, TypeReader& types)
    : m_reading(reading), m_files(files), m_types(types)
{
}

Function readFunction(CXCursor declaration, const std::string& header, TypeReader& types)
{
    const CXType type = clang_getCursorType(declaration);
    const CXType owner = canonicalTypeOf(clang_getCursorSemanticParent(declaration));
    const CallForm form = formOf(declaration);
    Function function{
        .symbol = symbolOf(declaration),
        .header = header,
        .returns = types.read(
            form == CallForm::Constructor ? owner : clang_getCursorResultType(declaration)),
        .variadic = clang_isFunctionTypeVariadic(type) != 0 && clang_getNumArgTypes(type) > 0,
        .isInline = leavesNoSymbol(declaration),
        .form = form,
        .overload = overloadOf(declaration)};
    if (!function.isInline && hasCxxLinkage(declaration))
        function.linkName = owned(clang_Cursor_getMangling(declaration));

    // An instance has no default arguments until a call needs them.
    const std::vector<CXCursor> written = parametersOf(patternOf(declaration));
    const std::size_t first = hasSelf(declaration) ? 1 : 0;
    for (const CXCursor parameter : parametersOf(declaration)) {
        const std::size_t index = function.parameters.size();
        std::string name = nameOf(parameter);
        if (name.empty() || function.parameter(name) || (first > 0 && name == "self"))
            name = unnamedParameter(first + index);
        function.parameters.push_back({std::move(name), types.readDeclared(parameter),
                                       index < written.size() && hasDefault(written[index])});
    }
    if (hasSelf(declaration)) {
        function.parameters.insert(
            function.parameters.begin(),
            selfOf(types.read(owner), clang_CXXMethod_isConst(declaration) != 0));
    }
    // Their positions count `this`, which a constructor's parameters leave out.
    if (form != CallForm::Constructor)
        learnFromAttributes(declaration, function);
    return function;
}

void FunctionReader::add(CXCursor declaration)
{
    const std::string* header = m_files.headerFor(declaration);
    const std::string key = symbolOf(declaration) + overloadOf(declaration);
    if (header == nullptr || !m_keys.insert(key).second || !isForCallers(declaration))
        return;
    m_reading.api.functions.push_back(
        {.function = readFunction(declaration, *header, m_types),
         .declaredAt = locationOf(declaration),
         .documentation = documentationOf(patternOf(declaration)),
         .deprecated = clang_getCursorAvailability(declaration) != CXAvailability_Available});
    if (std::string body = bodyKeyOf(declaration); body != key)
        m_reading.bodyKeys[key] = std::move(body);
    if (mayThrow(declaration))
        m_reading.cxx.mayThrow.insert(key);
}

void FunctionReader::addImplicitMembers(CXType type)
{
    const CXCursor declaration =
        clang_getCursorDefinition(patternOf(clang_getTypeDeclaration(type)));
    const std::string* header = m_files.headerFor(declaration);
    const Type owner = m_types.read(type);
    if (header == nullptr || m_reading.api.record(owner) != nullptr)
        return;

    const auto offer = [&](Function function) {
        function.header = *header;
        if (m_keys.insert(function.key()).second)
            m_reading.api.functions.push_back({std::move(function), locationOf(declaration)});
    };
    const std::vector<CXCursor> members = childrenOf(declaration);
    if (std::ranges::count(members, CXCursor_Constructor, &CXCursor::kind) == 0)
        offer(constructorOf(owner, {}));
    offer(constructorOf(owner, {{"other", constReferenceTo(owner)}}));
    offer(destructorOf(owner));
}

} // namespace assay::libclang
