#include "backends/jvm/lowering/routine.h"

namespace assay::java {

JavaTerm intTerm(std::int32_t number)
{
    return {Operation::Literal, "int", std::to_string(number)};
}

JavaTerm longTerm(std::int64_t number)
{
    return {Operation::Literal, "long", std::to_string(number)};
}

JavaTerm booleanTerm(bool truth)
{
    return {Operation::Literal, "boolean", truth ? "true" : "false"};
}

JavaTerm nullTerm(std::string type)
{
    return {Operation::Null, std::move(type)};
}

JavaTerm helperTerm(std::string type, std::string name, std::vector<JavaTerm> operands)
{
    return {Operation::Helper, std::move(type), std::move(name), std::move(operands)};
}

JavaTerm binaryTerm(std::string type, JavaTerm left, std::string sign, JavaTerm right)
{
    return {
        Operation::Binary, std::move(type), std::move(sign), {std::move(left), std::move(right)}};
}

JavaTerm lengthTerm(JavaTerm array)
{
    return {Operation::Length, "int", {}, {std::move(array)}};
}

JavaTerm castTo(const std::string& type, JavaTerm term)
{
    if (term.type == type)
        return term;
    return {Operation::Cast, type, {}, {std::move(term)}};
}

JavaTerm negated(JavaTerm test)
{
    if (test.operation == Operation::Not)
        return test.operands.front();
    if (test.operation == Operation::Binary && (test.text == "==" || test.text == "!=")) {
        test.text = test.text == "==" ? "!=" : "==";
        return test;
    }
    return {Operation::Not, "boolean", {}, {std::move(test)}};
}

JavaStatement doing(JavaTerm value)
{
    return {Act::Do, std::move(value)};
}

JavaStatement setting(int local, JavaTerm value)
{
    return {Act::Set, std::move(value), local};
}

JavaStatement testing(JavaTerm test, JavaBlock body, JavaBlock otherwise)
{
    return {Act::If, std::move(test), -1, std::move(body), std::move(otherwise)};
}

void extend(JavaBlock& block, JavaBlock more)
{
    std::ranges::move(more, std::back_inserter(block));
}

void forEachTerm(const JavaTerm& term, const std::function<void(const JavaTerm&)>& visit)
{
    visit(term);
    for (const JavaTerm& operand : term.operands)
        forEachTerm(operand, visit);
}

void forEachWithin(const JavaStatement& statement,
                   const std::function<void(const JavaStatement&)>& visit)
{
    visit(statement);
    for (const JavaBlock* block : {&statement.body, &statement.otherwise}) {
        for (const JavaStatement& inner : *block)
            forEachWithin(inner, visit);
    }
}

Locals localsOf(const JavaTerm& term)
{
    Locals found;
    forEachTerm(term, [&](const JavaTerm& each) {
        if (each.operation == Operation::Local)
            found.insert(each.local);
    });
    return found;
}

Locals localsOf(const JavaStatement& statement)
{
    Locals found;
    forEachWithin(statement, [&](const JavaStatement& each) {
        found.merge(localsOf(each.value));
        if (each.local >= 0)
            found.insert(each.local);
    });
    return found;
}

bool canComplete(const JavaBlock& block)
{
    if (block.empty())
        return true;
    const JavaStatement& last = block.back();
    switch (last.act) {
    case Act::Break:
    case Act::Return:
        return false;
    case Act::If:
        return canComplete(last.body) || canComplete(last.otherwise);
    case Act::Closing:
    case Act::Finally:
        return canComplete(last.body);
    default:
        return true;
    }
}

} // namespace assay::java
