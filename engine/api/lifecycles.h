// How a library's objects begin and end.
#pragma once

#include "engine/api/library.h"

namespace assay {

enum class Placement {
    Heap,   // the library allocates it, and its destructor frees it
    Inline, // the caller allocates it, and its destructor frees what it holds
};

// Headers declare what the sources compile out; but a library may also be linked, in part or whole.
bool isCompiledOut(const Library& library, const ApiFunction& function);

// The destructor for an object or buffer that the function `maker` made. Where a type has several,
// the one whose name is most like the maker's. Null if the API has none.
const Function* releaserOf(const Library& library, const Type& pointer, Placement placement,
                           std::string_view maker);

// The one that takes the object, by value or by address. Any other that is released may be NULL,
// and one that is not is the object that this one came from.
const Parameter* releasedParameter(const Function& releaser, const Type& pointer);

// Whether it sets up a struct that the caller allocates.
bool initialisesFirstParameter(const Library& library, const Function& function);

// The macro that a struct's `version` field must be set to: THING_VERSION for a `thing`.
const NamedConstant* versionOf(const Api& api, const Type& pointer);

bool mayChange(const Library& library, const Function& function, const Parameter& parameter);

} // namespace assay
