// The locals that a plan's slices, scratch, resources and results become, each at its first use.
// A reference to nothing is refused, at the place that is given.
#pragma once

#include "backends/jvm/lowering/routine.h"
#include "model/plan/plan.h"

namespace assay::java {

class JavaVariables {
public:
    explicit JavaVariables(const Plan& plan);

    JavaTerm add(JavaLocal local);
    JavaTerm read(int local) const;

    JavaTerm bytes(const std::string& slice, const Place& place);
    JavaTerm number(const std::string& slice, const Place& place); // a long
    JavaTerm pieceStart(const Slice& piece);
    JavaTerm resource(const std::string& id, const Place& place);
    JavaTerm result(const std::string& step, const Place& place);

    // It is of the type `wanted`, unless the plan or an earlier use has given it one.
    JavaTerm scratch(const std::string& id, const std::string& wanted, const Place& place);

    bool isResultRead(const std::string& step) const { return m_readResults.contains(step); }
    std::vector<JavaLocal> locals() && { return std::move(m_locals); }

private:
    template <class Make>
    JavaTerm localFor(const Place& place, Make make);
    const Slice& sliceNamed(const std::string& id, const Place& place) const;
    JavaTerm cut(const Slice& slice) const;
    JavaTerm drawn(const Slice& slice) const;
    std::optional<JavaTerm> made(const Scratch& scratch, const std::string& type);

    const Plan& m_plan;
    std::vector<JavaLocal> m_locals;
    std::map<Place, int> m_known;
    std::set<std::string> m_readResults;
};

// Java's arrays hold no more than this, whatever a plan allows.
JavaTerm sizeTerm(std::uint64_t size);
JavaTerm saltTerm(std::uint32_t salt);

// Refuses a type that is not well-formed.
std::string checkedErasure(const Type& type, const Place& place);

} // namespace assay::java
