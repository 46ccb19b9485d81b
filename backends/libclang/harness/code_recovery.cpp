// Where clang cannot make sense of an expression it keeps the operands, and libclang does not say
// what joined them. The tokens between them do.
#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/stand_ins.h"

namespace assay::libclang {
namespace {

bool hasUnknownType(CXCursor cursor)
{
    return canonicalTypeOf(cursor).kind == CXType_Dependent;
}

} // namespace

const Word& CodeReader::wordAt(FilePlace place, int further) const
{
    static const Word none;
    const Words* words = m_unit.wordsOf(place.file);
    return words ? (*words)[words->from(place.offset) + further] : none;
}

parsed::Node CodeReader::unexposed(CXCursor cursor)
{
    Cursors children = childrenOf(cursor);
    std::erase_if(children, [](CXCursor child) { return clang_isExpression(child.kind) == 0; });
    const FilePlace start = startOf(cursor);
    const Word& first = wordAt(start);
    const bool isFromMacro = isMacroUse(start) && wordAt(start).offset == start.offset;
    if (children.empty()) {
        const bool isOneWord = wordAt(start, 1).offset >= endOf(cursor).offset;
        if (first.isName() && isOneWord && !isFromMacro)
            return byName(cursor, first.text);
        if (first.isAmong({"(", "{"}) && wordAt(start, 1).isAmong({")", "}"}))
            return make(Form::List, cursor);
        return make(hasUnknownType(cursor) || canonicalTypeOf(cursor).kind == CXType_Bool
                        ? Form::Gap
                        : Form::Opaque,
                    cursor);
    }
    const bool startsWithOperand = startOf(children[0]).offset == start.offset;
    if (children.size() == 1 && startsWithOperand &&
        endOf(children[0]).offset == endOf(cursor).offset) {
        // All that a macro's body makes has the extent of the macro.
        const CXCursor operand = bare(children[0]);
        const bool mayHideOperator = isFromMacro && hasUnknownType(cursor) &&
                                     !hasUnknownType(children[0]) &&
                                     (operand.kind == CXCursor_MemberRefExpr ||
                                      clang_getCursorReferenced(operand).kind == CXCursor_VarDecl ||
                                      clang_getCursorReferenced(operand).kind == CXCursor_ParmDecl);
        return mayHideOperator ? make(Form::Gap, cursor) : expression(children[0]);
    }
    if (children[0].kind == CXCursor_DeclRefExpr &&
        clang_getCursorReferenced(children[0]).kind == CXCursor_OverloadedDeclRef &&
        (startsWithOperand || isFromMacro))
        return callOf(cursor, children[0], expressions(children, 1));
    // A builtin such as va_arg or offsetof, or `a ?: b`.
    if (!hasUnknownType(cursor) && (isFromMacro || first.text.starts_with("__")))
        return make(Form::Opaque, cursor, expressions(children));
    return startsWithOperand ? afterOperand(cursor, children) : beforeOperand(cursor, children);
}

parsed::Node CodeReader::afterOperand(CXCursor cursor, const Cursors& children)
{
    const Word& sign = wordAt(endOf(children[0]));
    if (sign.offset >= endOf(cursor).offset || sign.kind != CXToken_Punctuation)
        return make(Form::Gap, cursor);
    if (sign.text == "(")
        return callOf(cursor, children[0], expressions(children, 1));
    if (sign.isAmong({".", "->"}) && children.size() == 1)
        return member(cursor, children);
    if (sign.isAmong({"++", "--"}))
        return unary(cursor, sign.text, expression(children[0]), true);
    if (sign.text == "[" && children.size() == 2)
        return make(Form::Element, cursor, expressions(children));
    if (sign.text == "?")
        return make(children.size() == 3 ? Form::Choose : Form::Gap, cursor, expressions(children));
    return binary(cursor, sign.text, expressions(children));
}

parsed::Node CodeReader::beforeOperand(CXCursor cursor, const Cursors& children)
{
    const FilePlace start = startOf(cursor);
    const Word& first = wordAt(start);
    const bool isAlone = children.size() == 1;
    if (first.isAmong({".", "["}) || wordAt(start, 1).text == ":")
        return make(Form::Designated, cursor, {expression(children.back())},
                    first.isName() ? first.text : wordAt(start, 1).text);
    if (isAlone && first.isAmong({"*", "&", "!", "-", "+", "~", "++", "--"}))
        return unary(cursor, first.text, expression(children[0]), false);
    if (first.isAmong({"sizeof", "alignof"})) {
        cover(cursor);
        return make(Form::Opaque, cursor);
    }
    const bool isCast = first.text.ends_with("_cast") ||
                        (first.text == "(" && wordAt(startOf(children[0]), -1).text == ")");
    if (isAlone && isCast)
        return cast(cursor, children);
    if (first.text == "delete" && isAlone) {
        see(cursor, first.text);
        return make(Form::Delete, cursor, expressions(children));
    }
    if (first.isAmong({"(", "{"}) || m_inScope.contains(first.text))
        return make(Form::List, cursor, expressions(children));
    if (first.isName() && !isMacroUse(start))
        return construction(cursor, clang_getCursorType(cursor), expressions(children));
    return make(Form::Gap, cursor);
}

// A variable whose `auto` could not be deduced is referred to by nothing but its name.
parsed::Node CodeReader::byName(CXCursor cursor, const std::string& name)
{
    see(cursor, name);
    const auto found = m_inScope.find(name);
    if (found == m_inScope.end())
        return make(Form::Constant, cursor, {}, unflattened(name));
    Node made = make(Form::Variable, cursor, {}, name);
    made.number = found->second;
    made.type = m_file.variables[found->second].type;
    return made;
}

} // namespace assay::libclang
