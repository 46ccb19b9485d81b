#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/stand_ins.h"
#include "backends/libclang/names.h"
#include "backends/libclang/usage/literals.h"

namespace assay::libclang {
namespace {

constexpr int deepestExpression = 500;

std::vector<CXCursor> operandsOf(CXCursor cursor)
{
    std::vector<CXCursor> children = childrenOf(cursor);
    std::erase_if(children, [](CXCursor child) { return clang_isExpression(child.kind) == 0; });
    return children;
}

} // namespace

parsed::Node CodeReader::expression(CXCursor cursor)
{
    if (m_depth > deepestExpression)
        return make(Form::Gap, cursor);
    ++m_depth;
    Node made = plainExpression(cursor);
    --m_depth;
    return made;
}

std::vector<parsed::Node> CodeReader::expressions(const Cursors& cursors, std::size_t from)
{
    std::vector<Node> nodes;
    for (std::size_t at = from; at < cursors.size(); ++at) {
        const bool isDefaultArgument = startOf(cursors[at]).file == nullptr;
        if (clang_isExpression(cursors[at].kind) != 0 && !isDefaultArgument)
            nodes.push_back(expression(cursors[at]));
    }
    return nodes;
}

parsed::Node CodeReader::plainExpression(CXCursor cursor)
{
    const Cursors children = operandsOf(cursor);
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
        return number(cursor, cursor);
    case CXCursor_UnaryExpr: // sizeof
        cover(cursor);
        return restsOnStandIn(cursor) ? make(Form::Opaque, cursor) : number(cursor, cursor);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return make(Form::Number, cursor, {}, "NULL");
    case CXCursor_FloatingLiteral:
        return make(Form::Constant, cursor, {}, digitsOfReal(cursor).value_or("0.0"));
    case CXCursor_StringLiteral:
        return make(Form::Text, cursor, {}, bytesOfLiteral(cursor).value_or(""));
    case CXCursor_DeclRefExpr:
        return reference(cursor);
    case CXCursor_MemberRefExpr:
        return member(cursor, children);
    case CXCursor_CXXThisExpr:
        return make(Form::This, cursor);
    case CXCursor_ArraySubscriptExpr:
        return make(Form::Element, cursor, expressions(children));
    case CXCursor_UnaryOperator: {
        const CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
        return unary(cursor, owned(clang_getUnaryOperatorKindSpelling(kind)),
                     expression(children[0]),
                     kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec);
    }
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return binary(
            cursor,
            owned(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor))),
            expressions(children));
    case CXCursor_ConditionalOperator:
        return make(children.size() == 3 ? Form::Choose : Form::Gap, cursor, expressions(children));
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXDynamicCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return cast(cursor, children);
    case CXCursor_InitListExpr:
        return make(Form::List, cursor, expressions(children));
    case CXCursor_CallExpr:
        return call(cursor);
    case CXCursor_CXXNewExpr:
        return allocation(cursor);
    case CXCursor_CXXDeleteExpr:
        see(cursor, "delete");
        return make(Form::Delete, cursor, expressions(children),
                    wordAt(startOf(cursor), 1).text == "[" ? "[]" : "");
    case CXCursor_CXXThrowExpr:
        return make(Form::Throw, cursor, expressions(children));
    case CXCursor_LambdaExpr: {
        Node lambda = make(Form::Function, cursor, {}, "lambda");
        lambda.number = routineOf(cursor);
        cover(cursor);
        return lambda;
    }
    case CXCursor_StmtExpr: {
        Node valued = block(childrenOf(cursor).front());
        valued.number = 1;
        return valued;
    }
    case CXCursor_UnexposedExpr:
        return unexposed(cursor);
    default:
        return make(Form::Gap, cursor);
    }
}

parsed::Node CodeReader::number(CXCursor cursor, CXCursor valued)
{
    const auto value = valued.kind == CXCursor_EnumConstantDecl
                           ? std::optional<std::int64_t>(clang_getEnumConstantDeclValue(valued))
                           : integerValueOf(valued);
    Node made = make(value ? Form::Number : Form::Opaque, cursor);
    made.number = value.value_or(0);
    return made;
}

