// The functions that the fuzzer's bytes can be handed to.
#pragma once

#include "engine/propose/calls/catalogue.h"

namespace assay {

struct Entry {
    const Callable* callable = nullptr;

    // The statements that the input can reach through it, the calls that it sets up for included.
    int weight = 0;
};

// The heaviest first, and then in the headers' order.
std::vector<Entry> entriesOf(const Catalogue& catalogue);

// The fields through which a stream's struct is given input and room for output.
struct StreamCursors {
    std::string input;
    std::string inputLeft;
    std::string output;
    std::string outputLeft;
};
std::optional<StreamCursors> cursorsOf(const Library& library, const Callable& callable);

} // namespace assay
