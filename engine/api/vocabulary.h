// What the words in C identifiers usually mean. These are conventions of the language's users, and
// no library's own; what is concluded from them alone is a guess.
#pragma once

#include "model/api/function.h"

namespace assay {

enum class Topic {
    // of functions
    Encoding,
    Decoding,
    Finishing,
    Limiting,
    Upward,   // from a part to what holds it
    Downward, // from a whole to a part
    Along,    // from a part to its neighbour
    Destroying,
    CleaningUp,
    Resetting,
    Initialising,
    Defaulting,
    Beginning,
    Making,
    Fetching,
    HandingOver,
    Referencing,
    Parsing,
    Stepping,
    Configuring,
    Adopting,  // takes its argument over
    Borrowing, // goes on using its argument's memory
    InPlace,
    Producing, // writes an object out, as text or in a format
    Asking,    // answers yes or no
    Bounding,  // tells the most that an output can take
    // of callbacks
    Supplying,
    Emitting,
    Escaping,
    Erring,
    // of parameters and fields
    Length,
    Dimension,
    Stride,
    Version,
    Private,
    Tag, // a code of a few bytes
    Input,
    Output,
    Cursor,
    Path,
    Format,
    Descriptor,
    Setting,
    UserData,
    Flags,
    LastChunk,
    Position,
    End,
    Iterator,
    ReferenceCount,
    Label, // a short text, such as a name or a message
    // of constants
    Success,
    Nothing,
    Sentinel,
    ChangedContract,
};

// `as` for `doc::Node::as<int>`.
std::string_view unqualified(std::string_view symbol);

// Of a qualified name, only the last part speaks.
bool speaksOf(std::string_view identifier, Topic topic);

// A `void *` that the library only hands back to the caller's callbacks.
bool isUserData(const Function& function, const Parameter& parameter);

// How many of the words in `left` are also in `right`.
std::size_t sharedWords(std::string_view left, std::string_view right);

// How many characters two names share at their start.
std::size_t affinity(std::string_view left, std::string_view right);

} // namespace assay