parsed::Node CodeReader::reference(CXCursor cursor)
{
    const CXCursor target = clang_getCursorReferenced(cursor);
    const std::string name = nameOf(target);
    m_seen.emplace(placeOf(clang_getCursorLocation(cursor)).line, name);
    if (target.kind == CXCursor_EnumConstantDecl || constantValueOf(target)) {
        Node made = restsOnStandIn(target) ? make(Form::Constant, cursor) : number(cursor, target);
        made.text = unflattened(name);
        return made;
    }
    if (target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl) {
        Node made = make(Form::Variable, cursor, {}, unflattened(name));
        made.number = variableOf(target);
        made.type = m_file.variables[made.number].type;
        return made;
    }
    if (isFunction(target)) {
        Node made = make(Form::Function, cursor);
        aim(made, target);
        return made;
    }
    if (target.kind == CXCursor_UnexposedDecl) // a structured binding
        return make(Form::Gap, cursor);
    return make(Form::Constant, cursor, {}, unflattened(name));
}

parsed::Node CodeReader::member(CXCursor cursor, const Cursors& children)
{
    const bool isImplicit = children.empty();
    const FilePlace gap = isImplicit ? startOf(cursor) : endOf(children[0]);
    Node object = isImplicit ? make(Form::This, cursor) : expression(children[0]);
    const Word& sign = wordAt(gap);
    std::string name = cursor.kind == CXCursor_MemberRefExpr ? nameOf(cursor) : "";
    if (name.empty() && (isImplicit || sign.isAmong({".", "->"})))
        name = wordAt(gap, isImplicit ? 0 : wordAt(gap, 1).text == "template" ? 2 : 1).text;
    else if (name.empty() && clang_Cursor_isNull(clang_getCursorReferenced(cursor)) != 0)
        return make(Form::Gap, cursor);
    m_seen.emplace(wordAt(gap, isImplicit ? 0 : 1).line, name);
    const parsed::Shape shape = m_file.types[object.type].shape;
    const bool isArrow = isImplicit || sign.text == "->" || shape == parsed::Shape::Pointer ||
                         shape == parsed::Shape::Array;
    if (isArrow) {
        object = make(Form::Element, cursor, {std::move(object)}, "->");
        object.type = 0;
    }
    return make(Form::Member, cursor, {std::move(object)}, name);
}

parsed::Node CodeReader::unary(CXCursor cursor, const std::string& sign, Node operand,
                               bool isPostfix)
{
    if (sign == "++" || sign == "--") {
        Node made = make(Form::Assign, cursor,
                         {std::move(operand), {.form = Form::Number, .number = 1}}, sign.substr(1));
        made.number = isPostfix ? 1 : 0;
        return made;
    }
    if (sign == "+" || sign == "__extension__" || (sign != "!" && operand.form == Form::Function))
        return operand;
    if (sign == "*" || sign == "&")
        return make(sign == "*" ? Form::Element : Form::Address, cursor, {std::move(operand)});
    return make(Form::Operator, cursor, {std::move(operand)}, sign);
}

parsed::Node CodeReader::binary(CXCursor cursor, const std::string& sign, std::vector<Node> sides)
{
    if (sides.size() != 2)
        return make(Form::Gap, cursor);
    const bool assigns =
        sign.ends_with('=') && sign != "==" && sign != "!=" && sign != "<=" && sign != ">=";
    return make(assigns ? Form::Assign : Form::Operator, cursor, std::move(sides),
                assigns ? sign.substr(0, sign.size() - 1) : sign);
}

parsed::Node CodeReader::cast(CXCursor cursor, const Cursors& children)
{
    if (children.empty())
        return make(Form::Gap, cursor);
    Node inner = expression(children.back());
    if (cursor.kind == CXCursor_ParenExpr)
        return inner;
    m_covered.push_back(
        {startOf(cursor).file, startOf(cursor).offset, startOf(children.back()).offset});
    const int type = typeOf(clang_getCursorType(cursor));
    const parsed::TypeInfo info = m_file.types[type];
    if (info.shape == parsed::Shape::Number && info.size < 4 && inner.form != Form::Number)
        return make(Form::Narrow, cursor, {std::move(inner)});
    if (info.shape == parsed::Shape::Pointer && inner.form == Form::Number && inner.number == 0)
        return make(Form::Number, cursor, {}, "NULL");
    // An array or a class stays one under a cast, and a call's result is then known better.
    const parsed::Shape shape = m_file.types[inner.type].shape;
    if (info.shape == parsed::Shape::Pointer && inner.form != Form::Call &&
        shape != parsed::Shape::Void)
        return make(Form::Operator, cursor, {std::move(inner)}, "cast");
    if (inner.form == Form::Call && inner.callForm != CallForm::Constructor &&
        info.shape != parsed::Shape::Void)
        inner.type = type;
    return inner;
}

} // namespace assay::libclang
