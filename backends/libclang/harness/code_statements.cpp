#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/repairs.h"

namespace assay::libclang {
namespace {

constexpr int deepestNesting = 250;

} // namespace

parsed::Node CodeReader::statement(CXCursor cursor)
{
    Node made = make(Form::Block, cursor);
    addStatement(cursor, made.parts);
    return made.parts.size() == 1 && made.parts[0].form != Form::Declare ? Node(made.parts[0])
                                                                         : made;
}

parsed::Node CodeReader::block(CXCursor cursor)
{
    Node made = make(Form::Block, cursor);
    for (const CXCursor child : childrenOf(cursor))
        addStatement(child, made.parts);
    return made;
}

// A label stands beside its statement, and not around it.
void CodeReader::addStatement(CXCursor cursor, std::vector<Node>& statements)
{
    const auto add = [&](Node node) { statements.push_back(std::move(node)); };
    const auto jump = [&](Form form, const std::string& keyword, Node operands) {
        see(cursor, keyword);
        add(make(form, cursor, std::move(operands.parts), std::move(operands.text)));
    };
    if (clang_isExpression(cursor.kind) != 0)
        return add(expression(cursor));
    if (m_depth > deepestNesting)
        return add(make(Form::Gap, cursor));
    const Cursors children = childrenOf(cursor);
    ++m_depth;
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
        add(block(cursor));
        break;
    case CXCursor_VarDecl:
        add(declaration(cursor));
        break;
    case CXCursor_DeclStmt:
    case CXCursor_UnexposedStmt: // one with an attribute
        for (const CXCursor child : children)
            addStatement(child, statements);
        break;
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
        add(withCondition(cursor));
        break;
    case CXCursor_DoStmt:
        add(make(
            Form::Loop, cursor,
            {expression(children.back()), statement(children.front()), make(Form::Block, cursor)}));
        statements.back().number = 1;
        break;
    case CXCursor_ForStmt:
        add(forLoop(cursor));
        break;
    case CXCursor_CXXForRangeStmt:
        add(rangeLoop(cursor));
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        add(make(cursor.kind == CXCursor_LabelStmt ? Form::Label : Form::Case, cursor,
                 expressions({children.begin(), children.end() - 1}), nameOf(cursor)));
        addStatement(children.back(), statements);
        break;
    case CXCursor_GotoStmt:
        jump(Form::Goto, "goto", {.text = children.empty() ? "" : nameOf(children.front())});
        break;
    case CXCursor_BreakStmt:
        jump(Form::Break, "break", {});
        break;
    case CXCursor_ContinueStmt:
        jump(Form::Continue, "continue", {});
        break;
    case CXCursor_ReturnStmt:
        jump(Form::Return, "return", {.parts = expressions(children)});
        break;
    case CXCursor_CXXTryStmt:
        add(block(cursor));
        statements.back().form = Form::Try;
        break;
    case CXCursor_CXXCatchStmt:
        add(block(cursor));
        break;
    default:
        if (clang_isDeclaration(cursor.kind) != 0 && cursor.kind != CXCursor_UnexposedDecl)
            cover(cursor);
        else if (cursor.kind != CXCursor_NullStmt && clang_isAttribute(cursor.kind) == 0)
            add(make(Form::Gap, cursor));
    }
    --m_depth;
}

parsed::Node CodeReader::declaration(CXCursor variable)
{
    Node made = make(Form::Declare, variable);
    made.number = variableOf(variable);
    const FilePlace name = placeOf(clang_getCursorLocation(variable));
    m_seen.emplace(name.line, nameOf(variable));
    m_covered.push_back({name.file, startOf(variable).offset, name.offset});
    const CXType type = clang_getCursorType(variable);
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    const bool isAnArray = isArray(clang_getCanonicalType(type));
    const bool hasInitialiser = clang_Cursor_isNull(initialiser) == 0 &&
                                !(isAnArray && initialiser.kind == CXCursor_CallExpr);
    if (isAnArray) {
        m_covered.push_back({name.file, name.offset,
                             (hasInitialiser ? startOf(initialiser) : endOf(variable)).offset});
        if (restsOnStandIn(variable)) {
            parsed::TypeInfo unsized = m_file.types[typeOf(type)];
            unsized.size = 0;
            m_file.variables[made.number].type = static_cast<int>(m_file.types.size());
            m_file.types.push_back(std::move(unsized));
        }
    }
    if (!hasInitialiser)
        return made;
    Node value = expression(initialiser);
    const parsed::TypeInfo info = m_file.types[typeOf(type)];
    const bool isScalar =
        info.shape == parsed::Shape::Number || info.shape == parsed::Shape::Pointer;
    const bool isAggregate = !m_isCxx || info.shape == parsed::Shape::Array ||
                             (wordAt(startOf(initialiser)).text == "{" &&
                              (info.shape == parsed::Shape::Record || wordAt(name, 1).text == "="));
    if (value.form == Form::List && isScalar)
        value = value.parts.empty() ? make(Form::Number, initialiser) : Node(value.parts.front());
    else if (value.form == Form::List && !isAggregate)
        value = construction(initialiser, type, std::move(value.parts));
    made.parts.push_back(std::move(value));
    return made;
}

