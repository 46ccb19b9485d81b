#include "backends/clang/clang_usage_reader.h"

#include "backends/process/process.h"

#include <cstring>

namespace assay {
namespace {

constexpr int usageSeconds = 30;
constexpr std::size_t usageMebibytes = 2048;

// Both ends come from one build, so members travel as they lie in memory, in this order.
template <class Stream, class Whole>
void transferMembers(Stream& stream, Whole& it)
{
    using Kind = std::remove_const_t<Whole>;
    if constexpr (std::same_as<Kind, usage::Node>)
        stream.all(it.syntax, it.text, it.alias, it.number, it.type, it.line, it.parts);
    else if constexpr (std::same_as<Kind, usage::Routine>)
        stream.all(it.name, it.file, it.isExternal, it.returns, it.parameters, it.body);
    else if constexpr (std::same_as<Kind, usage::File>)
        stream.all(it.path, it.types, it.globals, it.routines);
    else
        stream.all(it.name, it.kind, it.base, it.indirection, it.isConst, it.resolved, it.pointee,
                   it.isReference, it.bases);
}

struct UsageEncoder {
    std::string bytes;

    void all(const auto&... values) { (one(values), ...); }

    template <class T>
    void one(const T& value)
    {
        if constexpr (std::is_scalar_v<T>) {
            bytes.append(std::string_view(std::bit_cast<std::array<char, sizeof(T)>>(value).data(),
                                          sizeof(T)));
        } else if constexpr (std::ranges::range<T>) {
            one(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value)
                one(item);
        } else {
            transferMembers(*this, value);
        }
    }
};

// Past the end of the bytes, everything is zero.
struct UsageDecoder {
    std::string_view bytes;

    void all(auto&... values) { (one(values), ...); }

    template <class T>
    void one(T& value)
    {
        if constexpr (std::is_scalar_v<T>) {
            if (bytes.size() >= sizeof(T))
                std::memcpy(&value, bytes.data(), sizeof(T));
            bytes.remove_prefix(std::min(sizeof(T), bytes.size()));
        } else if constexpr (std::ranges::range<T>) {
            std::uint32_t size = 0;
            one(size);
            value.resize(std::min<std::size_t>(size, bytes.size()));
            for (auto& item : value)
                one(item);
        } else {
            transferMembers(*this, value);
        }
    }
};

} // namespace

std::string encodeUsage(const usage::File& file)
{
    UsageEncoder encoder;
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
        UsageDecoder{result.output}.one(read);
    return read;
}

} // namespace assay
