#include "backends/libclang/templates.h"

#include "backends/libclang/callable.h"
#include "backends/libclang/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::libclang {
namespace {

constexpr std::size_t mostInstancesOfOne = 16;

// A function template, and the class that it is called in, if any.
struct Pattern {
    CXCursor cursor;
    std::string owner;
    std::string placeholder; // how a canonical type spells its first parameter
};

std::vector<std::string> argumentsAmong(const std::set<std::string>& instances, CXCursor pattern)
{
    const std::string opening = qualifiedNameOf(pattern) + "<";
    std::vector<std::string> found;
    for (const std::string& instance : instances) {
        if (instance.starts_with(opening) && instance.ends_with('>') &&
            instance.find("type-parameter") == std::string::npos &&
            instance.find('(') == std::string::npos && found.size() < mostInstancesOfOne)
            found.push_back(instance.substr(opening.size(), instance.size() - opening.size() - 1));
    }
    return found;
}

std::vector<std::string> requiredTypesOf(CXCursor pattern)
{
    std::vector<std::string> types;
    for (const CXCursor parameter : parametersOf(pattern)) {
        if (clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter)) != 0)
            types.push_back(spellingOf(canonicalTypeOf(parameter)));
    }
    return types;
}

std::vector<std::string> byteArgumentsFor(const Pattern& pattern)
{
    const std::string& placeholder = pattern.placeholder;
    for (const std::string& type : requiredTypesOf(pattern.cursor)) {
        if (type == placeholder)
            return {"const char *"};
        if (type.ends_with(placeholder + " *"))
            return {"char"};
        if (type == "const " + placeholder + " &")
            return {"std::basic_string<char>"};
        if (type == placeholder + " &&")
            return {"const std::basic_string<char> &"};
    }
    return {};
}

// `alias` stands for the template's argument, so that `const` and `&` combine with it rightly.
std::string callOf(const Pattern& pattern, const std::string& arguments, std::string_view alias)
{
    const auto& [cursor, owner, placeholder] = pattern;
    std::vector<std::string> operands = requiredTypesOf(cursor);
    for (std::string& type : operands) {
        while (type.find(placeholder) != std::string::npos)
            type.replace(type.find(placeholder), placeholder.size(), alias);
        type = fmt::format("assay_moved<{}>()", type);
    }
    std::string callee = fmt::format("{}<{}>", qualifiedNameOf(cursor), arguments);
    if (clang_getTemplateCursorKind(cursor) == CXCursor_Constructor)
        callee = owner;
    else if (!owner.empty())
        callee = fmt::format("assay_named<{}>().{}<{}>", owner, nameOf(cursor), arguments);
    return fmt::format("{}({})", callee, fmt::join(operands, ", "));
}

void addCalledInstance(CXCursor cursor, FunctionReader& functions)
{
    const CXCursor callee = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_CallExpr && isFunction(callee)) {
        functions.add(callee);
        return;
    }
    for (const CXCursor child : childrenOf(cursor))
        addCalledInstance(child, functions);
}

void askForFunction(const Pattern& pattern, std::vector<std::string> candidates,
                    FunctionReader& functions, Trial& trial)
{
    std::ranges::copy(byteArgumentsFor(pattern), std::back_inserter(candidates));
    for (const std::string& arguments : candidates) {
        trial.ask(fmt::format("void @() {{ typedef assay_first<{}>::type assay_argument; {}; }}",
                              arguments, callOf(pattern, arguments, "assay_argument")),
                  [&](CXCursor probe) { addCalledInstance(probe, functions); });
    }
}

void addUsedMembers(CXCursor heir, FunctionReader& functions)
{
    for (const CXCursor child : childrenOf(heir)) {
        if (child.kind != CXCursor_UsingDeclaration)
            continue;
        const CXCursor members = clang_getCursorReferenced(child);
        for (unsigned index = 0; index < clang_getNumOverloadedDecls(members); ++index) {
            const CXCursor member = clang_getOverloadedDecl(members, index);
            if (isFunction(member) && member.kind != CXCursor_FunctionTemplate)
                functions.add(member);
        }
    }
}

// libclang shows no members of an instance, but does show what a using-declaration brings in.
void askForClass(CXCursor pattern, const std::string& instance, FunctionReader& functions,
                 Trial& trial)
{
    std::set<std::string> names{nameOf(pattern)};
    for (const CXCursor member : childrenOf(pattern)) {
        if (member.kind == CXCursor_CXXMethod && isPublicMember(member))
            names.insert(nameOf(member));
        if (member.kind == CXCursor_FunctionTemplate && isPublicMember(member))
            askForFunction({member, instance, "type-parameter-1-0"}, {}, functions, trial);
    }
    for (const std::string& name : names) {
        trial.ask(fmt::format("struct @ : {0} {{ using {0}::{1}; }};", instance, name),
                  [&](CXCursor heir) { addUsedMembers(heir, functions); });
    }
    trial.ask(fmt::format("typedef {} @;", instance),
              [&](CXCursor alias) { functions.addImplicitMembers(canonicalTypeOf(alias)); });
}

} // namespace

void addInstances(const WalkFindings& findings, const std::set<std::string>& instances,
                  FunctionReader& functions, Trial trial)
{
    defineOperands(trial);
    trial.define("template <class T, class...> struct assay_first { typedef T type; };");
    for (const CXCursor pattern : findings.classTemplates) {
        for (const std::string& arguments : argumentsAmong(instances, pattern))
            askForClass(pattern, qualifiedNameOf(pattern) + "<" + arguments + ">", functions,
                        trial);
    }
    for (const CXCursor pattern : findings.functionTemplates) {
        const CXCursor parent = clang_getCursorSemanticParent(pattern);
        askForFunction(
            {pattern, isClass(parent) ? qualifiedNameOf(parent) : "", "type-parameter-0-0"},
            argumentsAmong(instances, pattern), functions, trial);
    }
    trial.run();
}

} // namespace assay::libclang
