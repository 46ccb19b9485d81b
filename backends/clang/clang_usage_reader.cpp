#include "backends/clang/clang_usage_reader.h"

#include "backends/clang/packing.h"
#include "backends/process/process.h"

namespace assay {
namespace {

constexpr int usageSeconds = 30;
constexpr std::size_t usageMebibytes = 2048;

struct UsageMembers {
    template <class Stream, class Whole>
    static void transfer(Stream& stream, Whole& it)
    {
        using Kind = std::remove_const_t<Whole>;
        if constexpr (std::same_as<Kind, usage::Node>)
            stream.all(it.syntax, it.text, it.alias, it.number, it.type, it.line, it.parts);
        else if constexpr (std::same_as<Kind, usage::Routine>)
            stream.all(it.name, it.file, it.isExternal, it.returns, it.parameters, it.body);
        else if constexpr (std::same_as<Kind, usage::File>)
            stream.all(it.path, it.types, it.globals, it.routines);
        else
            stream.all(it.name, it.kind, it.base, it.indirection, it.isConst, it.resolved,
                       it.pointee, it.isReference, it.bases);
    }
};

} // namespace

std::string encodeUsage(const usage::File& file)
{
    Packer<UsageMembers> encoder;
    encoder.one(file);
    return std::move(encoder.bytes);
}

usage::File ClangUsageReader::read(const Target& target, const std::string& file,
                                   const std::stop_token& stop) const
{
    Command command{.arguments = {companionProgram("assay-parse").string(),
                                  std::string(usageRequestWord), file},
                    .limits = {.time = Seconds(usageSeconds),
                               .memoryBytes = usageMebibytes * mebibyte,
                               .outputBytes = 256 * mebibyte}};
    std::ranges::move(compileFlags(target, file), std::back_inserter(command.arguments));
    const RunResult result = runProcess(command, stop);
    usage::File read{.path = file};
    if (result.succeeded())
        Unpacker<UsageMembers>{result.output}.one(read);
    return read;
}

} // namespace assay
