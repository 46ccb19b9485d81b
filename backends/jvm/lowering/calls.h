// A call step as Java, without its guards.
#pragma once

#include "backends/jvm/lowering/values.h"

namespace assay::java {

// Refuses a call of nothing, or of something that is not well-formed.
const Function& calleeOf(const Plan& plan, const Step& step);

// The class that has the function, by its source name.
std::string ownerOf(const Function& function);

// The resources that no longer count as created after it.
std::vector<std::string> endedBy(const Call& call);

// Whether it is the close() of an AutoCloseable, which it ends, and has no guard but that.
bool closesResource(const Plan& plan, const Call& call);

// Whether the compiler sees the very method that the plan names, and so its throws clause. A
// subclass may override it with one that throws less.
bool isCalledAsDeclared(const Plan& plan, const Call& call);

JavaBlock lowerCall(const Plan& plan, JavaVariables& variables, const LoopCounters& counters,
                    const Step& step);

} // namespace assay::java
