// A patch changes sources, so a Java library that was named by its classes is built from its
// sources instead, on both sides.
#pragma once

#include "engine/patch/trees.h"

namespace assay::patch {

// A Java source that is neither a test nor a harness.
bool isJavaLibrarySource(const Path& file);

// Where the target names no sources, they are those in the source roots that the patch changes. Its
// classes then stay on the class path, behind them, for its resources and for other modules.
TargetRequest fromJavaSources(TargetRequest target, const Trees& trees);

} // namespace assay::patch
