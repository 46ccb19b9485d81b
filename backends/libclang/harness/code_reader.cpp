#include "backends/libclang/harness/code_reader.h"

#include "backends/libclang/comments.h"
#include "backends/libclang/functions.h"
#include "backends/libclang/harness/stand_ins.h"
#include "backends/libclang/names.h"
#include "engine/api/vocabulary.h"

namespace assay::libclang {
namespace {

constexpr std::size_t mostDestructors = 600;

bool hasCleanup(CXCursor variable)
{
    if (clang_Cursor_hasAttrs(variable) == 0)
        return false;
    const std::unique_ptr<void, void (*)(CXPrintingPolicy)> policy(
        clang_getCursorPrintingPolicy(variable), clang_PrintingPolicy_dispose);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_SuppressInitializers, 1);
    const std::string printed = owned(clang_getCursorPrettyPrinted(variable, policy.get()));
    return printed.find("cleanup(") != std::string::npos ||
           printed.find("\"cleanup\"") != std::string::npos;
}

} // namespace

CodeReader::CodeReader(const HarnessUnit& unit, bool isCxx)
    : m_unit(unit),
      m_isCxx(isCxx),
      m_typeReader(
          m_file.api,
          [&unit](CXCursor record) { return unit.provenanceOf(record) == Provenance::Library; },
          isCxx)
{
}

parsed::File CodeReader::read() &&
{
    const Cursors declarations = declarationsIn(clang_getTranslationUnitCursor(m_unit.handle()));
    for (const CXCursor cursor : declarations) {
        if (cursor.kind == CXCursor_MacroExpansion && m_unit.wordsOf(startOf(cursor).file)) {
            m_macroUses.emplace(startOf(cursor).file, startOf(cursor).offset);
            cover(cursor);
        }
        if (cursor.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(cursor) == 0)
            continue;
        if (nameOf(cursor) == parsed::entryName)
            m_file.entry = routineOf(cursor);
        else if (nameOf(cursor) == "LLVMFuzzerInitialize")
            m_file.initialiser = routineOf(cursor);
    }
    for (std::size_t next = 0; next < m_definitions.size(); ++next) {
        m_inScope.clear();
        if (m_definitions[next].kind != CXCursor_LambdaExpr)
            readRoutine(static_cast<int>(next), m_definitions[next]);
    }
    if (!m_file.api.functions.empty())
        declareDestructors(declarations);
    return std::move(m_file);
}

parsed::Node CodeReader::make(Form form, CXCursor at, std::vector<Node> parts, std::string text)
{
    const FilePlace place = startOf(at);
    return {.form = form,
            .text = std::move(text),
            .parts = std::move(parts),
            .type = clang_isExpression(at.kind) != 0 ? typeOf(clang_getCursorType(at)) : 0,
            .file = fileOf(place.file),
            .line = place.line};
}

int CodeReader::fileOf(CXFile file)
{
    if (!file)
        return 0;
    const std::string path = pathOf(file);
    const auto index = std::ranges::find(m_file.files, path) - m_file.files.begin();
    if (index == std::ssize(m_file.files))
        m_file.files.push_back(path);
    return static_cast<int>(index);
}

int CodeReader::routineOf(CXCursor function)
{
    const bool isLambda = function.kind == CXCursor_LambdaExpr;
    const CXCursor definition =
        isLambda ? function : clang_getCursorDefinition(patternOf(function));
    if (clang_Cursor_isNull(definition) != 0 || m_unit.provenanceOf(definition) != Provenance::Own)
        return -1;
    const auto [known, isNew] =
        m_routines.try_emplace(definition, static_cast<int>(m_definitions.size()));
    const int index = known->second;
    if (isNew) {
        m_definitions.push_back(definition);
        m_file.routines.push_back({isLambda ? "lambda" : unflattened(nameOf(definition))});
        if (isLambda)
            readRoutine(index, definition);
    }
    return index;
}

void CodeReader::readRoutine(int index, CXCursor definition)
{
    parsed::Routine routine{m_file.routines[index].name};
    routine.body = make(Form::Block, definition);
    routine.lastLine = endOf(definition).line;
    const Cursors children = childrenOf(definition);
    for (const CXCursor child : children) {
        if (child.kind == CXCursor_ParmDecl)
            routine.parameters.push_back(variableOf(child));
    }
    if (definition.kind == CXCursor_Constructor)
        routine.body.parts = memberInitialisers(definition);
    const auto isBody = [](CXCursor child) {
        return child.kind == CXCursor_CompoundStmt || child.kind == CXCursor_CXXTryStmt;
    };
    if (const auto body = std::ranges::find_if(children, isBody); body != children.end()) {
        Node code = statement(*body);
        std::ranges::move(gapsIn(*body), std::back_inserter(routine.body.parts));
        routine.body.parts.push_back(std::move(code));
    } else if (definition.kind == CXCursor_FunctionDecl) {
        routine.body.parts.push_back(make(Form::Gap, definition));
    }
    m_file.routines[index] = std::move(routine);
}

