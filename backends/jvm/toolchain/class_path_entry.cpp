#include "backends/jvm/toolchain/class_path_entry.h"

#include "model/message/error.h"
#include "model/message/texts/files.def"
#include "model/message/texts/java_tools.def"

#include <zip.h>

#include <algorithm>
#include <memory>

namespace assay {
namespace {

using OpenJar = std::unique_ptr<zip_t, decltype(&zip_discard)>;

bool isFolderEntry(const Path& entry)
{
    std::error_code unknown;
    return is_directory(entry, unknown);
}

OpenJar openedJar(const Path& file)
{
    if (!isThere(file))
        throw Error(ErrorKind::BadInput, text::fileMissing(file));
    OpenJar jar(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!jar)
        throw Error(ErrorKind::BadInput, text::jarIsDamaged(file));
    return jar;
}

// A name that leads out of the jar is no class's.
std::vector<std::string> namesInJar(const OpenJar& jar)
{
    std::vector<std::string> names;
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(jar.get(), 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        const char* name = zip_get_name(jar.get(), index, 0);
        if (name != nullptr && Path(name).is_relative() &&
            !Path(name).lexically_normal().string().starts_with(".."))
            names.emplace_back(name);
    }
    return names;
}

std::vector<std::string> namesInFolder(const Path& folder)
{
    namespace fs = std::filesystem;
    std::vector<std::string> names;
    std::error_code unread;
    for (fs::recursive_directory_iterator each(
             folder, fs::directory_options::skip_permission_denied, unread);
         !unread && each != fs::recursive_directory_iterator(); each.increment(unread)) {
        if (std::error_code unknown; each->is_regular_file(unknown))
            names.push_back(each->path().lexically_relative(folder));
    }
    return names;
}

std::optional<std::string> startOfJarFile(const OpenJar& jar, const std::string& name,
                                          std::size_t mostBytes)
{
    zip_stat_t facts;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen(jar.get(), name.c_str(), 0), zip_fclose);
    if (!file || zip_stat(jar.get(), name.c_str(), 0, &facts) != 0)
        return std::nullopt;
    std::string bytes(std::min<std::size_t>(facts.size, mostBytes), '\0');
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
        return std::nullopt;
    return bytes;
}

} // namespace

std::vector<std::string> filesInEntry(const Path& entry, std::string_view extension)
{
    std::vector<std::string> names =
        isFolderEntry(entry) ? namesInFolder(entry) : namesInJar(openedJar(entry));
    std::erase_if(names, [&](const std::string& name) { return !name.ends_with(extension); });
    std::ranges::sort(names);
    return names;
}

void readFilesInEntry(const Path& entry, std::string_view extension, std::size_t mostBytes,
                      const std::function<void(const std::string&, std::string_view)>& take)
{
    const std::vector<std::string> names = filesInEntry(entry, extension);
    if (isFolderEntry(entry)) {
        for (const std::string& name : names)
            take(name, readBytes(entry / name).substr(0, mostBytes));
        return;
    }
    const OpenJar jar = openedJar(entry);
    for (const std::string& name : names) {
        const auto bytes = startOfJarFile(jar, name, mostBytes);
        if (!bytes)
            throw Error(ErrorKind::BadInput, text::jarIsDamaged(entry));
        take(name, *bytes);
    }
}

std::string classNameOfFile(std::string file)
{
    file.resize(file.rfind('.'));
    std::ranges::replace(file, '/', '.');
    return file;
}

} // namespace assay
