#include "model/file/files.h"

#include "model/message/error.h"
#include "model/message/texts/files.def"

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iconv.h>
#include <memory>
#include <optional>
#include <unistd.h>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

std::optional<std::string> toUtf8(std::string bytes, const char* encoding)
{
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);

    std::string converted(bytes.size() * 2, '\0');
    char* from = bytes.data();
    char* to = converted.data();
    std::size_t fromLeft = bytes.size();
    std::size_t toLeft = converted.size();
    if (iconv(converter.get(), &from, &fromLeft, &to, &toLeft) == static_cast<std::size_t>(-1))
        return std::nullopt;
    converted.resize(converted.size() - toLeft);
    return converted;
}

bool isAscii(std::string_view bytes)
{
    return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

} // namespace

std::string readBytes(const Path& file, std::size_t maxBytes)
{
    std::error_code problem;
    const fs::file_status status = fs::status(file, problem);
    if (status.type() == fs::file_type::not_found)
        throw Error(ErrorKind::BadInput, text::fileMissing(file));
    if (problem)
        throw Error(ErrorKind::BadInput, text::fileUnreadable(file, problem.message()));
    if (fs::is_directory(status))
        throw Error(ErrorKind::BadInput, text::fileIsFolder(file));
    if (!fs::is_regular_file(status))
        throw Error(ErrorKind::BadInput, text::fileNotRegular(file));
    const std::uintmax_t size = fs::file_size(file, problem);
    if (size > maxBytes)
        throw Error(ErrorKind::BadInput, text::fileTooLarge(file, size, maxBytes));

    std::ifstream stream(file, std::ios::binary);
    std::string bytes(size, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    if (!stream.is_open() || stream.bad())
        throw Error(ErrorKind::BadInput, text::fileUnreadable(file, lastSystemError()));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

std::string decodeText(std::string bytes)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        if (auto converted = toUtf8(bytes, "UTF-16"))
            return *converted;
    }
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (isAscii(bytes) || toUtf8(bytes, "UTF-8"))
        return bytes;
    return toUtf8(bytes, "ISO-8859-1").value_or(bytes);
}

std::string readText(const Path& file, std::size_t maxBytes)
{
    return decodeText(readBytes(file, maxBytes));
}

void makeFolder(const Path& folder)
{
    std::error_code problem;
    fs::create_directories(folder, problem);
    if (problem)
        throw Error(ErrorKind::CannotRun, text::fileUnwritable(folder, problem.message()));
}

void writeFile(const Path& file, std::string_view bytes)
{
    static std::atomic<unsigned> writes;
    const Path folder = absolutePath(file).parent_path();
    // The rename would put a plain file in its place. /dev/stdout may be a link to a plain file.
    if (std::error_code unknown; fs::is_other(file, unknown) || folder == "/dev")
        throw Error(ErrorKind::BadInput, text::fileNotReplaceable(file));
    makeFolder(folder);
    const Path partial =
        folder / (".partial-" + std::to_string(getpid()) + "-" + std::to_string(++writes));

    std::ofstream stream(partial, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    std::error_code problem;
    if (stream)
        fs::rename(partial, file, problem);
    else
        problem.assign(errno, std::generic_category());
    if (!stream || problem) {
        const std::string cause = problem.message();
        fs::remove(partial, problem);
        throw Error(ErrorKind::CannotRun, text::fileUnwritable(file, cause));
    }
}

bool isThere(const Path& path)
{
    std::error_code unknown;
    return std::filesystem::exists(path, unknown);
}

bool isTaken(const Path& path)
{
    std::error_code unknown;
    return std::filesystem::exists(std::filesystem::symlink_status(path, unknown));
}

Path absolutePath(const Path& path)
{
    const Path normal = (path.empty() ? fs::current_path() : fs::absolute(path)).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

ScratchFolder::ScratchFolder(const Path& parent)
{
    makeFolder(parent);
    std::string name = (absolutePath(parent) / "assay-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
        throw Error(ErrorKind::CannotRun, text::fileUnwritable(parent, lastSystemError()));
    m_path = name;
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

} // namespace assay
