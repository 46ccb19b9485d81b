// What a function's name suggests that it does with its objects. All of it is guesswork.
#pragma once

#include "engine/audit/harness_reader.h"

namespace assay::lifting {

// Whether the unqualified name has one of these words, which spaces part.
bool hasWord(std::string_view name, std::string_view words);

bool isInCapitals(std::string_view name);

enum class Finality {
    None,
    Perhaps, // end, clear, finish: it may only be a step towards that
    Closes,
    Destroys,
};

Finality finalityOf(std::string_view function);
bool endsWithItsVerb(std::string_view function); // `tree_free`, and not `tree_free_cache`

bool soundsNew(std::string_view function);
bool soundsBorrowed(std::string_view function);
bool soundsLikeSetUp(std::string_view function, bool ofFirstArgument);
bool soundsLikeAdopting(std::string_view function);

// Whether it sets up an object that is bound to hold memory, such as a decoder.
bool startsMachine(std::string_view function, const Type& object);

// Whether it works on its input, and so fails for most that a fuzzer makes.
bool soundsLikeParsing(std::string_view function);

bool isErrorType(const Type& type);

// The code of an expression, in short.
std::string printed(const parsed::Node& node, int depth = 3);

} // namespace assay::lifting
