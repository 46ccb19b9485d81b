// What stands above the harness's function: its includes, and the parts of resources/runtime that
// it uses.
#pragma once

#include "backends/emitters/source/source_writer.h"

namespace assay::source {

// No variable may take one of these.
inline constexpr std::string_view runtimeNames =
    "cleanup fuzz_copy fuzz_draw fuzz_flags fuzz_hash fuzz_path fuzz_read_le fuzz_sink "
    "fuzz_trace_begin "
    "fuzz_trace_bytes fuzz_trace_end fuzz_trace_field fuzz_trace_object fuzz_trace_string "
    "fuzz_trace_turn fuzz_write_file LLVMFuzzerTestOneInput";

// `used` holds the words that the function reads.
void writeIncludes(const Plan& plan, const Words& used, SourceWriter& out);
void writeRuntime(const Plan& plan, const Words& used, SourceWriter& out);

} // namespace assay::source
