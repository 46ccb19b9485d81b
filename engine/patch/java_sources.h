// A patch changes sources, so a Java library that was named by its classes is built from its
// sources instead, on both sides.
#pragma once

#include "engine/patch/trees.h"

namespace assay::patch {

// Whether a file, relative to the root and with that text, is a Java source and no test.
bool isJavaLibrarySource(const Path& file, std::string_view text);

// The sources are those in the source roots that the patch changes, but for the user's harness.
// What the class path had stays on it, behind them, for its resources and other classes.
TargetRequest fromJavaSources(TargetRequest target, const Path& harness, const Trees& trees);

} // namespace assay::patch
