// Applies and compares patches. It changes only the copies that it is handed.
#pragma once

#include "model/file/files.h"
#include "model/message/message.h"
#include "model/patch/diff.h"

#include <stop_token>

namespace assay {

enum class PatchDirection { Forward, Reverse };

struct Patching {
    Path patch; // a unified diff, or a series of them
    Path root;  // the user's, for messages
    Path copy;
    PatchDirection direction = PatchDirection::Forward;
};

// Each call throws Error(CannotRun), naming the package, if its tool is missing.
class Patcher {
public:
    virtual ~Patcher() = default;

    // Returns what the user should know of how it went. Throws Error(BadInput) for a file that is
    // no patch, does not apply, or has been applied already.
    virtual std::vector<Message> apply(const Patching& patching,
                                       const std::stop_token& stop) const = 0;

    // Gives a copy of `root` the tracked files of that revision. Untracked ones stay, since a build
    // may have generated them. Throws Error(BadInput) if there is no such revision.
    virtual void restore(const Path& root, const std::string& revision, const Path& copy,
                         const std::stop_token& stop) const = 0;

    // Of the text files.
    virtual Diff compare(const Path& before, const Path& after,
                         const std::stop_token& stop) const = 0;
};

} // namespace assay
