// What the words in C identifiers usually mean. These are conventions of the language's users, and
// no library's own; what is concluded from them alone is a guess.
#pragma once

#include "model/api/function.h"

namespace assay {

enum class Topic {
    // of functions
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

// A `void *` that the library only hands back to the caller's callbacks.
bool isUserData(const Function& function, const Parameter& parameter);

// How many characters two names share at their start.
std::size_t affinity(std::string_view left, std::string_view right);

} // namespace assay
