// Lowers the expressions of one function to operations on slots.
#pragma once

#include "backends/libclang/cursor.h"
#include "engine/api/api_reader.h"

#include <functional>
#include <unordered_map>

namespace assay::libclang {

// `record.member`, as Load::field has it.
std::string fieldKeyOf(CXCursor field);

// Whether a statement does nothing but end the program, as the failing arm of an assertion does.
bool isAbort(CXCursor statement);

class ExpressionLowering {
public:
    // `lowerStatement` is for the statements inside a GNU statement expression.
    ExpressionLowering(Body& body, Definitions& definitions,
                       std::function<void(CXCursor)> lowerStatement);

    Slot slotOf(CXCursor variable);
    void declare(CXCursor variable);
    Slot valueOf(CXCursor expression);

    // `kind` says what follows when the condition holds: RejectsNull means that the function
    // leaves.
    void test(CXCursor condition, flow::TestKind kind);
    void testInLoop(CXCursor condition);
    void matchAgainst(Slot value, CXCursor constant, bool bitwise);

    Slot self();                                      // `this`
    Slot valueAs(CXType wanted, CXCursor expression); // its address, if a reference is wanted
    void initialiseMember(CXCursor field, CXCursor value);
    Slot dispatch(CXCursor method, std::vector<Slot> arguments); // to all its overriders

private:
    // Somewhere that can be assigned: a variable, or a field behind a pointer.
    struct Location {
        Slot variable = unknownSlot;
        Slot pointer = unknownSlot;
        std::string field;
    };

    Slot temporary();
    Slot merged(std::initializer_list<Slot> slots);
    Slot offset(Slot pointer, Slot amount);
    Location locate(CXCursor expression);
    Slot addressOf(const Location& location);
    Slot read(CXCursor expression);
    void write(const Location& location, Slot value, CXCursor source, bool counts = false);
    Slot valueOfReference(CXCursor expression);
    Slot valueOfUnary(CXCursor expression, CXCursor operand);
    Slot valueOfBinary(CXCursor expression, CXCursor left, CXCursor right);
    Slot valueOfCall(CXCursor expression);
    void testComparison(CXCursor comparison, flow::TestKind kind);

    Slot objectOf(CXCursor member);
    Slot invoke(std::string callee, std::vector<Slot> arguments);
    void destroy(CXType type, Slot object);
    void noteInstance(CXCursor callee);
    Slot valueOfCxxCall(CXCursor expression, CXCursor callee);
    Slot valueOfStandardCall(CXCursor callee, const std::vector<Slot>& arguments);
    std::optional<Slot> valueOfOpenCall(CXCursor expression);
    Slot valueOfNew(CXCursor expression);
    void lowerDelete(CXCursor operand);
    void lowerThrow(CXCursor operand);
    void lowerLambda(CXCursor lambda);

    template <class Operation>
    void add(Operation operation)
    {
        m_body.operations.emplace_back(std::move(operation));
    }

    Slot m_self = unknownSlot;
    Body& m_body;
    Definitions& m_definitions;
    std::function<void(CXCursor)> m_lowerStatement;
    std::unordered_map<unsigned, Slot> m_variables; // by the hash of the declaration
};

} // namespace assay::libclang
