// Runs a bisection on several workers. Most cuts fail, so each idle worker takes the cut that would
// come next if all the running ones failed. A pass discards the work that assumed otherwise.
#pragma once

#include "engine/minimise/bisection.h"
#include "engine/minimise/bisection_tree.h"

#include <functional>
#include <span>
#include <stop_token>

namespace assay {

struct Speculation {
    // Whether these pieces, joined, are still of interest. Each worker, from 0 up, runs one test at
    // a time. It throws Cancelled if `unwanted` asks it to stop.
    std::function<bool(std::size_t worker, std::span<const std::string_view> pieces,
                       const std::stop_token& unwanted)>
        passes;

    BisectionOptions bisection;
    int workers = 0;        // 0: every core
    bool verifies = true;   // the original is tested too, beside the first cuts
    bool terminates = true; // a discarded test is asked to stop

    // Both are optional, and are called one at a time.
    std::function<void(const TreeNode&)> onNode; // when it starts, and when its state changes
    std::function<void(const Splice&)> onBetter; // it passed, and none before it was smaller
};

enum class Conclusion { Finished, Stopped, OriginalFails };

struct Shrunk {
    Splice best;
    Conclusion conclusion = Conclusion::Finished;
    bool anyPassed = false;    // the original or a cut: if so, `best` has passed
    std::int64_t testsRun = 0; // with those that were discarded
    std::int64_t testsDiscarded = 0;
};

// If a test's outcome depends only on its input, a finished result is the same for any number of
// workers. A stop does not throw.
Shrunk shrink(std::string_view original, const Speculation& speculation,
              const std::stop_token& stop);

} // namespace assay
