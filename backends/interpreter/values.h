// Lowers the values of a plan, with the conversions that C would make.
#pragma once

#include "backends/interpreter/variables.h"

namespace assay::interpreter {

// A record's value is its address.
struct Operand {
    Word node = 0;
    Shape shape{};
    const Type* type = nullptr; // where it may be a class that has bases
    std::optional<std::int64_t> literal;
};

// What a value goes to.
struct Use {
    const Type* type = nullptr; // null for a field, a comparison or a variable argument
    bool isWritable = false;
};

class Values {
public:
    Values(const Plan& plan, const ThunkProgram& program, Variables& variables, CodeWriter& code);

    Operand lower(const Value& value, const Use& use = {});
    Operand constant(const std::string& expression);
    Operand literal(std::int64_t number);
    Operand addressOf(const Variable& variable);
    Operand contentOf(const Variable& variable);
    Operand objectOf(const std::string& resource); // its address, or the pointer that is held

    Word converted(const Operand& operand, const Shape& wanted, const Type* type = nullptr);

    // Each stub that was used, with the number of its trampoline.
    const std::vector<std::pair<const Stub*, Word>>& stubs() const { return m_stubs; }

private:
    Word add(const code_value& value) { return m_code.add(value); }
    Operand number(const Number& number);
    Operand slice(const std::string& id, Word kind, const Use& use);
    Operand selector(const std::string& sliceId);
    Operand pick(Word kind, const std::string& sliceId, const std::vector<std::string>& constants);
    Operand bounded(const value::Bounded& range);
    Operand resource(const std::string& id, const Use& use);
    Operand field(const value::Field& field, const Use& use);
    Operand scratch(const std::string& id, bool byAddress, const Use& use);
    Operand callback(const std::string& id);
    Word trampolineOf(const Stub& stub);

    const Plan& m_plan;
    const ThunkProgram& m_program;
    Variables& m_variables;
    CodeWriter& m_code;
    std::vector<std::pair<const Stub*, Word>> m_stubs;
    std::unordered_map<std::string, int> m_trampolinesTaken; // by type
};

} // namespace assay::interpreter
