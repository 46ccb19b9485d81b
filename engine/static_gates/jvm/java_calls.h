// What a call into Java code throws, opens and enters, as several gates need to know it.
#pragma once

#include "engine/static_gates/plan_index.h"

namespace assay {

// All that it is known to throw, refusals or not, each with such superclasses as are known.
std::vector<claim::Throws> javaExceptionsOf(const Function& function);

// Either may be named as in source or as in bytecode.
bool isCaughtBy(const claim::Throws& thrown, const std::string& caught);
bool isSameJavaClass(const std::string& left, const std::string& right);

// A member of the library, or one of the JDK's on an object that the library made.
bool entersJavaLibrary(const PlanIndex& index, const CallSite& site);

// Whether it is given a temporary file, so that what it makes may hold a descriptor.
bool isGivenFile(const PlanIndex& index, const CallSite& site);

// Whether the caller has to close what it makes, if that can be closed. The JDK's own streams hold
// nothing unless they are of a file.
bool opensSomething(const PlanIndex& index, const CallSite& site);

} // namespace assay
