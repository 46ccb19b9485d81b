// A plan's values and comparisons as Java terms. What Java cannot express is refused.
#pragma once

#include "backends/jvm/lowering/variables.h"

namespace assay::java {

// The counter of each loop around a step, by the loop's id.
using LoopCounters = std::map<std::string, int>;

class JavaValues {
public:
    JavaValues(const Plan& plan, JavaVariables& variables, const LoopCounters& counters,
               Place place)
        : m_plan(plan), m_variables(variables), m_counters(counters), m_place(std::move(place))
    {
    }

    // As exactly this type.
    JavaTerm as(const Value& value, const std::string& type) const;

    // Likewise. A length counts characters if the call takes its slice as text.
    JavaTerm argument(const Call& call, const Parameter& parameter) const;

    JavaTerm own(const Value& value) const; // of whatever type suits it
    JavaTerm comparison(const condition::Compare& compare) const;

    // What a resource of this type holds once it is given the term: null if that is no instance.
    JavaTerm heldAs(const Type& wanted, const Type& given, JavaTerm term) const;

private:
    JavaTerm converted(const std::string& type, const JavaTerm& term) const;
    JavaTerm fitting(std::optional<JavaTerm> term, const std::string& given,
                     const std::string& wanted) const;
    JavaTerm constant(const std::string& spelling, const std::string& type) const;
    JavaTerm input(const std::string& slice, const std::string& type) const;
    JavaTerm oneOf(const value::OneOf& choice, const std::string& type) const;
    JavaTerm flags(const value::Flags& set) const;
    JavaTerm bounded(const value::Bounded& range) const;
    bool isWholeArray(const Value& value, const std::string& type) const;

    const Plan& m_plan;
    JavaVariables& m_variables;
    const LoopCounters& m_counters;
    Place m_place;
};

} // namespace assay::java
