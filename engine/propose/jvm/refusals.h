// The exceptions that a Java plan catches: those with which a library turns its input down, and
// never a class that would swallow a defect.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// What these calls declare, document or throw on purpose. None is a subclass of another.
std::vector<std::string> refusalsOf(const std::vector<const Function*>& functions);

// And the JDK's unchecked classes that refuse by convention, which any of its methods may throw
// from under the library. One that escaped would end a campaign, and be no finding.
std::vector<std::string> allRefusalsOf(const std::vector<const Function*>& functions);

} // namespace assay
