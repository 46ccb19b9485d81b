#include "backends/libclang/harness/stand_ins.h"

#include "backends/libclang/harness/repairs.h"
#include "model/text/characters.h"

#include <fmt/format.h>

namespace assay::libclang {
namespace {

constexpr int firstConstant = 1001;

// The entry points of libprotobuf-mutator, for when its header is missing.
constexpr std::string_view protoEntries = R"(
#define DEFINE_PROTO_FUZZER(input) void LLVMFuzzerTestOneInput(input)
#define DEFINE_TEXT_PROTO_FUZZER DEFINE_PROTO_FUZZER
#define DEFINE_BINARY_PROTO_FUZZER DEFINE_PROTO_FUZZER
)";

bool isIdentifier(std::string_view name)
{
    return !name.empty() && std::ranges::all_of(name, [](char letter) {
        return isWordCharacter(letter) || letter == '$';
    });
}

// Members need no declaring: clang keeps what it cannot resolve, with its parts.
std::string typeNamed(const std::string& name, bool isCxx)
{
    if (!isCxx)
        return "typedef long " + name + ";";
    return fmt::format("struct {0} {{ template <class... A> {0}(A&&...); operator long() const; "
                       "template <class T> operator T*() const; "
                       "template <class I> {0}& operator[](I&&) const; }};",
                       name);
}

// The `struct name` that an error speaks of.
std::string tagIn(const Complaint& error)
{
    for (const std::string keyword : {"struct ", "union ", "enum "}) {
        const std::size_t start = error.message.find(keyword, error.message.find('\''));
        if (start == std::string::npos)
            continue;
        const std::size_t end = error.message.find_first_of("' [", start + keyword.size());
        return error.message.substr(start, end - start);
    }
    return {};
}

// Drops the list of template arguments that follows a word.
void dropArguments(Words& words, int at)
{
    const int closer = words[at + 1].text == "<" ? words.closerOf(at + 1) : -1;
    if (closer < 0)
        return;
    int depth = 0;
    for (int inner = at + 1; inner <= closer; ++inner) {
        const Word& word = words[inner];
        depth += word.text == "<" ? 1 : 0;
        depth -= word.isAmong({">", ">>"}) ? static_cast<int>(word.text.size()) : 0;
    }
    if (depth < 0)
        words.replace(closer, closer, ">", CXToken_Punctuation);
    words.replace(at, depth < 0 ? closer - 1 : closer, words[at].text);
}

} // namespace

StandIns::StandIns(const HarnessSource& source) : m_isCxx(source.isCxx)
{
    m_texts[source.file] = source.text;
    m_texts[standInFile] = declarations();
}

void StandIns::note(const HarnessUnit& unit, const Complaint& error)
{
    const Words* words = unit.wordsOf(error.place.file);
    if (!words)
        return;
    const std::string name = error.quoted();
    const int at = words->from(error.place.offset);
    const Word& word = (*words)[at];
    const bool isQualified = (*words)[at - 1].text == "::" && (*words)[at - 2].text != "(";
    const auto learn = [&](const std::string& unknown, NameUse use) {
        if (isIdentifier(unknown))
            m_unknown[unknown] = std::max(m_unknown[unknown], use);
    };
    if (error.says("redefinition of") || error.says("is ambiguous") ||
        error.says("conflicting type"))
        m_clashing.insert(name);
    else if (const std::string tag = tagIn(error); error.says("incomplete") && !tag.empty())
        m_incomplete.insert(tag);
    else if (error.says("no member named") || error.says("no type named") ||
             error.says("'template' keyword") || (isQualified && error.says("no template named")))
        m_unknownMembers.insert(error.says("keyword") ? word.text : name);
    else if (error.says("unknown type name") || error.says("no template named"))
        learn(name, (*words)[at + 1].text == "::" ? NameUse::Called : NameUse::Type);
    else if (error.says("undeclared"))
        learn(name, NameUse::Called);
    else if (error.says("expected class name") || error.says("expected a type"))
        learn(word.text, word.isName() ? NameUse::Type : NameUse::Called);
    else if (error.says("expected") && word.isName() && looksConstant(word.text) &&
             (*words)[at - 1].line == word.line)
        learn(word.text,
              (*words)[at - 1].isString() ? NameUse::Text
              : (*words)[at - 1].isName() && (*words)[at + 1].isAmong({",", ")", ";", "=", "{"})
                  ? NameUse::Decoration
                  : NameUse::Called);
}

