#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/repairs.h"
#include "backends/libclang/harness/stand_ins.h"
#include "backends/libclang/names.h"
#include "backends/libclang/usage/literals.h"

namespace assay::libclang {
namespace {

using parsed::Callee;
using parsed::Shape;

std::vector<CXCursor> argumentsOf(CXCursor call)
{
    std::vector<CXCursor> arguments;
    for (int at = 0; at < clang_Cursor_getNumArguments(call); ++at)
        arguments.push_back(clang_Cursor_getArgument(call, static_cast<unsigned>(at)));
    return arguments;
}

// Where an argument's type is unknown clang chooses no overload, so their number has to.
CXCursor byArity(const std::vector<CXCursor>& candidates, std::size_t arguments)
{
    const auto fits = [&](CXCursor each) { return parametersOf(each).size() == arguments; };
    const auto found = std::ranges::find_if(candidates, fits);
    if (found != candidates.end())
        return *found;
    return candidates.empty() ? clang_getNullCursor() : candidates.front();
}

std::vector<CXCursor> overloadsOf(CXCursor reference)
{
    const CXCursor target = clang_getCursorReferenced(reference);
    if (isFunction(target))
        return {target};
    std::vector<CXCursor> overloads;
    for (unsigned at = 0; at < clang_getNumOverloadedDecls(target); ++at) {
        if (isFunction(clang_getOverloadedDecl(target, at)))
            overloads.push_back(clang_getOverloadedDecl(target, at));
    }
    return overloads;
}

CXCursor withoutConversions(CXCursor cursor)
{
    const std::vector<CXCursor> children = childrenOf(cursor);
    const bool wraps = cursor.kind == CXCursor_ParenExpr ||
                       (cursor.kind == CXCursor_UnexposedExpr && children.size() == 1 &&
                        endOf(cursor).offset == endOf(children[0]).offset);
    return wraps && !children.empty() ? withoutConversions(children[0]) : cursor;
}

} // namespace

void CodeReader::aim(Node& call, CXCursor function)
{
    call.text = unflattened(calleeNameOf(function));
    call.number = routineOf(function);
    const Provenance provenance = m_unit.provenanceOf(function);
    // C declares an unknown function where it is first called, as one that returns an int.
    const bool isImplicit = canonicalTypeOf(function).kind == CXType_FunctionNoProto &&
                            clang_getCursorResultType(function).kind == CXType_Int;
    if (call.number >= 0) {
        call.callee = Callee::Helper;
    } else if ((provenance == Provenance::Standard && !isImplicit) ||
               call.text.starts_with("__builtin_") || call.text.starts_with("__sanitizer_") ||
               call.text.starts_with("__lsan_")) {
        call.callee = Callee::Standard;
    } else if (provenance == Provenance::StandIn || isImplicit ||
               clang_isInvalidDeclaration(function) != 0 ||
               function.kind == CXCursor_FunctionTemplate ||
               (provenance == Provenance::Own &&
                std::ranges::any_of(childrenOf(function),
                                    [&](CXCursor part) { return restsOnStandIn(part); }))) {
        call.type = isImplicit ? 0 : call.type;
    } else {
        call.callee = Callee::Library;
        call.key = declare(function);
    }
}

parsed::Node CodeReader::call(CXCursor cursor)
{
    const CXCursor function = clang_getCursorReferenced(cursor);
    const Cursors children = childrenOf(cursor);
    const Cursors arguments = argumentsOf(cursor);
    if (clang_Cursor_getNumArguments(cursor) < 0) // a construction from values of unknown types
        return construction(cursor, clang_getCursorType(cursor), expressions(children));
    std::vector<Node> values = expressions(arguments);
    if (function.kind == CXCursor_Constructor) {
        const bool isStandIn = m_unit.provenanceOf(function) == Provenance::StandIn;
        const bool isConversion =
            isStandIn && values.size() == 1 && endOf(cursor).offset == endOf(arguments[0]).offset;
        if (isConversion ||
            (values.size() == 1 && (clang_CXXConstructor_isCopyConstructor(function) != 0 ||
                                    clang_CXXConstructor_isMoveConstructor(function) != 0)))
            return std::move(values[0]);
        Node made = construction(cursor, clang_getCursorType(cursor), std::move(values));
        if (!isStandIn && clang_CXXMethod_isDefaulted(function) == 0)
            aim(made, function);
        return made;
    }
    if (children.empty())
        return make(Form::Gap, cursor);
    const CXCursor callee = withoutConversions(children[0]);
    if (function.kind == CXCursor_ConversionFunction && !childrenOf(callee).empty())
        return expression(childrenOf(callee).front());
    const bool isOperator =
        isFunction(function) && nameOf(function).starts_with("operator") &&
        children.size() == arguments.size() + 1 &&
        std::ranges::any_of(children, [&](CXCursor child) {
            const CXCursor inner = withoutConversions(child);
            return inner.kind == CXCursor_DeclRefExpr && nameOf(inner) == nameOf(function);
        });
    if (isOperator)
        return operatorCall(cursor, function, std::move(values));
    // With an operand of unknown type, `a + b` is a call of every `operator+` in sight.
    for (const CXCursor child : children) {
        const std::string name = nameOf(clang_getCursorReferenced(child));
        if (child.kind == CXCursor_DeclRefExpr && name.starts_with("operator") &&
            name.size() < 12 && !isFunction(function))
            return operatorCall(cursor, clang_getCursorReferenced(child), std::move(values));
    }
    return callOf(cursor, callee, std::move(values));
}

parsed::Node CodeReader::callOf(CXCursor cursor, CXCursor callee, std::vector<Node> arguments)
{
    callee = withoutConversions(callee);
    const CXCursor function = byArity(overloadsOf(callee), arguments.size());
    const bool isKnown = clang_Cursor_isNull(function) == 0;
    Node made = make(Form::Call, cursor, std::move(arguments));
    if (isKnown && !takesObject(function) && callee.kind == CXCursor_DeclRefExpr) {
        m_seen.emplace(placeOf(clang_getCursorLocation(callee)).line, nameOf(function));
        aim(made, function);
        return made;
    }
    Node target = expression(callee);
    const bool isField = clang_getCursorReferenced(callee).kind == CXCursor_FieldDecl;
    if (target.form == Form::Member && !isField) {
        const Node& object = target.parts[0];
        const Shape shape =
            m_file.types[object.form == Form::Element && object.text == "->" ? 0 : object.type]
                .shape;
        made.text = target.text;
        if (isKnown)
            aim(made, function);
        else if (shape >= Shape::Provider)
            made.callee = Callee::Standard;
        if (!isKnown || clang_CXXMethod_isStatic(function) == 0) {
            made.callForm = CallForm::Method;
            made.parts.insert(made.parts.begin(), std::move(target.parts[0]));
        }
    } else if (target.form == Form::Constant ||
               (target.form == Form::Variable &&
                m_unit.provenanceOf(clang_getCursorReferenced(callee)) == Provenance::StandIn)) {
        made.text = target.text;
        made.form = target.text == eachName || target.text == moreName ? Form::Opaque : Form::Call;
        made.callee = target.text.starts_with("std::") ? Callee::Standard : Callee::Undeclared;
    } else {
        made.callee = Callee::Indirect;
        made.parts.insert(made.parts.begin(), std::move(target));
    }
    return made;
}

// On a smart pointer, a string or an unknown type, an operator means what it does on a pointer.
parsed::Node CodeReader::operatorCall(CXCursor cursor, CXCursor function,
                                      std::vector<Node> operands)
{
    const std::string sign = nameOf(function).substr(std::string_view("operator").size());
    if (operands.empty())
        return make(Form::Gap, cursor);
    const Shape shape = m_file.types[operands[0].type].shape;
    const Provenance provenance =
        isFunction(function) ? m_unit.provenanceOf(function) : Provenance::Standard;
    const bool isBuffer = shape == Shape::String || shape == Shape::Container;
    const bool isPlain = provenance == Provenance::Standard || provenance == Provenance::StandIn ||
                         clang_CXXMethod_isDefaulted(function) != 0;
    if (sign == "()" &&
        (isPlain || operands[0].form == Form::Function ||
         nameOf(clang_getCursorSemanticParent(function)).find("lambda") != std::string::npos)) {
        Node made = make(Form::Call, cursor, std::move(operands));
        made.callee = Callee::Indirect;
        return made;
    }
    if (isPlain && sign == "->")
        return std::move(operands[0]);
    if (isPlain && sign == "[]" && (isBuffer || shape == Shape::Owner || shape == Shape::Unknown))
        return make(Form::Element, cursor, std::move(operands));
    if (isPlain && (operands.size() == 1 || sign == "++" || sign == "--"))
        return unary(cursor, sign, std::move(operands[0]), operands.size() == 2);
    const bool changesObject =
        sign == "[]" || sign == "<<" || sign == ">>" || (isBuffer && sign != "=");
    if (isPlain && !changesObject)
        return binary(cursor, sign, std::move(operands));
    Node made = make(Form::Call, cursor, std::move(operands), "operator" + sign);
    made.callee = shape == Shape::Unknown ? Callee::Undeclared : Callee::Standard;
    if (!isPlain) {
        made.callee = Callee::Undeclared;
        aim(made, function);
    }
    made.callForm = isPlain || takesObject(function) ? CallForm::Method : CallForm::Free;
    return made;
}

parsed::Node CodeReader::construction(CXCursor cursor, CXType type, std::vector<Node> arguments)
{
    const int index = typeOf(type);
    const parsed::TypeInfo info = m_file.types[index];
    if (!arguments.empty() && wordAt(startOf(cursor)).isName())
        m_covered.push_back(
            {startOf(cursor).file, startOf(cursor).offset, wordAt(startOf(cursor), 1).offset});
    if (info.shape == Shape::Number || info.shape == Shape::Pointer)
        return arguments.empty() ? make(Form::Number, cursor) : std::move(arguments[0]);
    Node made = make(Form::Call, cursor, std::move(arguments), info.type.resolved);
    made.type = index;
    made.callForm = CallForm::Constructor;
    made.callee = info.shape >= Shape::Provider || made.text.starts_with("std::")
                      ? Callee::Standard
                      : Callee::Undeclared;
    for (int at = 0;
         wordAt(startOf(cursor), at).isName() || wordAt(startOf(cursor), at).text == "::"; ++at)
        m_seen.emplace(made.line, wordAt(startOf(cursor), at).text);
    if (!info.isOwn)
        return made;
    Cursors constructors =
        childrenOf(patternOf(clang_getTypeDeclaration(clang_getCanonicalType(type))));
    std::erase_if(constructors, [](CXCursor each) { return each.kind != CXCursor_Constructor; });
    if (constructors.empty())
        made.form = Form::List;
    else
        aim(made, byArity(constructors, made.parts.size()));
    return made;
}

parsed::Node CodeReader::allocation(CXCursor cursor)
{
    Cursors children = childrenOf(cursor);
    const FilePlace start = startOf(cursor);
    const bool isPlaced = wordAt(start, 1).text == "(";
    if (isPlaced && wordAt(start, 2).text != "nothrow" && wordAt(start, 4).text != "nothrow")
        return make(Form::Gap, cursor);
    std::erase_if(children, [](CXCursor child) { return clang_isExpression(child.kind) == 0; });
    if (isPlaced && !children.empty())
        children.erase(children.begin());
    m_covered.push_back({start.file, start.offset,
                         (children.empty() ? endOf(cursor) : startOf(children[0])).offset});
    if (!children.empty() && wordAt(startOf(children[0]), -1).text == "[")
        return make(Form::New, cursor, {expression(children[0])}, "[]");
    Node made = children.empty() ? make(Form::List, cursor) : expression(children.back());
    if (made.callForm != CallForm::Constructor)
        made = construction(cursor, clang_getPointeeType(clang_getCursorType(cursor)),
                            made.form == Form::List ? made.parts : std::vector{made});
    return make(Form::New, cursor, {std::move(made)});
}

} // namespace assay::libclang
