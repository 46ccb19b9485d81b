// Which exceptions an attempt names in its catch clause. The compiler refuses two that are related,
// and a checked one that nothing inside throws.
#pragma once

#include "backends/jvm/lowering/routine.h"
#include "model/plan/plan.h"

namespace assay::java {

class JavaCatches {
public:
    explicit JavaCatches(const Plan& plan);

    // Sets `catches` and `isCatchable` of a Try whose body is complete.
    void settle(JavaStatement& attempt, const std::vector<std::string>& listed) const;

private:
    bool isKindOf(const std::string& exception, const std::string& base) const;
    bool isUnchecked(const std::string& exception) const;
    bool surelyThrows(const JavaBlock& block, const std::string& exception) const;

    const Plan& m_plan;
    std::map<std::string, std::string> m_superclasses;
};

} // namespace assay::java
