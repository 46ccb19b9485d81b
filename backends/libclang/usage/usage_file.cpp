#include "backends/libclang/usage/usage_file.h"

#include "backends/libclang/usage/node_reader.h"

#include <filesystem>
#include <memory>

namespace assay {

using namespace libclang;

namespace {

bool isRoutine(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor;
}

void addRoutine(CXCursor cursor, NodeReader& nodes, usage::File& file)
{
    const std::vector<CXCursor> children = childrenOf(cursor);
    if (children.empty() || children.back().kind != CXCursor_CompoundStmt)
        return;
    usage::Routine routine{.name = calleeNameOf(cursor),
                           .file = locationOf(cursor).file,
                           .isExternal = clang_getCursorLinkage(cursor) == CXLinkage_External,
                           .returns = typeFromSpelling(spellingOf(
                               clang_getCanonicalType(clang_getCursorResultType(cursor)))),
                           .body = nodes.read(children.back())};
    if (takesObject(cursor))
        routine.parameters.push_back({.syntax = usage::Syntax::Variable, .text = "this@"});
    for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index)
        routine.parameters.push_back(nodes.variable(clang_Cursor_getArgument(cursor, index)));
    file.routines.push_back(std::move(routine));
}

// Tests keep helpers in headers beside them. What they include from elsewhere is the library.
void addDefinitionsIn(CXCursor scope, NodeReader& nodes, usage::File& file)
{
    const std::string folder = std::filesystem::path(file.path).parent_path().string() + "/";
    for (const CXCursor cursor : declarationsIn(scope)) {
        const bool isClass =
            cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl;
        if ((!isClass && !isRoutine(cursor) && cursor.kind != CXCursor_VarDecl) ||
            clang_isCursorDefinition(cursor) == 0 || !locationOf(cursor).file.starts_with(folder))
            continue;
        if (isClass)
            addDefinitionsIn(cursor, nodes, file);
        else if (isRoutine(cursor))
            addRoutine(cursor, nodes, file);
        else
            file.globals.push_back(nodes.read(cursor));
    }
}

} // namespace

usage::File readUsageFile(const std::string& path, const std::vector<std::string>& flags)
{
    std::vector<const char*> arguments{"-w", "-ferror-limit=0", "-fno-spell-checking",
                                       "-fdelayed-template-parsing"};
    for (const std::string& flag : flags)
        arguments.push_back(flag.c_str());
    arguments.push_back("-UNDEBUG"); // tests make calls inside assertions

    const std::unique_ptr<void, void (*)(CXIndex)> index(clang_createIndex(0, 0),
                                                         clang_disposeIndex);
    const std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit(
        clang_parseTranslationUnit(index.get(), path.c_str(), arguments.data(),
                                   static_cast<int>(arguments.size()), nullptr, 0,
                                   CXTranslationUnit_KeepGoing),
        clang_disposeTranslationUnit);
    usage::File file{.path = path};
    if (unit) {
        NodeReader nodes(file.types);
        addDefinitionsIn(clang_getTranslationUnitCursor(unit.get()), nodes, file);
    }
    return file;
}

} // namespace assay
