// What in a stranger's certificate could act outside the sandbox, or hold the machine, if its gates
// were repeated. The compiler and the linker are not sandboxed, so only known flags reach them.
#pragma once

#include "model/certificate/certificate.h"
#include "model/plan/plan.h"

#include <set>

namespace assay {

// `checkedFiles` are those whose digests the certificate names.
std::vector<Message> hazardsOf(const Plan& plan, const Recipe& recipe,
                               const std::set<std::string>& checkedFiles);

} // namespace assay
