#include "engine/seeds/fragments.h"

#include "engine/run/lines.h"
#include "engine/seeds/lexicon.h"
#include "engine/seeds/literals.h"
#include "model/text/characters.h"

#include <algorithm>

namespace assay {
namespace {

constexpr std::string_view openers = "([{<";
constexpr std::string_view closers = ")]}>";
constexpr std::size_t maxNesting = 32;
constexpr std::size_t maxGroupBytes = 4096;

using Fragments = std::vector<std::string>;

struct Group {
    std::size_t start = 0;
    std::size_t end = 0; // just past its closing bracket
};

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

void add(std::string_view fragment, Fragments& fragments)
{
    if (fragment.size() > 1 && fragment.size() <= maxEntryBytes && !isWrittenForPeople(fragment))
        fragments.emplace_back(fragment);
}

// In order of their starts. A bracket that is never closed is an operator, and is passed over.
std::vector<Group> groupsIn(std::string_view text)
{
    std::vector<Group> groups;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (openers.find(text[at]) != std::string_view::npos) {
            if (open.size() == maxNesting)
                open.erase(open.begin());
            open.push_back(at);
        } else if (const std::size_t kind = closers.find(text[at]); kind < closers.size()) {
            const auto match = std::find_if(open.rbegin(), open.rend(), [&](std::size_t start) {
                return text[start] == openers[kind];
            });
            if (match == open.rend() || (text[at] == '>' && match != open.rbegin()))
                continue;
            if (at - *match < maxGroupBytes)
                groups.push_back({*match, at + 1});
            open.erase(match.base() - 1, open.end());
        }
    }
    std::ranges::sort(groups, {}, &Group::start);
    return groups;
}

// With the name or escape that it hangs on, as in `count(a)` and `\p{L}`.
std::string_view withName(std::string_view text, const Group& group)
{
    std::size_t start = group.start;
    while (text[group.start] != '<' && start > 0 && group.start - start < maxEntryBytes &&
           (isWordCharacter(text[start - 1]) || text[start - 1] == '-'))
        --start;
    if (start > 0 && text[start - 1] == '\\')
        --start;
    return text.substr(start, group.end - start);
}

void addGroups(std::string_view text, Fragments& fragments)
{
    struct Surround {
        std::size_t end;
        std::string opening; // of it and all around it, each up to its first inner group
        std::string closing;
    };
    std::vector<Surround> around{{text.size() + 1, "", ""}};
    const std::vector<Group> groups = groupsIn(text);
    for (std::size_t at = 0; at < groups.size(); ++at) {
        const Group& group = groups[at];
        while (around.back().end <= group.start)
            around.pop_back();
        const Surround outer = around.back();
        const std::string_view whole = text.substr(group.start, group.end - group.start);
        add(withName(text, group), fragments);
        if (!outer.opening.empty() && whole.size() < maxEntryBytes)
            add(outer.opening + std::string(whole) + outer.closing, fragments);
        if (at + 1 == groups.size() || groups[at + 1].start >= group.end)
            continue;
        const std::string_view head = whole.substr(0, groups[at + 1].start - group.start);
        if (around.size() < maxNesting)
            around.push_back({group.end,
                              outer.opening + std::string(head.substr(0, head.find('\n'))),
                              whole.back() + outer.closing});
    }
}

// Tests of regular expressions write them as `/pattern/flags`.
std::string_view withoutSlashes(std::string_view line)
{
    const std::size_t last = line.rfind('/');
    const bool isPattern = line.starts_with('/') && last > 1 &&
                           line.find_first_of(" .>", last) == std::string_view::npos;
    return isPattern ? line.substr(1, last - 1) : line;
}

void addEscapes(std::string_view text, Fragments& fragments)
{
    std::set<std::string_view> escapes;
    for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 2))
        escapes.insert(text.substr(at, 2));
    for (const std::string_view escape : escapes)
        add(escape, fragments);
}

// A line keeps its end, which in many languages is a part of it.
void addLines(std::string_view text, Fragments& fragments)
{
    std::string paragraph;
    for (const std::string_view line : linesOf(text)) {
        const std::string_view content = withoutSlashes(trimmed(line));
        add(content, fragments);
        if (content.empty() || content.size() > maxEntryBytes / 2 || line.starts_with('/')) {
            if (std::ranges::count(paragraph, '\n') > 1)
                add(paragraph, fragments);
            paragraph.clear();
        } else {
            paragraph.append(line).append("\n");
        }
    }
}

} // namespace

std::vector<std::string> fragmentsOf(std::span<const std::string> texts)
{
    Fragments fragments;
    for (const std::string& text : texts) {
        add(text, fragments);
        addGroups(text, fragments);
        addEscapes(text, fragments);
        if (text.size() > maxEntryBytes)
            addLines(text, fragments);
    }
    std::ranges::sort(fragments);
    fragments.erase(std::ranges::unique(fragments).begin(), fragments.end());
    return fragments;
}

} // namespace assay
