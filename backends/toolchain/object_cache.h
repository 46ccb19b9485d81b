// Object files, kept under a digest of the compiler, the flags, and every file that the compile
// read. Entries appear by rename and never change, so programs can share the folder with no lock.
#pragma once

#include "backends/toolchain/flags.h"
#include "backends/toolchain/llvm_tools.h"

#include <mutex>

namespace assay {

struct ObjectFile {
    Path file;
    std::vector<FileDigest> read; // the source and all its headers
};

// For one build: it remembers each file's digest. Several threads may use it at once.
class ObjectCache {
public:
    ObjectCache(const LlvmTools& tools, const Path& cacheFolder);

    // Both throw Error(BadInput), saying `failure`, if the source does not compile.
    ObjectFile cached(const Path& source, const Words& flags, const Message& failure,
                      const std::stop_token& stop);
    ObjectFile compile(const Path& source, const Words& flags, const Path& object,
                       const Message& failure, const std::stop_token& stop);

    Path archiveOf(const std::vector<ObjectFile>& objects, const std::stop_token& stop) const;

    // Where a source that Assay supplies is kept, so that it can be compiled like any other.
    Path fileFor(const SourceFile& source) const;

    FileDigest digestOf(const Path& file); // empty if it cannot be read

private:
    std::vector<FileDigest> filesListedIn(const Path& depfile);
    Path objectFile(const std::string& recipe, const std::vector<FileDigest>& read) const;

    const LlvmTools& m_tools;
    Path m_folder;
    std::mutex m_mutex;
    std::map<Path, std::string> m_digests;
};

} // namespace assay
