#include "backends/libclang/readings.h"

#include "backends/libclang/attributes.h"
#include "backends/libclang/comments.h"
#include "backends/libclang/lowering.h"
#include "backends/libclang/macros.h"
#include "backends/libclang/public_files.h"
#include "backends/libclang/types.h"

namespace assay {

using namespace libclang;

namespace {

ApiFunction readFunction(CXCursor cursor, const std::string& header, TypeReader& types)
{
    const CXType type = clang_getCursorType(cursor);
    Function function{.symbol = nameOf(cursor),
                      .header = header,
                      .returns = types.read(clang_getCursorResultType(cursor)),
                      .variadic =
                          clang_isFunctionTypeVariadic(type) != 0 && clang_getNumArgTypes(type) > 0,
                      .isInline = clang_Cursor_isNull(clang_getCursorDefinition(cursor)) == 0};
    for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index) {
        const CXCursor parameter = clang_Cursor_getArgument(cursor, static_cast<unsigned>(index));
        const std::string name = nameOf(parameter);
        function.parameters.push_back(
            {name.empty() ? unnamedParameter(index) : name, types.readDeclared(parameter)});
    }
    learnFromAttributes(cursor, function);
    return {.function = std::move(function),
            .declaredAt = locationOf(cursor),
            .documentation = documentationOf(cursor),
            .deprecated = clang_getCursorAvailability(cursor) != CXAvailability_Available};
}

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

} // namespace

HeaderReading readHeaders(const std::vector<std::string>& headers,
                          const std::vector<std::string>& flags)
{
    std::string includes;
    for (const std::string& header : headers)
        includes += "#include <" + header + ">\n";
    const Unit unit("assay-headers.c", flags, includes);
    HeaderReading reading{.failure = unit.failure()};
    if (reading.failure)
        return reading;

    const PublicFiles files(unit, headers);
    TypeReader types(reading.api, [&](CXCursor cursor) { return files.headerFor(cursor); });
    std::vector<PublicMacro> macros;
    std::set<std::string> namedByMacros;
    std::vector<NamedConstant> enumerators;
    std::set<std::string> declared;
    for (const CXCursor cursor : unit.declarations()) {
        const std::string* header = files.headerFor(cursor);
        if (header == nullptr)
            continue;
        if (cursor.kind == CXCursor_MacroDefinition)
            macros.push_back({cursor, *header, unit.tokensOf(cursor)});
        if (cursor.kind == CXCursor_EnumDecl) {
            types.collect(canonicalTypeOf(cursor));
            std::ranges::copy(enumeratorsOf(cursor), std::back_inserter(enumerators));
        }
        if (cursor.kind == CXCursor_FunctionDecl && declared.insert(nameOf(cursor)).second) {
            reading.api.functions.push_back(readFunction(cursor, *header, types));
            if (!isNamedAsWritten(cursor))
                namedByMacros.insert(nameOf(cursor));
            if (const std::string key = bodyKeyOf(cursor); key != nameOf(cursor))
                reading.bodyKeys[nameOf(cursor)] = key;
        }
        lowerDefinition(cursor, reading.definitions);
    }
    const auto aliases = addMacroValues(macros, {"assay-macros.c", flags, includes}, reading.api);
    restoreNames(aliases, namedByMacros, reading);
    addForwardingMacros(macros, reading);
    reading.api.macros.insert(reading.api.macros.end(), enumerators.begin(), enumerators.end());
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
            lowerDefinition(cursor, reading.definitions);
    }
    return reading;
}

std::string frontEndVersion()
{
    return owned(clang_getClangVersion());
}

} // namespace assay