// The defaults of the fields, and then the constructor's own list.
std::vector<parsed::Node> CodeReader::memberInitialisers(CXCursor constructor)
{
    std::vector<Node> assignments;
    const auto assign = [&](CXCursor field, CXCursor value) {
        Node target = make(Form::Member, value,
                           {make(Form::Element, value, {make(Form::This, value)})}, nameOf(field));
        target.type = typeOf(clang_getCursorType(field));
        Node given = expression(value);
        if (given.form == Form::List && given.parts.size() == 1)
            given = Node(given.parts.front());
        assignments.push_back(make(Form::Assign, value, {std::move(target), std::move(given)}));
    };
    for (const CXCursor field : childrenOf(clang_getCursorSemanticParent(constructor))) {
        const Cursors parts = field.kind == CXCursor_FieldDecl ? childrenOf(field) : Cursors();
        if (!parts.empty() && clang_isExpression(parts.back().kind) != 0 &&
            !isArray(canonicalTypeOf(field)))
            assign(field, parts.back());
    }
    const Cursors children = childrenOf(constructor);
    for (std::size_t at = 1; at < children.size(); ++at) {
        if (clang_isExpression(children[at].kind) == 0)
            continue;
        if (children[at - 1].kind == CXCursor_MemberRef)
            assign(children[at - 1], children[at]);
        else
            assignments.push_back(expression(children[at]));
    }
    return assignments;
}

int CodeReader::variableOf(CXCursor declaration)
{
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const CXCursor cursor = clang_Cursor_isNull(definition) != 0 ? declaration : definition;
    const auto [known, isNew] = m_variables.try_emplace(clang_getCanonicalCursor(declaration),
                                                        static_cast<int>(m_file.variables.size()));
    const int index = known->second;
    if (!isNew)
        return index;
    const bool isGlobal = clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1;
    m_file.variables.push_back({unflattened(nameOf(cursor)), 0, isGlobal, hasCleanup(cursor)});
    const int type = m_unit.provenanceOf(cursor) == Provenance::StandIn
                         ? 0
                         : typeOf(clang_getCursorType(cursor));
    m_file.variables[index].type = type;
    const CXCursor parent = clang_getCursorSemanticParent(cursor);
    if (!isGlobal || isFunction(parent)) {
        m_inScope[nameOf(cursor)] = index;
    } else if (m_unit.provenanceOf(cursor) == Provenance::Own) {
        Node declared = this->declaration(cursor);
        if (!declared.parts.empty())
            m_file.globals.push_back(std::move(declared));
    }
    return index;
}

std::string CodeReader::declare(CXCursor function)
{
    std::string key = symbolOf(function) + overloadOf(function);
    if (!m_file.api.function(key)) {
        const SourceLocation location = locationOf(function);
        Function declared = readFunction(function, location.file, m_typeReader);
        m_file.api.functions.push_back(
            {.function = std::move(declared),
             .declaredAt = location,
             .documentation = documentationOf(patternOf(function)),
             .deprecated = clang_getCursorAvailability(function) != CXAvailability_Available});
    }
    return key;
}

// Who owns a result depends on what could release it, which the harness may never call.
void CodeReader::declareDestructors(const Cursors& declarations)
{
    std::set<std::string> handled{"void"};
    for (const ApiFunction& each : m_file.api.functions) {
        handled.insert(each.function.returns.resolved);
        for (const Parameter& parameter : each.function.parameters)
            handled.insert(parameter.type.resolved);
    }
    for (const CXCursor cursor : declarations) {
        if (cursor.kind != CXCursor_FunctionDecl || clang_Cursor_getNumArguments(cursor) < 1 ||
            clang_Cursor_getNumArguments(cursor) > 3 ||
            m_unit.provenanceOf(cursor) != Provenance::Library ||
            m_file.api.functions.size() > mostDestructors)
            continue;
        const std::string name = nameOf(cursor);
        const CXType first = clang_getCursorType(clang_Cursor_getArgument(cursor, 0));
        if (handled.contains(m_file.types[typeOf(first)].type.resolved) &&
            (speaksOf(name, Topic::Destroying) || speaksOf(name, Topic::CleaningUp)))
            declare(cursor);
    }
}

} // namespace assay::libclang
