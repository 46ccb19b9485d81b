// What the words in C identifiers usually mean. These are conventions of the language's users, and
// no library's own; what is concluded from them alone is a guess.
#pragma once

#include <string_view>

namespace assay {

enum class Topic {
    // of functions
    Destroying,
    CleaningUp,
    Resetting,
    Initialising,
    Making,
    Fetching,
    Parsing,
    Stepping,
    Configuring,
    // of parameters and fields
    Length,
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
    // of constants
    Success,
    Nothing,
    Sentinel,
    ChangedContract,
};

bool speaksOf(std::string_view identifier, Topic topic);

// How many characters two names share at their start.
std::size_t affinity(std::string_view left, std::string_view right);

} // namespace assay
