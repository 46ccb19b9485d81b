#include "backends/scripts/limits.h"

#include "model/message/error.h"
#include "model/message/texts/minimise.def"

#include <cerrno>
#include <cstdlib>
#include <fmt/format.h>
#include <map>
#include <optional>
#include <unistd.h>

namespace assay {
namespace {

const std::map<std::string, int>& resources()
{
    static const std::map<std::string, int> byName{{"RLIMIT_AS", RLIMIT_AS},
                                                   {"RLIMIT_CORE", RLIMIT_CORE},
                                                   {"RLIMIT_CPU", RLIMIT_CPU},
                                                   {"RLIMIT_DATA", RLIMIT_DATA},
                                                   {"RLIMIT_FSIZE", RLIMIT_FSIZE},
                                                   {"RLIMIT_LOCKS", RLIMIT_LOCKS},
                                                   {"RLIMIT_MEMLOCK", RLIMIT_MEMLOCK},
                                                   {"RLIMIT_MSGQUEUE", RLIMIT_MSGQUEUE},
                                                   {"RLIMIT_NICE", RLIMIT_NICE},
                                                   {"RLIMIT_NOFILE", RLIMIT_NOFILE},
                                                   {"RLIMIT_NPROC", RLIMIT_NPROC},
                                                   {"RLIMIT_RSS", RLIMIT_RSS},
                                                   {"RLIMIT_RTPRIO", RLIMIT_RTPRIO},
                                                   {"RLIMIT_RTTIME", RLIMIT_RTTIME},
                                                   {"RLIMIT_SIGPENDING", RLIMIT_SIGPENDING},
                                                   {"RLIMIT_STACK", RLIMIT_STACK}};
    return byName;
}

std::optional<rlim_t> amountIn(const std::string& number)
{
    char* end = nullptr;
    errno = 0;
    const long long amount = std::strtoll(number.c_str(), &end, 0);
    if (number.empty() || *end != '\0' || errno != 0 || amount < -1)
        return std::nullopt;
    return amount == -1 ? RLIM_INFINITY : static_cast<rlim_t>(amount);
}

Error unknownLimit(const std::string& written)
{
    std::vector<std::string> names;
    for (const auto& [name, resource] : resources())
        names.push_back(name);
    return {ErrorKind::BadInput,
            text::scriptLimitUnknown(written, fmt::format("{}", fmt::join(names, ", ")))};
}

} // namespace

KernelLimit readLimit(const std::string& written)
{
    const std::size_t equals = written.find('=');
    const auto resource = resources().find(written.substr(0, equals));
    const std::optional<rlim_t> amount =
        equals == std::string::npos ? std::nullopt : amountIn(written.substr(equals + 1));
    if (resource == resources().end() || !amount)
        throw unknownLimit(written);
    rlimit own{};
    getrlimit(resource->second, &own);
    if (*amount > own.rlim_max && geteuid() != 0)
        throw Error(ErrorKind::BadInput, text::scriptLimitTooHigh(written, own.rlim_max));
    return {resource->second, *amount};
}

} // namespace assay
