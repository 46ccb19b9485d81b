// Turns the syntax tree of a harness into parsed::File, from its entry points outward.
#pragma once

#include "backends/libclang/harness/harness_unit.h"
#include "backends/libclang/types.h"

#include <unordered_map>

namespace assay::libclang {

class CodeReader {
public:
    CodeReader(const HarnessUnit& unit, bool isCxx);
    parsed::File read() &&;

private:
    using Node = parsed::Node;
    using Form = parsed::Form;
    using Cursors = std::vector<CXCursor>;

    struct SameCursor {
        std::size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
        bool operator()(CXCursor one, CXCursor other) const
        {
            return clang_equalCursors(one, other) != 0;
        }
    };
    template <class Item>
    using ByCursor = std::unordered_map<CXCursor, Item, SameCursor, SameCursor>;

    struct Span {
        CXFile file = nullptr;
        unsigned from = 0;
        unsigned to = 0;
    };

    // code_reader.cpp
    Node make(Form form, CXCursor at, std::vector<Node> parts = {}, std::string text = {});
    int fileOf(CXFile file);
    int routineOf(CXCursor function); // -1 unless the harness defines it
    void readRoutine(int index, CXCursor definition);
    std::vector<Node> memberInitialisers(CXCursor constructor);
    int variableOf(CXCursor declaration);
    std::string declare(CXCursor function); // its key in the API
    void declareDestructors(const Cursors& declarations);

    // code_types.cpp
    int typeOf(CXType type);
    parsed::TypeInfo describe(CXType type);
    bool restsOnStandIn(CXCursor cursor);

    // code_statements.cpp
    Node statement(CXCursor cursor);
    Node block(CXCursor cursor);
    void addStatement(CXCursor cursor, std::vector<Node>& statements);
    Node declaration(CXCursor variable);
    Node withCondition(CXCursor cursor);
    Node forLoop(CXCursor cursor);
    Node rangeLoop(CXCursor cursor);

    // code_expressions.cpp
    Node expression(CXCursor cursor);
    Node plainExpression(CXCursor cursor);
    std::vector<Node> expressions(const Cursors& cursors, std::size_t from = 0);
    Node reference(CXCursor cursor);
    Node member(CXCursor cursor, const Cursors& children);
    Node unary(CXCursor cursor, const std::string& sign, Node operand, bool isPostfix);
    Node binary(CXCursor cursor, const std::string& sign, std::vector<Node> sides);
    Node cast(CXCursor cursor, const Cursors& children);
    Node number(CXCursor cursor, CXCursor valued);

    // code_calls.cpp
    Node call(CXCursor cursor);
    Node callOf(CXCursor cursor, CXCursor callee, std::vector<Node> arguments);
    Node operatorCall(CXCursor cursor, CXCursor function, std::vector<Node> operands);
    Node construction(CXCursor cursor, CXType type, std::vector<Node> arguments);
    Node allocation(CXCursor cursor);
    void aim(Node& call, CXCursor function);

    // code_recovery.cpp
    Node unexposed(CXCursor cursor);
    Node afterOperand(CXCursor cursor, const Cursors& children);
    Node beforeOperand(CXCursor cursor, const Cursors& children);
    Node byName(CXCursor cursor, const std::string& name);
    const Word& wordAt(FilePlace place, int further = 0) const;

    // code_check.cpp
    void cover(CXCursor cursor);
    bool isCovered(FilePlace place) const;
    bool isMacroUse(FilePlace place) const;
    void see(CXCursor cursor, const std::string& name);
    std::vector<Node> gapsIn(CXCursor body);

    const HarnessUnit& m_unit;
    bool m_isCxx;
    parsed::File m_file;
    TypeReader m_typeReader;
    ByCursor<int> m_routines;
    ByCursor<int> m_variables;
    ByCursor<bool> m_restsOnStandIn;
    Cursors m_definitions; // of the routines
    std::map<std::string, int> m_types;
    std::map<std::string, int> m_inScope; // the latest variable of each name in this routine
    std::set<std::pair<CXFile, unsigned>> m_macroUses;
    std::vector<Span> m_covered;                  // what holds no code, or is a macro's to use
    std::set<std::pair<int, std::string>> m_seen; // by line, the names that the tree holds
    int m_depth = 0;
};

} // namespace assay::libclang
