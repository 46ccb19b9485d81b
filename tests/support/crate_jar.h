// A Java library with the shapes that the producers know: the package org.example.crates.
#pragma once

#include "model/file/files.h"

namespace assay::test {

// Built on first use, once for a test program. It has no defect, but Manifest.firstLine() needs a
// state that nothing declares.
const Path& crateJar();

} // namespace assay::test
