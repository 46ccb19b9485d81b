// Writes a plan's values as C expressions.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// Each function may add to `before` the statements that must run first.
class Expressions {
public:
    Expressions(const Plan& plan, Variables& variables, Block& before)
        : m_plan(plan), m_variables(variables), m_before(before)
    {
    }

    // `parameter` is null for a variadic argument.
    std::string argument(const std::string& step, const Argument& given,
                         const Parameter* parameter);
    std::string assignment(const Assign& assign);
    std::string comparison(const std::string& step, const condition::Compare& compare);

private:
    struct Use {
        std::string name; // for a variable, if the value needs one
        std::optional<Type> type;
        bool isWritable = false;
    };

    Operand evaluate(const Value& value, const Use& use);
    Operand textFor(const std::string& text, const Use& use);
    Operand oneOf(const value::OneOf& choice, const Use& use);
    Operand flags(const value::Flags& set);
    Operand bounded(const value::Bounded& range) const;
    Operand resource(const Resource& resource, const Use& use);
    Operand field(const value::Field& field) const;
    Operand scratchAddress(const Scratch& scratch);

    const Plan& m_plan;
    Variables& m_variables;
    Block& m_before;
};

} // namespace assay::source
