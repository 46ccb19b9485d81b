// The two shapes in which a call is repeated: pulling results until there are no more, and pumping
// a stream whose cursors are fields of a struct.
#pragma once

#include "engine/propose/header_graph/draft.h"

namespace assay {

// Calls it until it fails or gives an empty piece, and releases each piece.
std::optional<Message> pullAll(Draft& draft, const Catalogue& catalogue, const Callable& callable);

struct StreamCursors {
    std::string input;
    std::string inputLeft;
    std::string output;
    std::string outputLeft;
};

// Of the struct that the function works on, if it takes its data only through that.
std::optional<StreamCursors> cursorsOf(const Library& library, const Callable& callable);

// Points the stream at the input, and calls it for as long as it fills the output.
std::optional<Message> pump(Draft& draft, const Callable& callable, const StreamCursors& cursors,
                            CallStyle style);

} // namespace assay
