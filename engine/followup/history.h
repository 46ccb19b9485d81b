// The commits of the repository that a library's folder is in.
#pragma once

#include "model/file/files.h"

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

namespace assay {

struct Commit {
    std::string id;
    std::string subject;
    std::string author;
    std::string date;
};

enum class CommitMark { Good, Bad, Untestable };

// A private clone, so that nothing of the user's is checked out or changed. For one thread.
class HistoryCopy {
public:
    virtual ~HistoryCopy() = default;

    // Where the folder that it was made from is in the clone.
    virtual Path folder() const = 0;

    // As the user's repository understands the name. Throws Error if it names no commit.
    virtual Commit commitNamed(const std::string& revision) = 0;

    // The first parents, the nearest first.
    virtual std::vector<std::string> ancestorsOf(const std::string& commit) = 0;

    virtual void checkOut(const std::string& commit) = 0;

    // These two check out and return the next commit to try, or none once the search is over.
    virtual std::optional<std::string> startBisecting(const std::string& good,
                                                      const std::string& bad) = 0;
    virtual std::optional<std::string> mark(CommitMark mark) = 0;

    // Those that may be the first bad one, the newest first. One, unless some were untestable.
    virtual std::vector<std::string> suspects() = 0;
};

class History {
public:
    virtual ~History() = default;

    // Empty if the folder is in no repository, or git is missing.
    virtual std::string commitOf(const Path& folder, const std::stop_token& stop) const = 0;

    // Throws Error if the folder is in no repository, or git is missing.
    virtual std::unique_ptr<HistoryCopy> copyOf(const Path& folder, const Path& scratchParent,
                                                const std::stop_token& stop) const = 0;
};

} // namespace assay
