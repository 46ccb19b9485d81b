#include "backends/clang/clang_api_reader.h"

#include "backends/clang/parser_protocol.h"
#include "backends/process/process.h"
#include "backends/toolchain/flags.h"
#include "model/message/texts/target.def"

namespace assay {
namespace {

constexpr int parseSeconds = 120;
constexpr std::size_t parseMebibytes = 4096;

std::string askHelper(const ParseRequest& request, const std::string& file,
                      const std::stop_token& stop)
{
    const Command command{.arguments = {companionProgram("assay-parse").string()},
                          .standardInput = encode(request),
                          .limits = {.time = Seconds(parseSeconds),
                                     .memoryBytes = parseMebibytes * mebibyte,
                                     .outputBytes = 1024 * mebibyte}};
    RunResult result = runProcess(command, stop);
    if (result.succeeded())
        return std::move(result.output);

    Transcript transcript{command.arguments, std::move(result.errors)};
    if (result.ending == Ending::Exited)
        throw Error(ErrorKind::CannotRun, text::parserUnusable(), std::move(transcript));
    const Message why = result.ending == Ending::Signalled
                            ? text::parserCrashed(file)
                            : text::parserOverLimit(file, parseSeconds, parseMebibytes);
    throw Error(ErrorKind::BadInput, why, std::move(transcript));
}

} // namespace

HeaderReading ClangApiReader::readHeaders(const Target& target,
                                          const std::set<std::string>& instances,
                                          const std::stop_token& stop) const
{
    const bool isCxx = target.language == Language::Cxx;
    ParseRequest request{
        .flags = withoutOtherStandard(compileFlags(target), isCxx ? "headers.cpp" : "headers.c"),
        .headers = target.publicHeaders,
        .instances = instances};
    if (isCxx)
        request.flags.emplace_back("-xc++");
    return decodeHeaderReading(askHelper(request, target.publicHeaders.back(), stop));
}

SourceReading ClangApiReader::readSource(const Target& target, const std::string& source,
                                         const std::stop_token& stop) const
{
    const ParseRequest request{.flags = withoutOtherStandard(compileFlags(target, source), source),
                               .source = source};
    return decodeSourceReading(askHelper(request, source, stop));
}

} // namespace assay
