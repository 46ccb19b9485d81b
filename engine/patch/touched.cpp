#include "engine/patch/touched.h"

#include "engine/patch/code_text.h"
#include "engine/run/lines.h"
#include "engine/seeds/source_tokens.h"
#include "engine/target/source_folder.h"

#include <algorithm>

namespace assay::patch {
namespace {

using CodeLines = std::vector<std::string>;
using Names = std::set<std::string>;

constexpr int longestSignature = 12; // in lines
constexpr int levelsOfUse = 3;       // a macro sizes a field of a struct that a table holds

// Changed lines with no unchanged one between them.
struct LineEdit {
    int above = 0; // the line before it, in the unpatched file
    std::vector<int> removed;
    std::vector<int> added;
};

std::vector<LineEdit> editsIn(const ChangedFile& file)
{
    std::vector<LineEdit> edits;
    for (const Hunk& hunk : file.hunks) {
        edits.emplace_back();
        for (const DiffLine& line : hunk.lines) {
            if (line.change == LineChange::Context)
                edits.push_back({line.before});
            else if (line.change == LineChange::Removed)
                edits.back().removed.push_back(line.before);
            else
                edits.back().added.push_back(line.after);
        }
    }
    std::erase_if(edits,
                  [](const LineEdit& edit) { return edit.removed.empty() && edit.added.empty(); });
    return edits;
}

std::string lineAt(const CodeLines& lines, int number)
{
    return number >= 1 && number <= std::ssize(lines) ? lines[number - 1] : "";
}

CodeLines linesAt(const CodeLines& lines, const std::vector<int>& numbers)
{
    CodeLines picked;
    for (const int number : numbers)
        picked.push_back(lineAt(lines, number));
    return picked;
}

bool mentionsAny(const std::string& line, const Names& names)
{
    return std::ranges::any_of(tokensOfSource(line), [&](const SourceToken& token) {
        return token.kind == SourceToken::Kind::Word && names.contains(token.text);
    });
}

// Whether the next line belongs to the same macro, declaration or table.
bool goesOn(const std::string& line)
{
    return line.ends_with('\\') || line.ends_with(',') || line.ends_with('=') ||
           (line.ends_with('{') && contains(line, "="));
}

void addDeclaredOn(const std::string& line, Names& names)
{
    const SourceTokens tokens = tokensOfSource(line);
    for (std::size_t at = 0; at < tokens.size() && !tokens[at].is("(") && !tokens[at].is("=");
         ++at) {
        const SourceToken& token = tokens[at];
        const bool endsDeclarator =
            at + 1 < tokens.size() && tokens[at + 1].kind == SourceToken::Kind::Mark &&
            isAnyOf(tokens[at + 1].text, words("[", "=", ";", ",", "(", ":"));
        if (token.kind == SourceToken::Kind::Define) {
            names.insert(token.text);
            return;
        }
        if (token.kind == SourceToken::Kind::Word && endsDeclarator)
            names.insert(token.text);
    }
}

// What a line outside any function declares, or is a part of.
void addDeclaredAround(const CodeLines& lines, int number, Names& names)
{
    int first = number;
    while (goesOn(lineAt(lines, first - 1)))
        --first;
    addDeclaredOn(lineAt(lines, first), names);
    if (!lineAt(lines, number - 1).ends_with('\\'))
        addDeclaredOn(lineAt(lines, number), names);
}

class TouchFinder {
public:
    TouchFinder(const Outline& outline, const Trees& trees) : m_outline(outline), m_trees(trees)
    {
        for (int function = 0; function < std::ssize(outline); ++function)
            m_byFile[outline[function].file].push_back(function);
    }

    std::vector<int> find(const Diff& files)
    {
        std::map<std::string, Names> declared;
        for (const ChangedFile& file : files)
            declared[file.before] = readEdits(file);
        for (const auto& [file, names] : declared)
            touchUsers(file, names);
        for (const ChangedFile& file : m_touched.empty() ? files : Diff())
            std::ranges::for_each(m_byFile[file.before], [&](int function) { touch(function); });
        return m_touched;
    }

private:
    void touch(int function)
    {
        if (std::ranges::count(m_touched, function) == 0)
            m_touched.push_back(function);
    }

