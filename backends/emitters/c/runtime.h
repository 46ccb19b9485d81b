// What stands above the harness's function: its includes, and the parts of resources/runtime that
// it uses.
#pragma once

#include "backends/emitters/source/source_writer.h"

namespace assay::source {

// What readies the runtime for an execution, and what tidies it afterwards.
Block startOfRuntime(const Words& used, const std::string& data, const std::string& size);
Block endOfRuntime(const Words& used);

// `read` holds the words that the harness's functions read.
void writeIncludes(const Plan& plan, const Words& read, SourceWriter& out);
void writeRuntime(const Plan& plan, const Words& read, SourceWriter& out);

} // namespace assay::source
