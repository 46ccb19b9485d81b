// Puts the parts of a harness together into one source file.
#pragma once

#include "backends/emitters/c/calls.h"
#include "backends/emitters/source/source_writer.h"

namespace assay::source {

// Throws EmitRefused.
SourceWriter writeHarness(const Plan& plan, Rendering rendering);

} // namespace assay::source
