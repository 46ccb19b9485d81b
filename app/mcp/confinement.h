// Holds all that a client can put into a target or a plan to the root and to an allow-list. Each
// call gives its argument back with absolute paths, or throws Refusal.
#pragma once

#include "app/mcp/root.h"
#include "model/plan/plan.h"

namespace assay::mcp {

// Beside -D, -U, -I, -W, -O, -g and -std.
inline constexpr auto plainFlagsAllowed =
    words("-fPIC", "-fpic", "-fwrapv", "-fcommon", "-fno-common", "-fno-builtin", "-fexceptions",
          "-fno-exceptions", "-fno-rtti", "-fno-strict-aliasing", "-fno-omit-frame-pointer",
          "-fsigned-char", "-funsigned-char", "-pthread", "-pedantic", "-m32", "-m64", "-w");

std::string confinedFlag(const std::string& flag, const Root& root);
Target confined(Target target, const Root& root);
Plan confined(Plan plan, const Root& root);

} // namespace assay::mcp
