// Turns a class path into a target. Its `sources` are the library (jars, class folders or .java
// files), `linkLibs` the rest of the class path, `publicHeaders` the classes and packages that the
// user chose, and `includeDirs` the source roots and source jars.
#pragma once

#include "model/api/function.h"
#include "model/target/target.h"

namespace assay {

// By its language, its class path, or a jar or a .java file among its headers and sources.
bool isJvm(const TargetRequest& request);

// Throws Error(BadInput) for an entry that is not there, or if nothing names the library.
Target resolveJvmTarget(const TargetRequest& typed);

// False for what the API has only to make arguments and use results: members of the JDK, and of
// classes that were not chosen. No plan starts from those, and reach does not count them.
bool isUnderTest(const Function& function, const Target& target);

} // namespace assay
