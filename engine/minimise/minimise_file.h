// Shrinks a file for as long as the user's script, given it on standard input, exits with 0.
#pragma once

#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/minimise/script_runner.h"
#include "engine/minimise/speculation.h"

namespace assay {

struct MinimiseRequest {
    Script script;
    Path input;
    Path output = "halfempty.out";
    BisectionOptions bisection;
    int workers = 0; // 0: every core
    bool verifies = true;
    bool terminates = true;
    bool savesEachBest = false;
    bool writesDot = false; // beside the output, with `.dot` added to its name

    bool operator==(const MinimiseRequest&) const = default;
};

std::vector<std::string> commandFor(const MinimiseRequest& request);

// Both are optional, and are called from the workers' threads.
struct MinimiseWatcher {
    std::function<void(const TreeNode&)> onNode;
    std::function<void(const Message&)> onWarning; // one that cannot wait for the end
};

struct MinimisedFile {
    Path output;
    std::optional<Path> dotFile;
    std::size_t originalSize = 0;
    std::size_t size = 0;
    std::int64_t testsRun = 0;
    std::int64_t testsDiscarded = 0;
    bool stopped = false;
    bool passes = false; // the script was seen to pass on what was saved
    std::vector<Message> warnings;
};

// A stop does not throw: the best so far is saved. An input that does not pass is Error(BadInput).
MinimisedFile minimiseFile(const MinimiseRequest& request, const Backends& backends, const Job& job,
                           const MinimiseWatcher& watcher = {});

Message summaryOf(const MinimisedFile& result);

} // namespace assay
