#include "engine/advice/loaded_libraries.h"

#include "model/message/texts/advice.def"
#include "model/spelling.h"

#include <algorithm>
#include <fstream>

namespace assay {
namespace {

constexpr std::size_t mostFiles = 1000;

std::vector<Path> ownFoldersOf(const LoadedFile& loader)
{
    std::vector<Path> folders;
    for (std::string folder : loader.links.searchPath) {
        for (const std::string_view origin : words("$ORIGIN", "${ORIGIN}")) {
            if (folder.starts_with(origin) && loader.file)
                folder.replace(0, origin.size(),
                               std::filesystem::weakly_canonical(*loader.file).parent_path());
        }
        folders.emplace_back(folder);
    }
    return folders;
}

// A file of that name for another machine, or a damaged one, is passed over.
void locate(LoadedFile& library, const std::vector<Path>& folders, const std::string& machine,
            const BinaryReader& reader, const Job& job)
{
    for (const Path& folder : folders) {
        if (!isElfFile(folder / library.name))
            continue;
        try {
            DynamicLinks links = reader.read(folder / library.name, job.stop);
            if (links.machine != machine)
                continue;
            library.file = absolutePath(folder / library.name);
            library.links = std::move(links);
            return;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
        }
    }
}

} // namespace

bool isElfFile(const Path& file)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        return false;
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == "\177ELF";
}

std::vector<LoadedFile> filesLoadedBy(const std::vector<Path>& programs, const BinaryReader& reader,
                                      const Job& job)
{
    std::vector<LoadedFile> files;
    for (const Path& program : programs)
        files.push_back({.name = program.filename(),
                         .file = absolutePath(program),
                         .links = reader.read(program, job.stop)});

    const std::vector<Path> systemFolders = reader.systemFolders();
    for (std::size_t at = 0; at < files.size(); ++at) {
        const LoadedFile loader = files[at];
        std::vector<Path> folders = ownFoldersOf(loader);
        std::ranges::copy(ownFoldersOf(files.front()), std::back_inserter(folders));
        std::ranges::copy(systemFolders, std::back_inserter(folders));
        for (const std::string& name : loader.links.needed) {
            if (std::ranges::count(files, name, &LoadedFile::name) > 0)
                continue;
            if (files.size() >= mostFiles)
                throw Error(ErrorKind::BadInput,
                            text::adviceTooManyLibraries(programs.front(), mostFiles));
            job.stage(text::adviceReading(name));
            files.push_back(
                {.name = name, .loadedBy = loader.name, .isDirect = at < programs.size()});
            locate(files.back(), folders, loader.links.machine, reader, job);
        }
    }
    return files;
}

} // namespace assay
