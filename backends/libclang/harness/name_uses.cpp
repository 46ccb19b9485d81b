#include "backends/libclang/harness/name_uses.h"

#include "model/api/function.h"

#include <algorithm>

namespace assay::libclang {
namespace {

// The words beside one, within its directive or outside all.
class Neighbours {
public:
    Neighbours(const Words& words, int at) : m_words(words), m_at(at) {}

    const Word& operator[](int distance) const
    {
        const Word& word = m_words[m_at + distance];
        const bool isMacroName =
            word.directive != 0 && m_words[m_at + distance - 1].text == "define";
        return word.directive == m_words[m_at].directive && !isMacroName ? word : m_words[-1];
    }

    // The distance of the first word from `distance` on that is no `*`, `&` or `const`.
    int pastStars(int distance) const
    {
        while ((*this)[distance].isAmong({"*", "&", "&&", "const"}))
            ++distance;
        return distance;
    }

private:
    const Words& m_words;
    int m_at;
};

bool startsType(const Word& word)
{
    return word.isKeyword() && word.isAmong({"void", "char", "short", "int", "long", "float",
                                             "double", "bool", "signed", "unsigned", "struct",
                                             "enum", "union", "static", "extern", "inline"});
}

bool isDecoration(const Neighbours& near)
{
    const std::string& name = near[0].text;
    const bool isMarked = looksConstant(name) || name.starts_with('_') || namesCleanup(name);
    if (startsType(near[1]))
        return isMarked || near[0].line == near[1].line;
    const int type = near[1].text == "const" ? 2 : 1;
    const bool precedesDeclaration = near[type].isName() && near[near.pastStars(type + 1)].isName();
    if (precedesDeclaration)
        return namesCleanup(name) || (isMarked && !looksConstant(near[type].text) &&
                                      !looksConstant(near[near.pastStars(type + 1)].text));
    const bool followsType =
        near[-1].isName() ||
        (startsType(near[-1]) && !near[-1].isAmong({"static", "extern", "inline"}));
    return isMarked && followsType && near[1].isName() && !namesCleanup(near[-1].text) &&
           near[-1].line == near[0].line;
}

bool declaresPointer(const Neighbours& near, int name)
{
    if (!near[name].isName() || !near[name + 1].isAmong({"=", ";", ",", ")", "[", "(", ":", "{"}))
        return false;
    if (near[-1].isAmong({";", "{", "}", "static", "extern", "inline", "volatile"}) ||
        near[-1].isString() || (near[-1].text.empty() && near[0].directive == 0))
        return near[name + 1].text != "," || !looksConstant(near[0].text) || near[-1].text != "{";
    if (near[-1].text == "(" && near[-2].isAmong({"for", "catch"}))
        return true;
    return near[name + 1].text == "=" ||
           (near[-1].isAmong({"(", ","}) && !looksConstant(near[0].text) && near[1].text != "&&");
}

bool isCast(const Neighbours& near)
{
    if (near[-1].text != "(" || near[1].text != ")" || near[-2].isName() ||
        near[-2].isAmong({"if", "while", "switch", "sizeof", ">", "]"}))
        return false;
    return near[2].isName() || near[2].kind == CXToken_Literal ||
           near[2].isAmong({"(", "~", "!", "{", "sizeof"}) ||
           (near[2].isAmong({"&", "*", "-"}) && !looksConstant(near[0].text));
}

bool isTemplateArgument(const Neighbours& near)
{
    const bool opens = near[-1].text == "<";
    if (near[1].isAmong({">", ">>"}))
        return (opens && near[2].kind != CXToken_Literal) ||
               (near[-1].text == "," && !looksConstant(near[0].text));
    return opens && near[1].isAmong({",", "["}) && near[-3].text == "::";
}

bool isType(const Neighbours& near)
{
    const int next = near.pastStars(1);
    if (near[-1].isAmong(
            {"new", "typedef", "public", "private", "protected", "const", "typename"}) &&
        !near[1].isAmong({"=", ";", "["}))
        return true;
    if (next > 1)
        return near[1].text == "const" || near[next].isAmong({")", ">", ">>", ","}) ||
               declaresPointer(near, next);
    return near[1].isName() || near[1].isAmong({"{", "operator"}) || near[-3].text == "using" ||
           isCast(near) || isTemplateArgument(near);
}

} // namespace

bool namesCleanup(std::string_view macro)
{
    return std::ranges::any_of(wordsOfName(macro), [](const std::string& word) {
        return word == "cleanup" || word == "scoped" || word.starts_with("auto");
    });
}

NameUse useAt(const Words& words, int at)
{
    const Neighbours near(words, at);
    const bool isLinkage = near[-2].text == "extern";
    if ((near[-1].isString() && !isLinkage) || near[1].isString())
        return NameUse::Text;
    if (isDecoration(near))
        return NameUse::Decoration;
    if (isType(near))
        return NameUse::Type;
    if (near[1].text == "(")
        return NameUse::Called;
    if (near[1].text == "[")
        return NameUse::Array;
    const bool isChanged = near[1].isAmong({"=", "+=", "-=", "|=", "&=", "++", "--", ".", "->"}) ||
                           near[-1].isAmong({"++", "--"}) ||
                           (near[-1].text == "&" && near[-2].isAmong({"(", ",", "="}));
    return isChanged ? NameUse::Variable : NameUse::Constant;
}

} // namespace assay::libclang
