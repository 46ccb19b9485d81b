// The order in which cuts are tried: halves of the input are removed, then quarters, and so on down
// to single bytes; then the same chunks are zeroed. It is what one worker would do, and so defines
// the result for any number of them.
#pragma once

#include "engine/minimise/splice.h"

#include <optional>

namespace assay {

struct BisectionOptions {
    bool stable = false; // repeat both passes until neither changes anything
    unsigned char zeroChar = 0;

    // A pass ends when its chunks are no longer than this share of the input.
    double bisectSkip = 0.0001;
    double zeroSkip = 0.0001;

    bool operator==(const BisectionOptions&) const = default;
};

// A place in that order.
class Bisection {
public:
    Bisection(const BisectionOptions& options, std::size_t size);

    // Moves on to the next cut that would change `best`. None when there are no more.
    std::optional<Cut> next(const Splice& best);

    // The last cut was kept, and the next is made in what it left.
    void keep(const Cut& cut);

private:
    bool startNextSweep(std::size_t size); // false at the end of all
    bool isTooFine(std::size_t size) const;

    BisectionOptions m_options;
    CutKind m_kind = CutKind::Remove;
    std::size_t m_chunk;
    std::size_t m_offset = 0;
    bool m_changed = false; // in this round
};

} // namespace assay
