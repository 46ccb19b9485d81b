// Dictionary entries from compiled code, where there is no source to read.
#pragma once

#include "engine/backends.h"
#include "model/target/target.h"

#include <stop_token>

namespace assay {

struct CodeMap;

// The strings, arrays of bytes and magic numbers of these methods and of all that they lead to,
// the nearest first. With no roots, those of every method.
std::vector<std::string> constantsInBytecode(const CodeMap& code, std::vector<int> roots = {});

// Of a library on the JVM or a binary one; none for any other.
std::vector<std::string> constantsInCompiledCode(const Target& target, const Backends& backends,
                                                 const std::stop_token& stop);

} // namespace assay
