// A function as its users write it. In the model C++ looks like C, with `self` as a parameter.
#pragma once

#include "model/plan/variables.h"

namespace assay {

// `(const char *text, int depth = ...) const`
std::string parameterListOf(const Function& function);

// `int doc::Node::size() const`, `doc::Node(int depth)`
std::string prototypeOf(const Function& function);
std::string prototypeOf(const Stub& stub);

// A function's key without what tells its overloads apart.
std::string symbolIn(std::string_view key);

} // namespace assay
