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
        function.parameters.push_back({name.empty() ? unnamedParameter(index) : name,
                                       types.readParameter(clang_getCursorType(parameter))});
    }
    learnFromAttributes(cursor, function);
    return {.function = std::move(function),
            .declaredAt = locationOf(cursor),
            .documentation = documentationOf(cursor),
            .deprecated = clang_getCursorAvailability(cursor) != CXAvailability_Available};
}

// Anonymous enums are how some headers spell their flags, and no parameter's type leads to them.
void addEnumerators(CXCursor enumeration, std::vector<NamedConstant>& constants)
{
    for (const CXCursor constant : childrenOf(enumeration)) {
        if (constant.kind == CXCursor_EnumConstantDecl)
            constants.push_back({nameOf(constant), clang_getEnumConstantDeclValue(constant)});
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
    std::vector<CXCursor> macros;
    std::vector<NamedConstant> enumerators;
    std::set<std::string> declared;
    for (const CXCursor cursor : unit.declarations()) {
        const std::string* header = files.headerFor(cursor);
        if (header == nullptr)
            continue;
        if (cursor.kind == CXCursor_MacroDefinition)
            macros.push_back(cursor);
        if (cursor.kind == CXCursor_EnumDecl)
            addEnumerators(cursor, enumerators);
        if (cursor.kind == CXCursor_FunctionDecl && declared.insert(nameOf(cursor)).second) {
            reading.api.functions.push_back(readFunction(cursor, *header, types));
            if (const std::string key = bodyKeyOf(cursor); key != nameOf(cursor))
                reading.bodyKeys[nameOf(cursor)] = key;
        }
        lowerDefinition(cursor, reading.definitions);
    }
    addForwardingMacros(unit, macros, reading);
    reading.api.macros = integerMacros(unit, macros, includes, flags);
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