    const CodeLines& linesIn(const std::string& file)
    {
        const auto [known, isNew] = m_lines.try_emplace(file);
        const Path path = m_trees[Side::Before] / file;
        if (std::error_code ignored; isNew && std::filesystem::is_regular_file(path, ignored))
            known->second = linesOfCode(readText(path));
        return known->second;
    }

    // Bytecode knows only the lines of a method's statements.
    int firstLineOf(const CodeFunction& function)
    {
        const CodeLines& lines = linesIn(function.file);
        const Names name{shortName(function.name)};
        for (int up = 0; up < longestSignature; ++up) {
            const std::string line = lineAt(lines, function.firstLine - up);
            if (mentionsAny(line, name) && !line.ends_with(';'))
                return function.firstLine - up;
            if (up > 0 && line.ends_with('}'))
                break;
        }
        return function.firstLine;
    }

    // The innermost that holds both lines.
    std::optional<int> functionAround(const std::string& file, int first, int last)
    {
        const auto length = [&](int function) {
            return m_outline[function].lastLine - m_outline[function].firstLine;
        };
        std::optional<int> found;
        for (const int function : m_byFile[file]) {
            const CodeFunction& each = m_outline[function];
            if (last <= each.lastLine && each.firstLine - longestSignature <= first &&
                (each.firstLine <= first || firstLineOf(each) <= first) &&
                (!found || length(function) < length(*found)))
                found = function;
        }
        return found;
    }

    // Returns what the edits outside functions declare.
    Names readEdits(const ChangedFile& file)
    {
        const CodeLines& before = linesIn(file.before);
        const CodeLines after = linesOfCode(m_trees.textOf(file, Side::After));
        Names names;
        for (const LineEdit& edit : editsIn(file)) {
            if (isSameCode(linesAt(before, edit.removed), linesAt(after, edit.added)))
                continue;
            if (const auto around = functionAround(file.before, edit.above, edit.above + 1))
                touch(*around);
            else if (goesOn(lineAt(before, edit.above)))
                addDeclaredAround(before, edit.above, names);
            for (const int line : edit.removed) {
                if (const auto function = functionAround(file.before, line, line))
                    touch(*function);
                else
                    addDeclaredAround(before, line, names);
            }
        }
        return names;
    }

    // Returns what the declarations that use them declare in turn.
    Names touchUsersIn(const std::string& file, const Names& names)
    {
        const CodeLines& lines = linesIn(file);
        Names further;
        for (int line = 1; line <= std::ssize(lines); ++line) {
            if (!mentionsAny(lineAt(lines, line), names))
                continue;
            if (const auto function = functionAround(file, line, line))
                touch(*function);
            else
                addDeclaredAround(lines, line, further);
        }
        return further;
    }

    void touchUsers(const std::string& changed, Names names)
    {
        std::set<std::string> files{changed};
        for (const auto& [file, functions] : m_byFile) {
            if (!isSourceFile(changed) && !file.starts_with('/'))
                files.insert(file);
        }
        for (int level = 0; level < levelsOfUse && !names.empty(); ++level) {
            // A changed prototype touches its function, and not each caller.
            for (int function = 0; function < std::ssize(m_outline); ++function) {
                if (names.erase(shortName(m_outline[function].name)) > 0)
                    touch(function);
            }
            Names further;
            for (const std::string& file : files)
                further.merge(touchUsersIn(file, names));
            std::erase_if(further, [&](const std::string& name) { return names.contains(name); });
            names = std::move(further);
        }
    }

    const Outline& m_outline;
    const Trees& m_trees;
    std::map<std::string, std::vector<int>> m_byFile;
    std::map<std::string, CodeLines> m_lines;
    std::vector<int> m_touched;
};

} // namespace

bool changesCode(const ChangedFile& file, const Trees& trees)
{
    return !isSameCode(linesOfCode(trees.textOf(file, Side::Before)),
                       linesOfCode(trees.textOf(file, Side::After)));
}

std::vector<int> touchedBy(const Diff& files, const Outline& outline, const Trees& trees)
{
    return TouchFinder(outline, trees).find(files);
}

} // namespace assay::patch
