#include "backends/libclang/unseen_code.h"

#include "backends/libclang/unit.h"
#include "engine/run/lines.h"
#include "model/file/files.h"
#include "model/spelling.h"

#include <algorithm>
#include <span>

namespace assay::libclang {
namespace {

constexpr std::size_t maxDirectiveBytes = 100;

struct Definition {
    std::string name;
    std::string file;
    int first = 0;
    int last = 0;
};

// One name for each file, however the #includes spell it.
std::string pathOf(CXFile file)
{
    return absolutePath(owned(clang_getFileName(file)));
}

SourceLocation whereIs(CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned line = 0;
    clang_getExpansionLocation(location, &file, &line, nullptr, nullptr);
    return {file ? pathOf(file) : "", static_cast<int>(line)};
}

// As clang prints it, with its macros expanded and no body.
std::string headOf(CXCursor function)
{
    const std::unique_ptr<void, void (*)(CXPrintingPolicy)> policy(
        clang_getCursorPrintingPolicy(function), clang_PrintingPolicy_dispose);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
    return owned(clang_getCursorPrettyPrinted(function, policy.get()));
}

// libclang exposes these attributes only in print.
std::set<std::string> sanitizersRefusedIn(std::string_view head)
{
    std::set<std::string> refused;
    if (contains(head, "disable_sanitizer_instrumentation"))
        refused.insert("all");
    if (containsAny(head, words("no_sanitize_address", "no_address_safety_analysis")))
        refused.insert("address");
    if (contains(head, "no_sanitize_memory"))
        refused.insert("memory");
    for (auto rest = assay::textAfter(head, "no_sanitize("); rest;
         rest = assay::textAfter(*rest, "no_sanitize(")) {
        for (auto word = assay::textAfter(rest->substr(0, rest->find(')')), "\""); word;
             word = assay::textAfter(*word, ", \""))
            refused.emplace(word->substr(0, word->find('"')));
    }
    return refused;
}

void addExemptions(CXCursor function, const Definition& definition, UnseenCode& unseen)
{
    if (clang_Cursor_hasAttrs(function) == 0)
        return;
    const std::string heads = headOf(function) + headOf(clang_getCanonicalCursor(function));
    for (const std::string& sanitizer : sanitizersRefusedIn(heads))
        unseen.exempt.push_back({definition.name, definition.file, definition.first, sanitizer});
}

void readScope(CXCursor scope, std::vector<Definition>& definitions, UnseenCode& unseen)
{
    constexpr std::array functions{CXCursor_FunctionDecl,       CXCursor_CXXMethod,
                                   CXCursor_Constructor,        CXCursor_Destructor,
                                   CXCursor_ConversionFunction, CXCursor_FunctionTemplate};
    constexpr std::array classes{CXCursor_StructDecl, CXCursor_ClassDecl, CXCursor_UnionDecl,
                                 CXCursor_ClassTemplate,
                                 CXCursor_ClassTemplatePartialSpecialization};
    for (const CXCursor cursor : declarationsIn(scope)) {
        if (clang_isCursorDefinition(cursor) == 0 || isInSystemHeader(cursor))
            continue;
        if (std::ranges::count(classes, cursor.kind) > 0)
            readScope(cursor, definitions, unseen);
        if (std::ranges::count(functions, cursor.kind) == 0)
            continue;
        const SourceLocation start = whereIs(clang_getCursorLocation(cursor));
        const SourceLocation end = whereIs(clang_getRangeEnd(clang_getCursorExtent(cursor)));
        definitions.push_back({nameOf(cursor), start.file, start.line, end.line});
        addExemptions(cursor, definitions.back(), unseen);
    }
}

struct PlacedToken {
    std::string text;
    int line = 0; // of the first of the lines that backslashes join
};

std::vector<PlacedToken> tokensIn(CXTranslationUnit unit, CXSourceRange range)
{
    CXToken* first = nullptr;
    unsigned count = 0;
    clang_tokenize(unit, range, &first, &count);
    const auto dispose = [&](CXToken* all) { clang_disposeTokens(unit, all, count); };
    const std::unique_ptr<CXToken, decltype(dispose)> owner(first, dispose);

    CXFile file = nullptr;
    clang_getFileLocation(clang_getRangeStart(range), &file, nullptr, nullptr, nullptr);
    std::size_t size = 0;
    const char* contents = clang_getFileContents(unit, file, &size);
    const std::vector<std::string_view> lines = linesOf({contents, size});
    const auto isContinued = [&](unsigned line) {
        return line - 1 < lines.size() &&
               (lines[line - 1].ends_with('\\') || lines[line - 1].ends_with("\\\r"));
    };

    std::vector<PlacedToken> tokens;
    for (const CXToken& token : std::span(first, count)) {
        unsigned line = 0;
        clang_getFileLocation(clang_getTokenLocation(unit, token), nullptr, &line, nullptr,
                              nullptr);
        while (isContinued(line - 1))
            --line;
        if (clang_getTokenKind(token) != CXToken_Comment)
            tokens.push_back({owned(clang_getTokenSpelling(unit, token)), static_cast<int>(line)});
    }
    return tokens;
}

// Outside a function, only the body of another one counts: a brace that follows a parameter list.
int firstStatementIn(const std::vector<PlacedToken>& tokens, bool isInFunction)
{
    int directiveLine = 0;
    std::string_view previous;
    for (const auto& [text, line] : tokens) {
        directiveLine = text == "#" ? line : directiveLine;
        if (line == directiveLine)
            continue;
        if (isInFunction || text == "return" ||
            (text == "{" && isAnyOf(previous, words(")", ";", "const", "noexcept", "override"))))
            return line;
        previous = text;
    }
    return 0;
}

std::string directiveOf(const std::vector<PlacedToken>& tokens)
{
    std::string directive;
    std::string_view previous = "#";
    for (const auto& [text, line] : tokens) {
        if (line != tokens.front().line)
            break;
        if (directive.size() > maxDirectiveBytes)
            return directive + " ...";
        const bool joins = isAnyOf(previous, words("#", "(", "!")) || text == ")" ||
                           (text == "(" && previous == "defined");
        directive += joins ? text : " " + text;
        previous = text;
    }
    return directive;
}

SkippedLines describeSkip(CXTranslationUnit unit, CXSourceRange range,
                          const std::vector<Definition>& definitions)
{
    const SourceLocation start = whereIs(clang_getRangeStart(range));
    SkippedLines lines{start.file, start.line, whereIs(clang_getRangeEnd(range)).line};
    for (const Definition& each : definitions) {
        if (each.first < lines.first && lines.last < each.last && each.file == lines.file)
            lines.function = each.name;
    }
    const std::vector<PlacedToken> tokens = tokensIn(unit, range);
    lines.firstStatement = firstStatementIn(tokens, !lines.function.empty());
    lines.directive = directiveOf(tokens);
    return lines;
}

void addSkips(CXTranslationUnit unit, const std::vector<Definition>& definitions,
              UnseenCode& unseen)
{
    const std::unique_ptr<CXSourceRangeList, void (*)(CXSourceRangeList*)> skips(
        clang_getAllSkippedRanges(unit), clang_disposeSourceRangeList);
    for (const CXSourceRange& range : std::span(skips->ranges, skips->count)) {
        const CXSourceLocation start = clang_getRangeStart(range);
        if (clang_Location_isInSystemHeader(start) == 0 && !whereIs(start).file.empty())
            unseen.skipped.push_back(describeSkip(unit, range, definitions));
    }
}

} // namespace

UnseenCode findUnseenCode(const std::string& source, const std::vector<std::string>& flags)
{
    // Only with the content given does a unit keep its record of the preprocessor.
    const Unit parsed(source, flags, readBytes(source));
    if (parsed.failure())
        return {.unread = {source}};

    CXTranslationUnit unit = parsed.handle();
    UnseenCode unseen{.inclusions = {{absolutePath(source), 1}}};
    for (const std::string& file : parsed.includedFiles())
        ++unseen.inclusions[absolutePath(file)];
    std::vector<Definition> definitions;
    readScope(clang_getTranslationUnitCursor(unit), definitions, unseen);
    addSkips(unit, definitions, unseen);
    return unseen;
}

} // namespace assay::libclang
