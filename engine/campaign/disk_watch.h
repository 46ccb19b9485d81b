// Sees a full disk coming, and keeps back, while it lives, enough room to record it.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"

#include <optional>

namespace assay {

class DiskWatch {
public:
    explicit DiskWatch(Path folder); // throws as `check` does

    bool isNearlyFull() const; // cheap

    // Also true when a quota or a limit keeps a file from being written.
    bool isFull() const;

    void check() const; // throws Error(CannotRun) if it is nearly full
    Error failure() const;

private:
    Path m_folder;
    std::optional<ScratchFolder> m_reserve;
};

} // namespace assay
