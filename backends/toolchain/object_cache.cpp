#include "backends/toolchain/object_cache.h"

#include "backends/toolchain/depfile.h"
#include "engine/build/evidence.h"
#include "model/file/digest.h"
#include "model/message/texts/build.def"
#include "model/message/texts/files.def"

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr Seconds longestCompile{1800};

void publish(const Path& finished, const Path& place)
{
    std::error_code problem;
    fs::rename(finished, place, problem);
    if (problem)
        throw Error(ErrorKind::CannotRun, text::fileUnwritable(place, problem.message()));
}

Path depfileOf(const Path& object)
{
    return Path(object).replace_extension(".d");
}

bool editedSince(const std::vector<FileDigest>& files, fs::file_time_type moment)
{
    const fs::file_time_type now = fs::file_time_type::clock::now();
    return std::ranges::any_of(files, [&](const FileDigest& file) {
        std::error_code ignored;
        const fs::file_time_type written = fs::last_write_time(file.path, ignored);
        return written > moment && written <= now;
    });
}

} // namespace

ObjectCache::ObjectCache(const LlvmTools& tools, const Path& cacheFolder)
    : m_tools(tools), m_folder(absolutePath(cacheFolder) / "objects-1")
{
}

ObjectFile ObjectCache::cached(const Path& source, const Words& flags, const Message& failure,
                               const std::stop_token& stop)
{
    Words parts{m_tools.compilerVersion, source};
    append(parts, flags);
    const std::string recipe = sha256OfParts(parts);
    const Path lastRead = m_folder / (recipe + ".d");
    // What is not preprocessed has no list, and read only itself.
    std::vector<FileDigest> read =
        isThere(lastRead) ? filesListedIn(lastRead) : std::vector{digestOf(source)};
    if (const Path object = objectFile(recipe, read); isThere(object))
        return {object, std::move(read)};

    const ScratchFolder folder(m_folder);
    const fs::file_time_type started = fs::file_time_type::clock::now();
    ObjectFile object = compile(source, flags, folder / "new.o", failure, stop);
    if (editedSince(object.read, started))
        throw Error(ErrorKind::CannotRun, text::sourceEditedMeanwhile(source));
    const Path place = objectFile(recipe, object.read);
    publish(object.file, place);
    if (isThere(depfileOf(object.file)))
        publish(depfileOf(object.file), lastRead);
    return {place, std::move(object.read)};
}

ObjectFile ObjectCache::compile(const Path& source, const Words& flags, const Path& object,
                                const Message& failure, const std::stop_token& stop)
{
    Command command{.arguments = {m_tools.compiler.require()}, .limits = {.time = longestCompile}};
    append(command.arguments, flags);
    append(command.arguments,
           {"-MD", "-MT", "object", "-MF", depfileOf(object), "-c", source, "-o", object});
    runTool(command, ErrorKind::BadInput, failure, stop);
    if (!isThere(object))
        throw Error(ErrorKind::BadInput, text::notASource(source), {command.arguments, {}});
    // Plain assembly is not preprocessed, and so gets no list.
    if (!isThere(depfileOf(object)))
        return {object, {digestOf(source)}};
    return {object, filesListedIn(depfileOf(object))};
}

Path ObjectCache::archiveOf(const std::vector<ObjectFile>& objects,
                            const std::stop_token& stop) const
{
    Words names;
    for (const ObjectFile& object : objects)
        names.push_back(object.file.filename());
    Path archive = m_folder / (sha256OfParts(names) + ".a");
    if (isThere(archive))
        return archive;

    const ScratchFolder folder(m_folder);
    // Relative, because llvm-ar takes each % in the path for a random digit of a temporary name.
    const Path made = folder.path().filename() / "new.a";
    Command command{.arguments = {m_tools.archiver.require(), "qcs", made}, .workFolder = m_folder};
    append(command.arguments, names);
    runTool(command, ErrorKind::CannotRun, text::toolFailed(command.arguments.front()), stop);
    publish(m_folder / made, archive);
    return archive;
}

Path ObjectCache::fileFor(const SourceFile& source) const
{
    Path file = m_folder / sha256(source.text) / source.name;
    if (isThere(file))
        return file;
    // A link, unlike a rename, leaves alone a copy that another program is already compiling.
    const ScratchFolder folder(m_folder);
    writeFile(folder / "new", source.text);
    makeFolder(file.parent_path());
    std::error_code problem;
    fs::create_hard_link(folder / "new", file, problem);
    if (!isThere(file))
        publish(folder / "new", file);
    return file;
}

FileDigest ObjectCache::digestOf(const Path& file)
{
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_digests.try_emplace(file);
    if (isNew)
        entry->second = digestOfFile(file).value_or("");
    // `..` after a link is not where it seems to be, so such a path is kept as it is spelled.
    const Path tidy = absolutePath(file);
    std::error_code ignored;
    return {fs::equivalent(tidy, file, ignored) ? tidy : fs::absolute(file), entry->second};
}

std::vector<FileDigest> ObjectCache::filesListedIn(const Path& depfile)
{
    std::vector<FileDigest> files;
    for (const std::string& file : prerequisitesIn(readBytes(depfile)))
        files.push_back(digestOf(file));
    return files;
}

Path ObjectCache::objectFile(const std::string& recipe, const std::vector<FileDigest>& read) const
{
    return m_folder / (keyOf({recipe}, read) + ".o");
}

} // namespace assay
