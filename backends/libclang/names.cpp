#include "backends/libclang/names.h"

#include <algorithm>
#include <filesystem>
#include <memory>

namespace assay::libclang {
namespace {

using Policy = std::unique_ptr<void, void (*)(CXPrintingPolicy)>;

Policy policyOf(CXCursor cursor)
{
    return {clang_getCursorPrintingPolicy(cursor), clang_PrintingPolicy_dispose};
}

CXCursorKind functionKindOf(CXCursor function)
{
    return function.kind == CXCursor_FunctionTemplate ? clang_getTemplateCursorKind(function)
                                                      : function.kind;
}

std::string scopeOf(CXCursor declaration)
{
    const CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (clang_isDeclaration(parent.kind) == 0 || isFunction(parent))
        return {};
    const bool isTransparent =
        parent.kind == CXCursor_LinkageSpec ||
        (parent.kind == CXCursor_Namespace &&
         (nameOf(parent).empty() || clang_Cursor_isInlineNamespace(parent) != 0)) ||
        (parent.kind == CXCursor_EnumDecl && clang_EnumDecl_isScoped(parent) == 0);
    return isTransparent ? scopeOf(parent) : qualifiedNameOf(parent) + "::";
}

bool isExplicitSpecialisation(CXCursor declaration)
{
    constexpr std::size_t enoughLetters = 16;
    std::string start(textFrom(declaration).substr(0, enoughLetters));
    std::erase(start, ' ');
    return start.starts_with("template<>");
}

// A specialisation's argument is printed as written, which may be an alias from a scope around it.
std::string withoutAlias(const std::string& type, CXCursor declaration)
{
    const CXCursor scope = clang_getCursorSemanticParent(declaration);
    if (clang_isDeclaration(scope.kind) == 0)
        return type;
    for (const CXCursor member : childrenOf(scope)) {
        const bool isType = member.kind == CXCursor_TypedefDecl ||
                            member.kind == CXCursor_TypeAliasDecl || isClass(member);
        if (isType && nameOf(member) == type)
            return spellingOf(canonicalTypeOf(member));
    }
    return withoutAlias(type, scope);
}

CXCursor firstOverridden(CXCursor method)
{
    CXCursor* overridden = nullptr;
    unsigned count = 0;
    clang_getOverriddenCursors(method, &overridden, &count);
    const std::unique_ptr<CXCursor, void (*)(CXCursor*)> owner(overridden,
                                                               clang_disposeOverriddenCursors);
    return count == 0 ? method : firstOverridden(*overridden);
}

void addBases(CXType type, int depth, std::vector<std::string>& bases)
{
    constexpr int deepest = 32; // a template may name itself as its base
    const CXCursor pattern = patternOf(clang_getTypeDeclaration(type));
    for (const CXCursor child : childrenOf(clang_getCursorDefinition(pattern))) {
        if (child.kind != CXCursor_CXXBaseSpecifier || !isPublicMember(child) || depth > deepest)
            continue;
        const CXType base = canonicalTypeOf(child);
        if (base.kind == CXType_Record && std::ranges::count(bases, spellingOf(base)) == 0) {
            bases.push_back(spellingOf(base));
            addBases(base, depth + 1, bases);
        }
    }
}

} // namespace

// libclang tells a unit's language only by how it would print an empty parameter list.
bool isInCxxUnit(CXCursor cursor)
{
    return clang_PrintingPolicy_getProperty(policyOf(cursor).get(),
                                            CXPrintingPolicy_UseVoidForZeroParams) == 0;
}

bool isClass(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_StructDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool isFunction(CXCursor cursor)
{
    const CXCursorKind kind = functionKindOf(cursor);
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
           kind == CXCursor_ConversionFunction;
}

bool hasSelf(CXCursor function)
{
    const CXCursorKind kind = functionKindOf(function);
    return kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction ||
           (kind == CXCursor_CXXMethod && clang_CXXMethod_isStatic(function) == 0);
}

bool hasCxxLinkage(CXCursor function)
{
    if (function.kind != CXCursor_FunctionDecl)
        return true;
    // Only a function that can be overloaded has its parameters in its identifier, after a `#`.
    const std::string name = nameOf(function);
    return isInCxxUnit(function) && name != "main" && !name.starts_with("__builtin_") &&
           !owned(clang_getCursorUSR(function)).ends_with("@F@" + name);
}

bool isPublicMember(CXCursor cursor)
{
    const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(cursor);
    return access != CX_CXXPrivate && access != CX_CXXProtected;
}

std::string qualifiedNameOf(CXCursor declaration)
{
    if (!isInCxxUnit(declaration))
        return nameOf(declaration);
    if (isClass(declaration) && canonicalTypeOf(declaration).kind == CXType_Record)
        return spellingOf(canonicalTypeOf(declaration));
    if (declaration.kind == CXCursor_ClassTemplatePartialSpecialization)
        return scopeOf(declaration) + owned(clang_getCursorDisplayName(declaration));
    return scopeOf(declaration) + nameOf(declaration);
}

std::vector<CXCursor> parametersOf(CXCursor function)
{
    std::vector<CXCursor> parameters;
    if (function.kind == CXCursor_FunctionTemplate) {
        parameters = childrenOf(function);
        std::erase_if(parameters, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
    }
    for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index)
        parameters.push_back(clang_Cursor_getArgument(function, static_cast<unsigned>(index)));
    return parameters;
}

std::string symbolOf(CXCursor function)
{
    if (functionKindOf(function) == CXCursor_Constructor)
        return qualifiedNameOf(clang_getCursorSemanticParent(function));
    if (function.kind == CXCursor_ConversionFunction) {
        return scopeOf(function) + "operator " +
               spellingOf(clang_getCanonicalType(clang_getCursorResultType(function)));
    }
    const std::string arguments = templateArgumentsOf(function);
    return qualifiedNameOf(function) + (arguments.empty() ? "" : "<" + arguments + ">");
}

std::string overloadOf(CXCursor function)
{
    if (!hasCxxLinkage(function) || function.kind == CXCursor_Destructor)
        return {};
    const CXType type = canonicalTypeOf(function);
    std::string list;
    for (int index = 0; index < clang_getNumArgTypes(type); ++index)
        list += (index == 0 ? "" : ", ") + spellingOf(clang_getArgType(type, index));
    return "(" + list + ")" + (clang_CXXMethod_isConst(function) != 0 ? " const" : "");
}

CXCursor patternOf(CXCursor declaration)
{
    const CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
    const bool isWrittenOut = clang_Cursor_isNull(pattern) != 0 ||
                              declaration.kind == CXCursor_ClassTemplatePartialSpecialization ||
                              isExplicitSpecialisation(declaration);
    return isWrittenOut ? declaration : patternOf(pattern);
}

// libclang lists the template arguments of no method, but prints them.
std::string templateArgumentsOf(CXCursor function)
{
    if (function.kind == CXCursor_FunctionTemplate ||
        clang_getSpecializedCursorTemplate(function).kind != CXCursor_FunctionTemplate)
        return {};
    const Policy policy = policyOf(function);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
    const std::string printed = owned(clang_getCursorPrettyPrinted(function, policy.get()));
    const std::string opening = nameOf(function) + "<";
    if (printed.find(opening) == std::string::npos)
        return {};
    const std::size_t start = printed.find(opening) + opening.size();
    std::size_t end = start;
    for (int depth = 1; end < printed.size(); ++end) {
        depth += printed[end] == '<' ? 1 : 0;
        if (printed[end] == '>' && --depth == 0)
            break;
    }
    const std::string arguments = printed.substr(start, end - start);
    return isExplicitSpecialisation(function) ? withoutAlias(arguments, function) : arguments;
}

std::vector<std::string> basesOf(CXType type)
{
    std::vector<std::string> bases;
    addBases(type, 0, bases);
    return bases;
}

std::string bodyKeyOf(CXCursor function)
{
    function = patternOf(function);
    // In C++ the C library declares overloads of some of its functions.
    const bool isOfC =
        !hasCxxLinkage(function) || (isInSystemHeader(function) && scopeOf(function).empty() &&
                                     nameOf(function).find("operator") == std::string::npos);
    std::string key = isOfC ? nameOf(function) : symbolOf(function) + overloadOf(function);
    const CXCursor definition = clang_getCursorDefinition(function);
    const CXLinkageKind linkage = clang_getCursorLinkage(function);
    if ((linkage != CXLinkage_Internal && linkage != CXLinkage_UniqueExternal) ||
        clang_Cursor_isNull(definition) != 0)
        return key;
    return std::filesystem::path(locationOf(definition).file).filename().string() + ":" + key;
}

std::string dispatchSignatureOf(CXCursor function)
{
    if (clang_CXXMethod_isVirtual(function) == 0)
        return spellingOf(canonicalTypeOf(function));
    return "virtual " + bodyKeyOf(firstOverridden(function));
}

} // namespace assay::libclang
