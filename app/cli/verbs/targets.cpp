#include "app/cli/output/evidence_page.h"
#include "app/cli/output/tool_json.h"
#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/advice/binary_reader.h"
#include "engine/advice/entry_advice.h"
#include "engine/advice/library_advice.h"
#include "engine/target/import.h"
#include "model/file/shell_words.h"
#include "model/message/texts/advice.def"

#include <sstream>

namespace assay::cli {
namespace {

struct TargetsArguments {
    TargetRequest target; // its headers may be programs
    RunOptions options;
    Path fuzzedList;
    bool resolve = false;
    std::size_t limit = 0;
};

std::vector<Column> columnsFor(Message subject)
{
    return {
        {std::move(subject)}, {text::adviceScoreColumn(), Align::Right}, {text::adviceWhyColumn()}};
}

Words namesIn(const Path& list)
{
    std::istringstream text(list.empty() ? "" : readText(list));
    return {std::istream_iterator<std::string>(text), {}};
}

Json entryJson(const EntryAdvice& advice)
{
    return {{"function", advice.function},
            {"score", advice.score},
            {"takes_bytes", advice.takesBytes},
            {"reach", orNull(advice.reach)},
            {"reason", sentencesOf(advice.reasons)}};
}

Page librariesPage(const std::vector<LibraryAdvice>& ranked, bool resolve)
{
    Page page;
    if (ranked.empty()) {
        page.paragraph(text::adviceNoLibraries());
        return page;
    }
    std::vector<Row> rows;
    for (const LibraryAdvice& each : ranked)
        rows.push_back(
            {Span(each.name), Span(std::to_string(each.score)), Span(sentencesOf(each.reasons))});
    page.heading(text::adviceLibrariesHeading());
    page.table(columnsFor(text::adviceLibraryColumn()), std::move(rows), 2);
    for (const LibraryAdvice& each : ranked) {
        if (!resolve || each.score == 0 || !each.header || !each.file)
            continue;
        const ProposeRequest request{{.headers = {*each.header}, .linkLibs = {*each.file}}};
        page.gap();
        page.paragraph(Span(shellLine(commandFor(request))), 2);
    }
    return page;
}

Answer rankLibraries(const TargetsArguments& arguments, const Backends& backends, const Job& job)
{
    const Words& programs = arguments.target.headers;
    const std::vector<LibraryAdvice> ranked = adviseOnLibraries(
        {programs.begin(), programs.end()}, namesIn(arguments.fuzzedList), backends, job);
    return {yesIf(!ranked.empty()), librariesJson(ranked, programs.size()),
            librariesPage(ranked, arguments.resolve)};
}

Answer rankEntries(const TargetsArguments& arguments, const Backends& backends, const Job& job)
{
    const TargetRequest request =
        importProject(arguments.target, arguments.options.project, backends, job);
    const Library library = readLibrary(request, arguments.options.jobs, backends, job);
    const std::vector<EntryAdvice> ranked = adviseOnEntries(library);
    std::vector<Row> rows;
    for (const EntryAdvice& each : firstOf(ranked, arguments.limit))
        rows.push_back({Span(each.function), Span(std::to_string(each.score)),
                        Span(sentencesOf(each.reasons))});
    Page page;
    page.heading(text::adviceEntriesHeading(library.target.name));
    page.table(columnsFor(text::adviceFunctionColumn()), std::move(rows), 2);
    page.noteCut(ranked.size(), arguments.limit, 2);
    const Json json{{"target", library.target.name}, {"entries", arrayOf(ranked, entryJson)}};
    return {yesIf(!ranked.empty()), json, page};
}

bool isProgram(const std::string& file)
{
    std::error_code ignored;
    const bool isFile = std::filesystem::is_regular_file(file, ignored);
    return isElfFile(file) || (isFile && readBytes(file).starts_with("#!"));
}

} // namespace

Answer runTargets(const Invocation& invocation, const Backends& backends, const Job& job)
{
    TargetsArguments arguments{.limit = listLimit(invocation.isVerbose())};
    TargetRequest& target = arguments.target;
    Syntax syntax{{{"FILE", text::helpTargetsFile(), into(target.headers), Repeats::Yes}},
                  targetFlags(target)};
    syntax.add({{"--oss-fuzz-list", "FILE", text::helpFuzzedList(), into(arguments.fuzzedList)},
                {"--resolve", "", text::helpResolve(), into(arguments.resolve)}});
    arguments.options = invocation.parse(syntax);
    settleTarget(target, invocation, "FILE");
    return std::ranges::any_of(target.headers, isProgram) ? rankLibraries(arguments, backends, job)
                                                          : rankEntries(arguments, backends, job);
}

} // namespace assay::cli
