#include "app/cli/output/terminal.h"

#include <cstdlib>
#include <sys/ioctl.h>
#include <unistd.h>

namespace assay::cli {
namespace {

constexpr std::size_t usualWidth = 80;

std::string_view environment(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

PageStyle styleOf(std::FILE* stream)
{
    const int descriptor = fileno(stream);
    if (isatty(descriptor) == 0 || environment("TERM") == "dumb")
        return {};
    winsize size{};
    ioctl(descriptor, TIOCGWINSZ, &size);
    return {.colour = environment("NO_COLOR").empty(),
            .width = size.ws_col > 0 ? size.ws_col : usualWidth};
}

bool write(std::FILE* stream, std::string_view text)
{
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

} // namespace assay::cli
