// How a library's functions, and the callbacks that it is given, report failure.
#pragma once

#include "engine/api/value_flow.h"

namespace assay {

// Of an integer result.
std::optional<Failure> failureOf(const Body& body, const ValueFlow& flow);

// By signature: the result on which the library most often gives up after calling a pointer.
std::map<std::string, Failure> failuresOfCallbacks(const std::vector<Body>& bodies);

} // namespace assay
