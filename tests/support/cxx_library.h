// A small C++ library that prints what it does, and a plan that uses most of it.
#pragma once

#include "tests/support/printing_library.h"

namespace assay::test {

PrintingLibrary cxxLibrary();

// Makes a reader, loads the input in an attempt, and walks its nodes.
Plan cxxPlan(PrintingLibrary& library);

} // namespace assay::test
