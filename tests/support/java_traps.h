// A Java library with one method for each way that a run can go wrong.
#pragma once

#include "engine/certify/rig.h"
#include "tests/support/java_plans.h"
#include "tests/support/planted_jar.h"
#include "tests/support/trap_library.h"

namespace assay::test {

inline const Value javaInput = value::Input{"input"};

const Path& javaTrapsJar();

// A call of one of its methods, as its bytecode declares it. The step's id is the method's name.
CallBuilder javaTrap(const std::string& method, const std::vector<Value>& values = {javaInput});
Plan javaTrapPlan(Sequence body);

// Past the static gates, with a few valid inputs, in a project that all tests share.
Certified runJavaTrap(const Plan& plan, CertifyOptions options, const Backends& backends);

} // namespace assay::test
