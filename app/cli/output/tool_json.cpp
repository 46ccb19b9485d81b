#include "app/cli/output/tool_json.h"

namespace assay::cli {
namespace {

Json libraryJson(const LibraryAdvice& advice)
{
    return {{"library", advice.name},
            {"path", pathOrNull(advice.file)},
            {"header", pathOrNull(advice.header)},
            {"score", advice.score},
            {"reason", sentencesOf(advice.reasons)}};
}

} // namespace

std::string sentencesOf(const std::vector<Message>& reasons)
{
    std::string sentences;
    for (const Message& reason : reasons)
        sentences += (sentences.empty() ? "" : " ") + inWords(reason);
    return sentences;
}

Json toolJson(const ToolStatus& tool)
{
    return {{"name", tool.name},
            {"present", tool.present},
            {"required", tool.required},
            {"path", textOrNull(tool.path)},
            {"version", textOrNull(tool.version)},
            {"package", textOrNull(tool.package)},
            {"cost_if_absent", inWords(tool.costIfAbsent)}};
}

Json librariesJson(const std::vector<LibraryAdvice>& ranked, std::size_t programs)
{
    const auto firstAside = std::ranges::find(ranked, 0, &LibraryAdvice::score);
    return {{"surveyed", programs},
            {"candidates", arrayOf(std::vector(ranked.begin(), firstAside), libraryJson)},
            {"set_aside", arrayOf(std::vector(firstAside, ranked.end()), libraryJson)}};
}

} // namespace assay::cli
