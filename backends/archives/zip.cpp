#include "backends/archives/zip.h"

#include "model/message/error.h"
#include "model/message/texts/export.def"

#include <zip.h>

#include <memory>
#include <tuple>

namespace assay {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

constexpr zip_uint16_t firstDayOf1980 = 0x21; // the earliest date that the format has
constexpr zip_uint32_t readableFile = 0100644U << 16U;

[[noreturn]] void fail(const Archive& archive)
{
    throw Error(ErrorKind::CannotRun, text::exportZipFailed(zip_strerror(archive.get())));
}

void add(const Archive& archive, const ExportedFile& file)
{
    zip_source_t* source =
        zip_source_buffer(archive.get(), file.bytes.data(), file.bytes.size(), 0);
    const zip_int64_t added =
        source ? zip_file_add(archive.get(), file.name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (added < 0) {
        zip_source_free(source);
        fail(archive);
    }
    const auto index = static_cast<zip_uint64_t>(added);
    zip_file_set_dostime(archive.get(), index, 0, firstDayOf1980, 0);
    zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX, readableFile);
}

} // namespace

std::string zipOf(const std::vector<ExportedFile>& files)
{
    const ScratchFolder scratch;
    const Path path = scratch / "files.zip";
    Archive archive(zip_open(path.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!archive)
        throw Error(ErrorKind::CannotRun, text::exportZipFailed(path));
    for (const ExportedFile& file : files)
        add(archive, file);
    if (zip_close(archive.get()) != 0)
        fail(archive);
    std::ignore = archive.release(); // zip_close has freed it
    return readBytes(path);
}

std::optional<std::string> readFromZip(const Path& zip, const std::string& name,
                                       std::size_t maxBytes)
{
    const Archive archive(zip_open(zip.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    zip_stat_t status{};
    if (!archive || zip_stat(archive.get(), name.c_str(), 0, &status) != 0 ||
        status.size > maxBytes)
        return std::nullopt;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive.get(), status.index, 0), zip_fclose);
    std::string bytes(status.size, '\0');
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
        return std::nullopt;
    return bytes;
}

} // namespace assay
