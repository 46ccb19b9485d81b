#include "backends/jvm/emitter/helper_source.h"

#include "backends/emitters/source/tokens.h"
#include "engine/run/lines.h"
#include "resources/embedded.h"

#include <algorithm>

namespace assay::java {
namespace {

constexpr std::string_view memberStart = "    static ";

struct HelperMember {
    std::string name; // a method's ends in `(`
    std::string text;
    source::Words uses; // likewise
};

struct HelperFile {
    std::vector<std::string> imports;
    std::vector<HelperMember> members;
};

HelperMember helperMemberOf(std::string text)
{
    const std::size_t start = text.find(memberStart);
    HelperMember member;
    const std::vector<source::Token> tokens =
        source::tokensOf(std::string_view(text).substr(start));
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at].kind != source::TokenKind::Word || tokens[at - 1].text == ".")
            continue;
        const std::string_view next = tokens[at + 1].text;
        const std::string word(tokens[at].text);
        if (member.name.empty() && (next == "(" || next == "=" || next == ";"))
            member.name = next == "(" ? word + "(" : word;
        member.uses.insert(next == "(" ? word + "(" : word);
    }
    member.text = text.insert(start + memberStart.find('s'), "private ");
    return member;
}

HelperFile readHelpers()
{
    HelperFile file;
    std::string paragraph;
    for (const std::string_view line : linesOf(embeddedFile("jvm/interpreter/Helpers.java"))) {
        constexpr std::string_view import = "import ";
        if (line.starts_with(import))
            file.imports.emplace_back(line.substr(import.size(), line.size() - import.size() - 1));
        if (line.starts_with(' ')) {
            paragraph.append(line) += '\n';
            continue;
        }
        if (contains(paragraph, memberStart))
            file.members.push_back(helperMemberOf(paragraph));
        paragraph.clear();
    }
    return file;
}

} // namespace

HelperSource helperSourceFor(const std::set<std::string>& names)
{
    static const HelperFile file = readHelpers();
    source::Words used;
    for (const std::string& name : names)
        used.insert(name + "(");
    for (std::size_t before = 0; before != used.size();) {
        before = used.size();
        for (const HelperMember& member : file.members) {
            if (used.contains(member.name))
                used.insert(member.uses.begin(), member.uses.end());
        }
    }

    HelperSource source;
    for (const HelperMember& member : file.members) {
        if (used.contains(member.name))
            (member.name.ends_with('(') ? source.methods : source.fields) += "\n" + member.text;
    }
    std::ranges::copy_if(file.imports, std::back_inserter(source.imports),
                         [&](const std::string& name) {
                             const std::string simple = name.substr(name.rfind('.') + 1);
                             return used.contains(simple) || used.contains(simple + "(");
                         });
    return source;
}

} // namespace assay::java
