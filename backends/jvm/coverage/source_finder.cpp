#include "backends/jvm/coverage/source_finder.h"

#include "backends/jvm/java_cache.h"
#include "backends/jvm/toolchain/class_path_entry.h"
#include "engine/build/evidence.h"
#include "engine/fuzzers/stock.h"
#include "model/file/is_file.h"

namespace assay {
namespace {

Path unpackedSources(const Path& jar, const Path& cacheFolder, const std::stop_token& stop)
{
    constexpr std::size_t largestSourceBytes = 16 * mebibyte;
    const Path folder =
        cacheFolder / "java" / "sources" / digestOfFile(jar).value_or("").substr(0, 16);
    const auto unpack = [&](const Path& draft) {
        readFilesInEntry(jar, ".java", largestSourceBytes, [&](const Path& name, auto bytes) {
            makeFolder((draft / name).parent_path());
            writePlainly(draft / name, bytes);
        });
    };
    makeOnce(folder, unpack, stop);
    return folder;
}

} // namespace

SourceFinder::SourceFinder(const BuiltLibrary& library, const std::stop_token& stop)
{
    const Target& target = library.target;
    for (const std::string& source : target.sources) {
        if (source.ends_with(".java"))
            m_files.push_back(absolutePath(source));
        else if (m_library.empty())
            m_library = absolutePath(source);
    }
    for (const std::string& root : target.includeDirs)
        m_roots.push_back(isFile(root) ? unpackedSources(root, library.cacheFolder, stop)
                                       : absolutePath(root));
}

Path SourceFinder::find(const Path& file) const
{
    // A source that was named need not be in its package's folder.
    for (const Path& ending : {file, file.filename()}) {
        for (const Path& source : m_files) {
            if (source.string().ends_with("/" + ending.string()))
                return source;
        }
    }
    for (const Path& root : m_roots) {
        if (isFile(root / file))
            return root / file;
    }
    return m_library / file;
}

} // namespace assay
