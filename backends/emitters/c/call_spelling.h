// Spells a call of any function of the model, C++ included, from arguments that look like C.
#pragma once

#include "backends/emitters/c/types.h"
#include "model/api/function.h"
#include "model/target/target.h"

namespace assay::source {

// The arguments are in the parameters' order, and may stop short where the rest have defaults. The
// object of a method, and what a reference refers to, are given by pointer; a class that goes by
// value is given as the object. An argument is cast unless its type is known to fit. The text may
// use std::move, from <utility>.
//
// A reference result comes back as a pointer, of the type asPointer(function.returns). A
// constructor gives a temporary, and a destructor is `delete`.
std::string spellCall(const Function& function, const std::vector<Operand>& arguments,
                      Language language);

// A `new` expression that keeps what a constructor makes, or what a C++ function returns by value.
std::string spellNew(const Function& function, const std::vector<Operand>& arguments);

// What stands between the call's parentheses.
std::string spellArguments(const Function& function, const std::vector<Operand>& arguments,
                           Language language);

// `load` for `doc::Reader::load`, and `operator doc::Id` for `doc::Node::operator doc::Id`.
std::string memberNameOf(std::string_view symbol);

} // namespace assay::source
