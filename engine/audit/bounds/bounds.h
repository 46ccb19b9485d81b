// The detectors and limits that a project's build files switch off. No file is ever run.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/file/source_location.h"

namespace assay {

struct BoundsRequest {
    std::vector<Path> paths;     // files, projects, or trees of projects
    bool crossReference = false; // also audit the harnesses of projects with no leak detector
    int jobs = 0;                // 0: every core
};

enum class BoundScope { Fuzzing, Building };

struct Bound {
    std::string setting; // `detect_leaks`
    std::string value;
    SourceLocation location;
    Message hides;
    BoundScope scope = BoundScope::Fuzzing;
    std::string fuzzer; // that it is set for, with * for what the script works out; empty: any

    bool operator==(const Bound&) const = default;
};

// A leak that the audit finds in a harness whose project has its leak detector off.
struct HiddenLeak {
    SourceLocation location;
    Message message;
    Bound bound;
    bool isNamed = false; // false: the bound is set for a fuzzer of another name than this file's
};

struct ProjectBounds {
    std::string name;
    Path folder;
    std::vector<Bound> bounds;    // in force while it is fuzzed
    std::vector<Bound> buildOnly; // in force only while it is built or tested

    std::optional<std::vector<HiddenLeak>> hiddenLeaks; // none: they were not looked for
    int harnessesUnjudged = 0;                          // in looking, for want of a faithful lift

    bool hidesLeaks() const;
};

struct UnreadFile {
    Path file;
    Message why;
};

struct BoundsResult {
    std::vector<ProjectBounds> projects; // by folder
    std::vector<UnreadFile> unread;
};

// Throws Error(BadInput) for a path that is not there.
BoundsResult findBounds(const BoundsRequest& request, const Backends& backends, const Job& job);

std::vector<std::string> commandFor(const BoundsRequest& request);

} // namespace assay
