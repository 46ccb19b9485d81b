// The user's cache of jars and compiled classes, which several programs may fill at once.
#pragma once

#include "model/file/files.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace assay {

// None if the environment variable is unset or empty.
std::optional<std::string> settingOf(const char* variable);

// ASSAY_JAVA_CACHE, else assay/java in XDG_CACHE_HOME or ~/.cache.
Path javaCacheFolder();

// Makes `folder` unless it is there. `fill` is given an empty one, which takes its place only when
// it is complete. Others who want the same folder meanwhile wait for it.
void makeOnce(const Path& folder, const std::function<void(const Path&)>& fill,
              const std::stop_token& stop);

// Runs `work` while no other thread or program does so with the same file.
void whileLocked(const Path& lockFile, const std::function<void()>& work,
                 const std::stop_token& stop);

} // namespace assay
