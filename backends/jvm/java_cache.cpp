#include "backends/jvm/java_cache.h"

#include "backends/process/descriptor.h"
#include "model/message/error.h"
#include "model/message/texts/java_tools.def"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <thread>

namespace assay {

std::optional<std::string> settingOf(const char* variable)
{
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0')
        return std::nullopt;
    return value;
}

Path javaCacheFolder()
{
    if (const auto named = settingOf("ASSAY_JAVA_CACHE"))
        return absolutePath(*named);
    if (const auto caches = settingOf("XDG_CACHE_HOME"))
        return absolutePath(Path(*caches) / "assay" / "java");
    if (const auto home = settingOf("HOME"))
        return absolutePath(Path(*home) / ".cache" / "assay" / "java");
    throw Error(ErrorKind::CannotRun, text::javaCacheHasNoPlace());
}

void whileLocked(const Path& lockFile, const std::function<void()>& work,
                 const std::stop_token& stop)
{
    makeFolder(lockFile.parent_path());
    const Descriptor lock(open(lockFile.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));

    // Where locks do not work, the work is only done twice.
    while (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (stop.stop_requested())
            throw Cancelled();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    work();
}

void makeOnce(const Path& folder, const std::function<void(const Path&)>& fill,
              const std::stop_token& stop)
{
    if (isThere(folder))
        return;
    const Path lockFile = folder.string() + ".lock";
    const auto make = [&] {
        if (isThere(folder))
            return;
        const ScratchFolder scratch(folder.parent_path());
        const Path draft = scratch / "draft";
        makeFolder(draft);
        fill(draft);
        std::error_code failure;
        std::filesystem::rename(draft, folder, failure);
        if (!isThere(folder))
            throw Error(ErrorKind::CannotRun, text::javaCacheNotWritten(folder, failure.message()));
        std::filesystem::remove(lockFile, failure);
    };
    whileLocked(lockFile, make, stop);
}

} // namespace assay