// What the parentheses declare goes before the statement, or for a loop before each test.
parsed::Node CodeReader::withCondition(CXCursor cursor)
{
    const Cursors children = childrenOf(cursor);
    Node outer = make(Form::Block, cursor);
    std::size_t at = 0;
    for (; at < children.size() && clang_isExpression(children[at].kind) == 0; ++at)
        addStatement(children[at], outer.parts);
    if (at + 2 > children.size())
        return make(Form::Gap, cursor);
    Node made = make(cursor.kind == CXCursor_IfStmt ? Form::If : Form::Switch, cursor,
                     {expression(children[at]), statement(children[at + 1])});
    if (cursor.kind != CXCursor_SwitchStmt)
        made.parts.push_back(at + 2 < children.size() ? statement(children[at + 2])
                                                      : make(Form::Block, cursor));
    if (cursor.kind == CXCursor_WhileStmt) {
        made.form = Form::Loop;
        for (Node& declared : std::exchange(outer.parts, {}))
            made.parts[0] = make(Form::Operator, cursor, {std::move(declared), made.parts[0]}, ",");
    }
    if (at + 3 < children.size())
        outer.parts.push_back(make(Form::Gap, cursor));
    outer.parts.push_back(std::move(made));
    return outer;
}

// libclang leaves out the clauses that are empty, so the semicolons tell which is which.
parsed::Node CodeReader::forLoop(CXCursor cursor)
{
    const Cursors children = childrenOf(cursor);
    std::vector<unsigned> semicolons;
    const FilePlace start = startOf(cursor);
    const unsigned end = startOf(children.back()).offset;
    for (int at = 0; wordAt(start, at).line != 0 && wordAt(start, at).offset < end; ++at) {
        if (wordAt(start, at).text == ";")
            semicolons.push_back(wordAt(start, at).offset);
    }
    const bool isWritten = wordAt(start).text == "for" && semicolons.size() == 2;
    if (children.size() > 4 || (!isWritten && children.size() != 4 && children.size() != 1))
        return make(Form::Gap, cursor);
    Node outer = make(Form::Block, cursor);
    Node loop =
        make(Form::Loop, cursor, {make(Form::Number, cursor), {}, make(Form::Block, cursor)});
    loop.parts[0].number = 1;
    for (std::size_t at = 0; at + 1 < children.size(); ++at) {
        const auto isBefore = [&](unsigned offset) {
            return offset < startOf(children[at]).offset;
        };
        const std::size_t clause = isWritten ? std::ranges::count_if(semicolons, isBefore) : at;
        if (clause == 0)
            addStatement(children[at], outer.parts);
        else
            loop.parts[clause == 1 ? 0 : 2] = expression(children[at]);
    }
    loop.parts[1] = statement(children.back());
    outer.parts.push_back(std::move(loop));
    return outer;
}

parsed::Node CodeReader::rangeLoop(CXCursor cursor)
{
    const Cursors children = childrenOf(cursor);
    if (children.size() != 3 || children[0].kind != CXCursor_VarDecl)
        return make(Form::Gap, cursor);
    Node item = make(Form::Declare, children[0],
                     {make(Form::Opaque, children[1], {expression(children[1])}, eachName)});
    item.number = variableOf(children[0]);
    m_covered.push_back(
        {startOf(cursor).file, startOf(children[0]).offset, startOf(children[1]).offset});
    return make(Form::Block, cursor,
                {std::move(item), make(Form::Loop, cursor,
                                       {make(Form::Opaque, cursor), statement(children[2]),
                                        make(Form::Block, cursor)})});
}

} // namespace assay::libclang
