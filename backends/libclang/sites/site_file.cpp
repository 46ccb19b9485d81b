#include "backends/libclang/sites/site_file.h"

#include "backends/libclang/names.h"
#include "backends/libclang/sites/code_walk.h"
#include "backends/libclang/unit.h"
#include "model/message/texts/control.def"

namespace assay {

using namespace libclang;

namespace {

// For a function-try-block, the block that is tried.
std::optional<CXCursor> bodyAmong(const std::vector<CXCursor>& parts)
{
    if (!parts.empty() && parts.back().kind == CXCursor_CXXTryStmt)
        return childrenOf(parts.back()).front();
    if (!parts.empty() && parts.back().kind == CXCursor_CompoundStmt)
        return parts.back();
    return std::nullopt;
}

// These run on an object of the class with no call of them in sight.
bool comesWithItsClass(CXCursor member)
{
    return member.kind == CXCursor_Destructor || clang_CXXMethod_isVirtual(member) != 0 ||
           clang_CXXConstructor_isDefaultConstructor(member) != 0 ||
           clang_CXXConstructor_isCopyConstructor(member) != 0 ||
           clang_CXXConstructor_isMoveConstructor(member) != 0 ||
           (isFunction(member) && nameOf(member) == "operator()");
}

bool isDefinedElsewhere(CXCursor function)
{
    return isFunction(function) && clang_CXXMethod_isPureVirtual(function) == 0 &&
           clang_CXXMethod_isDefaulted(function) == 0 && !nameOf(function).starts_with("__") &&
           clang_Cursor_isNull(clang_getCursorDefinition(patternOf(function))) != 0;
}

class DeclarationReader {
public:
    void read(CXCursor declaration)
    {
        if (isInSystemHeader(declaration))
            return;
        m_unit.isCxx = isInCxxUnit(declaration);
        if (isClass(declaration))
            readClass(declaration);
        else if (isFunction(declaration))
            readFunction(declaration);
        else if (declaration.kind == CXCursor_VarDecl)
            readVariable(declaration);
        else if (declaration.kind == CXCursor_FriendDecl)
            std::ranges::for_each(childrenOf(declaration), [&](CXCursor each) { read(each); });
    }

    sites::Unit take() { return std::move(m_unit); }

private:
    void readClass(CXCursor declaration)
    {
        if (!m_unit.isCxx || clang_isCursorDefinition(declaration) == 0)
            return;
        sites::Node node{nodeKeyOf(declaration)};
        for (const CXCursor member : childrenOf(declaration)) {
            read(member);
            if (comesWithItsClass(member))
                node.uses.push_back(nodeKeyOf(member));
            if (member.kind != CXCursor_CXXBaseSpecifier && member.kind != CXCursor_FieldDecl)
                continue;
            if (const CXCursor held = classHeldBy(member); isClass(held))
                node.uses.push_back(nodeKeyOf(held));
        }
        m_unit.nodes.push_back(std::move(node));
    }

    void readFunction(CXCursor function)
    {
        const std::vector<CXCursor> parts = childrenOf(function);
        const std::optional<CXCursor> body = bodyAmong(parts);
        const std::string key = nodeKeyOf(function);
        if (clang_CXXMethod_isDefaulted(function) != 0)
            return m_unit.nodes.push_back({key});
        if (!body)
            return;
        CodeWalk code;
        for (const CXCursor part : parts) {
            // Among a constructor's parts, expressions are its members' initialisers.
            if (function.kind == CXCursor_Constructor || !isExpression(part))
                code.walk(part);
        }
        sites::Routine routine{key,
                               symbolOf(function),
                               originalLocationOf(function),
                               {siteAt(*body, sites::Form::Body)}};
        std::ranges::move(code.sites(), std::back_inserter(routine.sites));
        m_unit.routines.push_back(std::move(routine));
        if (m_unit.isCxx)
            m_unit.nodes.push_back({nodeKeyOfName(nameOf(function)), {key}});
        addNode(key, code);
    }

    void readVariable(CXCursor variable)
    {
        CodeWalk code;
        code.walk(variable);
        addNode(nodeKeyOf(variable), code);
    }

    void addNode(const std::string& key, const CodeWalk& code)
    {
        std::set<std::string> uses;
        for (const CXCursor used : code.used()) {
            const std::string& usedKey = *uses.insert(nodeKeyOf(used)).first;
            if (isDefinedElsewhere(used) && m_imported.insert(usedKey).second)
                m_unit.imports.push_back({usedKey, symbolOf(used)});
        }
        for (const std::string& name : code.usedNames())
            uses.insert(nodeKeyOfName(name));
        m_unit.nodes.push_back({key, {uses.begin(), uses.end()}});
        for (const CXCursor local : code.localClasses())
            readClass(local);
    }

    sites::Unit m_unit;
    std::set<std::string> m_imported;
};

} // namespace

sites::Unit readSiteFile(const std::string& path, const std::vector<std::string>& flags)
{
    const Unit unit(path, flags);
    if (std::optional<Transcript> failure = unit.failure())
        throw Error(ErrorKind::BadInput, text::controlSourceUnreadable(path), std::move(*failure));
    DeclarationReader reader;
    for (const CXCursor declaration : unit.declarations())
        reader.read(declaration);
    return reader.take();
}

} // namespace assay
