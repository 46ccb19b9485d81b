#include "backends/libclang/readings.h"

#include "backends/libclang/callable.h"
#include "backends/libclang/lowering.h"
#include "backends/libclang/macros.h"
#include "backends/libclang/names.h"
#include "backends/libclang/templates.h"
#include "engine/api/cxx/members.h"

#include <utility>

namespace assay {

using namespace libclang;

namespace {

// `#define open open_v2`, before the declaration: users and the manual know it by the macro.
void restoreNames(const std::map<std::string, std::string>& aliases,
                  const std::set<std::string>& namedByMacros, HeaderReading& reading)
{
    for (ApiFunction& each : reading.api.functions) {
        Function& function = each.function;
        const auto alias = aliases.find(function.symbol);
        if (alias == aliases.end() || !namedByMacros.contains(function.symbol))
            continue;
        function.linkName = std::exchange(function.symbol, alias->second);
        const auto body = reading.bodyKeys.find(function.linkName);
        reading.bodyKeys[function.key()] =
            body == reading.bodyKeys.end() ? function.linkName : body->second;
    }
}

void addTemplates(const WalkFindings& findings, const Trial& blank, FunctionReader& functions,
                  HeaderReading& reading)
{
    std::set<std::string>& instances = reading.cxx.instances;
    instances.insert(findings.instances.begin(), findings.instances.end());
    instances.insert(reading.definitions.instances.begin(), reading.definitions.instances.end());
    for (const auto* patterns : {&findings.classTemplates, &findings.functionTemplates}) {
        for (const CXCursor pattern : *patterns)
            reading.cxx.templates.insert(qualifiedNameOf(pattern));
    }
    for (const Type& type : typesIn(reading.api))
        instances.insert(type.resolved);
    addInstances(findings, instances, functions, blank);
}

} // namespace

HeaderReading readHeaders(const std::vector<std::string>& headers,
                          const std::vector<std::string>& flags,
                          const std::set<std::string>& instances)
{
    std::string includes;
    for (const std::string& header : headers)
        includes += "#include <" + header + ">\n";
    const Unit unit("assay-headers.c", flags, includes);
    HeaderReading reading{.failure = unit.failure()};
    if (reading.failure)
        return reading;

    const PublicFiles files(unit, headers);
    const bool isCxx = std::ranges::count(flags, "-xc++") > 0;
    TypeReader types(reading.api, [&](CXCursor cursor) { return files.headerFor(cursor); }, isCxx);
    FunctionReader functions(reading, files, types);
    DeclarationWalk walk(reading, functions, types, isCxx);
    std::vector<PublicMacro> macros;
    std::set<std::string> namedByMacros;
    for (const CXCursor cursor : unit.declarations()) {
        const std::string* header = files.headerFor(cursor);
        if (header == nullptr)
            continue;
        if (cursor.kind == CXCursor_MacroDefinition)
            macros.push_back({cursor, *header, unit.tokensOf(cursor)});
        if (cursor.kind == CXCursor_FunctionDecl && !hasCxxLinkage(cursor) &&
            !isNamedAsWritten(cursor))
            namedByMacros.insert(nameOf(cursor));
        walk.visit(cursor);
        lowerDefinition(cursor, reading.definitions, false);
    }

    const Trial blank("assay-trial.c", flags, includes);
    if (isCxx) {
        reading.cxx.instances = instances;
        addTemplates(walk.findings(), blank, functions, reading);
        keepCallable(reading.api, blank);
    }
    restoreNames(addMacroValues(macros, blank, reading.api), namedByMacros, reading);
    addForwardingMacros(macros, reading);
    std::ranges::copy(walk.findings().constants, std::back_inserter(reading.api.macros));
    return reading;
}

SourceReading readSource(const std::string& source, const std::vector<std::string>& flags)
{
    const Unit unit(source, flags);
    SourceReading reading{.failure = unit.failure()};
    if (reading.failure)
        return reading;
    reading.includedFiles = unit.includedFiles();
    for (const CXCursor cursor : unit.declarations()) {
        if (!isInSystemHeader(cursor))
            lowerDefinition(cursor, reading.definitions, true);
    }
    return reading;
}

std::string frontEndVersion()
{
    return owned(clang_getClangVersion());
}

} // namespace assay
