// Writes a plan's values as C expressions.
#pragma once

#include "backends/emitters/c/variables.h"

namespace assay::source {

// A harness does without <stdbool.h>, which clashes with libraries that define their own.
std::string constantText(const std::string& name);

// Zero, or a null pointer.
Operand nothing(const std::optional<Type>& wanted, Language language);

// The counter of each loop around a step, by the loop's id and the outermost first.
using Turns = std::vector<std::pair<std::string, std::string>>;

// Each function may add to `before` the statements that must run first.
class Expressions {
public:
    Expressions(const Plan& plan, Variables& variables, const Turns& turns, Block& before)
        : m_plan(plan), m_variables(variables), m_turns(turns), m_before(before)
    {
    }

    // As spellCall takes it. `parameter` is null for a variadic argument.
    Operand argument(const std::string& step, const Argument& given, const Parameter* parameter);
    std::string assignment(const Assign& assign);
    std::string comparison(const std::string& step, const condition::Compare& compare);

    // For a variable or a helper that takes this type.
    std::string valueAs(const std::string& step, const Value& value, const Type& type);
    Operand valueOf(const std::string& step, const Value& value) { return evaluate(value, {step}); }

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
    Operand field(const value::Field& field, const std::optional<Type>& wanted = {});
    Operand endOf(const std::string& slice) const;
    Operand turnOf(const std::string& loop) const;
    std::vector<std::string> tableItems(const std::vector<std::string>& constants,
                                        const Type& type) const;
    Operand scratchAddress(const Scratch& scratch);

    const Plan& m_plan;
    Variables& m_variables;
    const Turns& m_turns;
    Block& m_before;
};

} // namespace assay::source
