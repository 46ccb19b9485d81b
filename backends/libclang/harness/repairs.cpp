#include "backends/libclang/harness/repairs.h"

#include "backends/libclang/harness/name_uses.h"
#include "backends/libclang/harness/stand_ins.h"

namespace assay::libclang {
namespace {

constexpr int longestType = 4;

void rewrite(Words& words, int at, std::string text)
{
    words.replace(at, at, std::move(text), CXToken_Punctuation);
}

void replaceAuto(Words& words, int from, int to)
{
    for (int at = from; at < to; ++at) {
        if (words[at].text == "auto")
            rewrite(words, at, unknownTypeName);
    }
}

// `for (T x : range)` becomes `for (T x = $each(range); $more();)`.
void repairRangeLoop(const HarnessUnit& unit, Words& words, int keyword)
{
    const int closer = words.closerOf(keyword + 1);
    int colon = keyword + 2;
    while (colon < closer && !words[colon].isAmong({":", ";", "?"}))
        ++colon;
    if (words[colon].text != ":" || !words[colon - 1].isName() ||
        unit.cursorAt(words, keyword).kind == CXCursor_CXXForRangeStmt)
        return;
    replaceAuto(words, keyword, colon);
    rewrite(words, colon, "= " + eachName + "(");
    rewrite(words, closer, "); " + moreName + "();)");
}

void repairCondition(const HarnessUnit& unit, Words& words, int keyword)
{
    int name = keyword + 2;
    while (words[name].isAmong({"const", "auto", "*", "&", "&&"}))
        ++name;
    if (name > keyword + 2 && words[name + 1].text == "=" &&
        unit.cursorAt(words, name).kind != CXCursor_VarDecl)
        replaceAuto(words, keyword, name);
}

// An unknown macro such as `new_array(Thing, 3)` reads as a call once the type is its size.
void repairTypeArgument(Words& words, int near)
{
    const auto isOfType = [&](int at) {
        return words[at].isName() || words[at].isKeyword() || words[at].text == "*";
    };
    int first = isOfType(near) ? near : near - 1;
    int last = first;
    while (isOfType(first - 1))
        --first;
    while (isOfType(last + 1))
        ++last;
    if (!isOfType(first) || last - first >= longestType || !words[first - 1].isAmong({"(", ","}) ||
        !words[last + 1].isAmong({")", ","}) || words[first - 2].isKeyword() ||
        words[first - 2].text.starts_with("sizeof"))
        return;
    rewrite(words, last, words[last].text + ")");
    rewrite(words, first, "sizeof(" + words[first].text);
}

} // namespace

void repairTypeMacros(const HarnessUnit& unit, Words& words)
{
    for (int at = 0; at < words.size(); ++at) {
        const int name = words[at + 4].text == "*" ? at + 5 : at + 4;
        const bool isDeclaration =
            words[at].isName() && words[at].directive == 0 && words[at + 1].text == "(" &&
            words[at + 2].isName() && words[at + 3].text == ")" && words[name].isName() &&
            words[name].line == words[at].line && words[name + 1].isAmong({"=", ";", ","}) &&
            (words[at - 1].isAmong({";", "{", "}", "const", "static"}) || words[at - 1].directive);
        const bool isAttribute =
            words[at].isName() && words[at].directive == 0 && words[at + 1].text == "(" &&
            words[at + 3].text == ")" && !isDeclaration && namesCleanup(words[at].text) &&
            words[at + 4].kind != CXToken_Punctuation && words[at + 4].line == words[at].line;
        if ((!isDeclaration && !isAttribute) ||
            unit.cursorAt(words, at).kind == CXCursor_MacroExpansion)
            continue;
        const std::string& macro = words[at].text;
        const std::string& type = words[at + 2].text;
        if (isAttribute)
            words.replace(at, at + 3, cleanupMark, CXToken_Punctuation);
        else if (namesCleanup(macro))
            words.replace(at, at + 3,
                          cleanupMark + " " + type + (macro.ends_with("auto") ? "" : " *"),
                          CXToken_Punctuation);
        else
            words.replace(at, at + 3, macro + "$" + type);
    }
}

void repairStatements(const HarnessUnit& unit, Words& words)
{
    for (int at = 0; at < words.size(); ++at) {
        if (words[at].directive != 0 || words[at + 1].text != "(")
            continue;
        if (words[at].text == "for")
            repairRangeLoop(unit, words, at);
        else if (words[at].isAmong({"if", "while"}))
            repairCondition(unit, words, at);
    }
    for (const Complaint& error : unit.errors()) {
        if (unit.wordsOf(error.place.file) == &words &&
            (error.says("unexpected type name") || error.says("does not refer to a value") ||
             error.says("function-style cast") || error.says("expected expression")))
            repairTypeArgument(words, words.from(error.place.offset));
    }
}

} // namespace assay::libclang
