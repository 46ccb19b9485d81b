#include "backends/clang/unseen_code_reading.h"

#include "backends/process/process.h"
#include "backends/toolchain/flags.h"
#include "engine/build/evidence.h"

#include <nlohmann/json.hpp>

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SkippedLines, file, first, last, firstStatement, directive,
                                   function)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExemptFunction, name, file, line, sanitizer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnseenCode, inclusions, skipped, exempt, unread)

namespace {

constexpr std::string_view cacheName = "unseen-1"; // the number is the encoding's version
constexpr Seconds longestParse{300};

std::optional<UnseenCode> decoded(std::string_view bytes)
{
    try {
        return nlohmann::json::from_msgpack(bytes).get<UnseenCode>();
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

} // namespace

std::string encodeUnseenCode(const UnseenCode& unseen)
{
    std::string bytes;
    nlohmann::json::to_msgpack(unseen, bytes);
    return bytes;
}

UnseenCode askForUnseenCode(const BuiltLibrary& library, const std::string& source,
                            const std::stop_token& stop)
{
    Words request{std::string(unseenRequestWord), absolutePath(source)};
    append(request, flagsForSource(library.target, library.flavour, source));
    append(request, toleranceFlags());

    // The archive's name is a digest of all that its compiles read.
    Words key = request;
    key.push_back(library.archive.value_or("").filename());
    const Path kept = library.cacheFolder / cacheName / keyOf(key, {});
    if (std::error_code ignored; std::filesystem::exists(kept, ignored)) {
        if (std::optional<UnseenCode> unseen = decoded(readBytes(kept)))
            return std::move(*unseen);
    }

    Command command{.arguments = {companionProgram("assay-parse")},
                    .limits = {.time = longestParse, .memoryBytes = 4096 * mebibyte}};
    append(command.arguments, request);
    const RunResult result = runProcess(command, stop);
    std::optional<UnseenCode> unseen = result.succeeded() ? decoded(result.output) : std::nullopt;
    if (!unseen)
        return {.unread = {source}};
    writeFile(kept, result.output);
    return std::move(*unseen);
}

} // namespace assay
