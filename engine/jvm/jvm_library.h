// What readLibrary does for a library on the JVM.
#pragma once

#include "engine/api/library.h"

namespace assay {

// Notes the classes that are missing. Throws Error(BadInput) as ClassReader does; for a chosen
// class that is not there; and if what is missing leaves nothing that takes an input.
Library readJvmLibrary(Target target, const Backends& backends, const Job& job);

} // namespace assay