// `a::b<c>::d` becomes the one name `a$$b$$d`, so that no namespace or template has to be made up.
void StandIns::flattenNames(Words& words)
{
    for (int at = 0; at < words.size(); ++at) {
        if (!words[at].isName() || (words[at].directive != 0 && words[at - 1].text == "<"))
            continue;
        if (words[at - 1].text == "template" && words[at - 2].isAmong({".", "->"})) {
            dropArguments(words, at);
            words.replace(at - 1, at, words[at].text);
            continue;
        }
        if (words[at - 1].isAmong({".", "->"})) {
            if (m_unknownMembers.contains(words[at].text) &&
                words[words.closerOf(at + 1) + 1].text == "(")
                dropArguments(words, at);
            continue;
        }
        bool isUnknown = m_unknown.contains(words[at].text) && !m_clashing.contains(words[at].text);
        for (int last = at; !isUnknown && words[last + 1].text == "::"; last += 2)
            isUnknown = m_unknownMembers.contains(words[last + 2].text);
        if (!isUnknown)
            continue;
        dropArguments(words, at);
        while (words[at + 1].text == "::" && words[at + 2].isName()) {
            words.replace(at, at + 2, words[at].text + "$$" + words[at + 2].text);
            dropArguments(words, at);
        }
        m_unknown.try_emplace(words[at].text,
                              words[at - 1].text == "typename" ? NameUse::Type : NameUse::Called);
        if (words[at - 1].text == "typename")
            words.replace(at - 1, at, words[at].text);
    }
}

void StandIns::classify(const std::vector<Words>& files)
{
    for (const Words& words : files) {
        for (int at = 0; at < words.size(); ++at) {
            const auto found =
                words[at].isName() ? m_unknown.find(words[at].text) : m_unknown.end();
            if (found != m_unknown.end() &&
                !words[at - 1].isAmong({".", "->", "struct", "enum", "union", "namespace", "/"}) &&
                !(words[at].directive != 0 && words[at - 1].isAmong({"<", "ifdef", "ifndef"})))
                found->second = std::max(found->second, useAt(words, at));
        }
    }
}

std::string StandIns::declarations() const
{
    std::string text = std::string(protoEntries) + typeNamed(unknownTypeName, m_isCxx) + "\n";
    int constant = firstConstant;
    for (const auto& [name, use] : m_unknown) {
        if (m_clashing.contains(name))
            continue;
        if (use == NameUse::Constant)
            text += fmt::format("enum {{ {} = {} }};\n", name, constant++);
        else if (use == NameUse::Variable)
            text += "extern long " + name + ";\n";
        else if (use == NameUse::Array)
            text += "extern long **" + name + ";\n";
        else if (use == NameUse::Type)
            text += typeNamed(name, m_isCxx) + "\n";
        else if (use == NameUse::Text)
            text += "#define " + name + " \"?\"\n";
        else if (use == NameUse::Decoration)
            text += "#define " + name + " " + (namesCleanup(name) ? cleanupMark : "") + "\n";
    }
    for (const std::string& tag : m_incomplete) {
        const std::string name = tag.substr(tag.find(' ') + 1);
        if (isIdentifier(name) && !m_clashing.contains(name))
            text += fmt::format("{} {{ {} }};\n", tag,
                                tag.starts_with("enum") ? name + "$first" : "long $first;");
    }
    return text;
}

bool StandIns::learnFrom(HarnessUnit& unit)
{
    if (unit.errors().empty())
        return false;
    for (const Complaint& error : unit.errors())
        note(unit, error);
    bool isEdited = false;
    for (Words& words : unit.ownFiles()) {
        repairTypeMacros(unit, words);
        flattenNames(words);
    }
    classify(unit.ownFiles());
    const bool hasNews = declarations() != m_texts[standInFile];
    for (Words& words : unit.ownFiles()) {
        if (!hasNews && !words.isEdited())
            repairStatements(unit, words);
        if (words.isEdited())
            m_texts[owned(clang_getFileName(words.file()))] = words.joined();
        isEdited = isEdited || words.isEdited();
    }
    m_texts[standInFile] = declarations();
    return hasNews || isEdited;
}

std::string unflattened(std::string name)
{
    for (std::size_t at = name.find("$$"); at != std::string::npos; at = name.find("$$", at))
        name.replace(at, 2, "::");
    return name;
}

} // namespace assay::libclang
