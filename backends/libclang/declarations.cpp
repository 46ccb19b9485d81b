#include "backends/libclang/declarations.h"

#include "backends/libclang/names.h"

#include <algorithm>

namespace assay::libclang {
namespace {

bool isForTheLibraryAlone(CXCursor declaration)
{
    constexpr auto hidden = words("detail", "details", "internal", "impl", "priv", "std");
    const CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (clang_isDeclaration(parent.kind) == 0)
        return false;
    return (parent.kind == CXCursor_Namespace && std::ranges::count(hidden, nameOf(parent)) > 0) ||
           isForTheLibraryAlone(parent);
}

bool isMemberDefinedOutside(CXCursor function)
{
    return isClass(clang_getCursorSemanticParent(function)) &&
           !isClass(clang_getCursorLexicalParent(function));
}

} // namespace

DeclarationWalk::DeclarationWalk(HeaderReading& reading, FunctionReader& functions,
                                 TypeReader& types, bool isCxx)
    : m_reading(reading), m_functions(functions), m_types(types), m_isCxx(isCxx)
{
}

void DeclarationWalk::visit(CXCursor declaration)
{
    if (clang_isDeclaration(declaration.kind) == 0 || !isPublicMember(declaration))
        return;
    const bool isDefinedClass = isClass(declaration) && clang_isCursorDefinition(declaration) != 0;
    if (isDefinedClass && m_isCxx)
        noteException(declaration);
    if (declaration.kind == CXCursor_ClassTemplate && isDefinedClass)
        m_findings.classTemplates.push_back(declaration);
    if (isForTheLibraryAlone(declaration))
        return;

    const CXType type = canonicalTypeOf(declaration);
    if (isDefinedClass && type.kind == CXType_Record) {
        visitClass(declaration);
    } else if (isFunction(declaration)) {
        visitFunction(declaration);
    } else if (declaration.kind == CXCursor_EnumDecl) {
        // Anonymous enums are how some headers spell their flags, and no type leads to them.
        m_types.collect(type);
        for (const NamedConstant& constant : enumeratorsOf(declaration))
            addConstant(constant);
    } else if (const auto value = constantValueOf(declaration)) {
        addConstant({qualifiedNameOf(declaration), *value});
    } else if (declaration.kind == CXCursor_TypedefDecl ||
               declaration.kind == CXCursor_TypeAliasDecl) {
        m_findings.instances.insert(spellingOf(type));
    }
}

void DeclarationWalk::visitClass(CXCursor definition)
{
    if (m_isCxx && qualifiedNameOf(definition).find('(') != std::string::npos)
        return; // it has no name
    for (const CXCursor member : childrenOf(definition))
        visit(member);
    if (m_isCxx)
        m_functions.addImplicitMembers(canonicalTypeOf(definition));
}

void DeclarationWalk::visitFunction(CXCursor function)
{
    if (!templateArgumentsOf(function).empty())
        m_findings.instances.insert(symbolOf(function));
    else if (isMemberDefinedOutside(function))
        return;
    else if (function.kind == CXCursor_FunctionTemplate)
        m_findings.functionTemplates.push_back(function);
    else
        m_functions.add(function);
}

void DeclarationWalk::addConstant(const NamedConstant& constant)
{
    if (m_constantNames.insert(constant.name).second)
        m_findings.constants.push_back(constant);
}

// Only the topmost of a family, since catching it catches the rest.
void DeclarationWalk::noteException(CXCursor definition)
{
    const CXType type = canonicalTypeOf(definition);
    if (type.kind != CXType_Record)
        return;
    std::vector<std::string>& known = m_reading.cxx.exceptions;
    const std::vector<std::string> bases = basesOf(type);
    const std::vector<std::string> name = wordsOfName(nameOf(definition));
    const bool isException = std::ranges::count(bases, "std::exception") > 0 ||
                             (!name.empty() && name.back() == "exception");
    if (isException && std::ranges::find_first_of(bases, known) == bases.end())
        known.push_back(spellingOf(type));
    m_reading.cxx.classes.insert(spellingOf(type));
}

} // namespace assay::libclang
