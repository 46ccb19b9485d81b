// What a script sets for its own commands, compiles into the fuzzers, and writes for their runner.
#include "engine/audit/bounds/build_files.h"
#include "engine/audit/bounds/settings.h"
#include "engine/audit/bounds/shell_script.h"
#include "engine/run/lines.h"
#include "model/spelling.h"

#include <algorithm>

namespace assay::bounds {
namespace {

constexpr std::string_view optionsSuffix = ".options";

bool printsItsWords(const ShellCommand& command)
{
    return isAnyOf(command.words.front().text, words("echo", "printf"));
}

LinedText withEscapesRead(const LinedText& word)
{
    LinedText read;
    for (std::size_t at = 0; at < word.text.size(); ++at) {
        const bool endsLine = word.text.compare(at, 2, "\\n") == 0;
        read.add(endsLine ? '\n' : word.text[at], word.lines[at]);
        at += endsLine ? 1 : 0;
    }
    return read;
}

// The format is used again while arguments are left.
LinedText formatted(const LinedText& format, std::span<const LinedText> arguments)
{
    LinedText printed;
    std::size_t used = 0;
    do {
        for (std::size_t at = 0; at < format.text.size(); ++at) {
            if (format.text[at] != '%')
                printed.add(format.text[at], format.lines[at]);
            else if (++at < format.text.size() && format.text[at] != '%' && used < arguments.size())
                printed.add(arguments[used++]);
        }
    } while (used > 0 && used < arguments.size() && printed.text.size() < mebibyte);
    return printed;
}

LinedText printedBy(const ShellCommand& command)
{
    if (!printsItsWords(command))
        return command.input;
    std::span<const LinedText> rest = std::span(command.words).subspan(1);
    while (!rest.empty() && isAnyOf(rest.front().text, words("-e", "-n", "-en", "-ne", "--")))
        rest = rest.subspan(1);
    if (command.words.front().text == "printf" && !rest.empty())
        return withEscapesRead(formatted(rest.front(), rest.subspan(1)));
    LinedText printed;
    for (const LinedText& word : rest) {
        printed.add(word);
        printed.add(' ', 0);
    }
    return withEscapesRead(printed);
}

std::string fuzzerOf(const std::string& file)
{
    return file.ends_with(optionsSuffix) ? Path(file).stem() : Path(file).filename();
}

// A word that only names the flag, as a pattern of sed's does, has a slash next to it.
void addChecksLeftOut(const LinedText& word, Bounds& bounds)
{
    constexpr std::string_view flag = "-fno-sanitize=";
    for (const LinedText& piece : word.split(" \t\n\"';")) {
        const std::size_t at = piece.text.find(flag);
        if (at == std::string::npos || (at > 0 && piece.text[at - 1] == '/'))
            continue;
        const std::string checks = piece.text.substr(at + flag.size());
        const std::string setting(flag.substr(0, flag.size() - 1));
        if (auto hidden = whatIsHidden(setting, checks); hidden && !contains(checks, "/"))
            bounds.push_back({setting, checks, {"", piece.lines[at]}, std::move(*hidden)});
    }
}

Bounds inWords(const std::vector<LinedText>& all, BoundScope scope)
{
    Bounds bounds;
    for (const LinedText& word : all) {
        addChecksLeftOut(word, bounds);
        if (const std::size_t at = word.text.find("SAN_OPTIONS"); at != std::string::npos) {
            if (const std::size_t sign = word.text.find('=', at); sign != std::string::npos)
                append(bounds, inSanitizerOptions(word.part(sign + 1), scope));
        } else if (word.text.starts_with('-')) { // libFuzzer's flags have one dash
            for (const LinedText& flag : word.split(" \t\n"))
                append(bounds,
                       inSanitizerOptions(flag.part(flag.text.starts_with('-') ? 1 : 0), scope));
        }
    }
    return bounds;
}

// A wrapper is shipped in the fuzzer's place, and starts it.
bool isWrapper(const std::string& file, const LinedText& text)
{
    return file.starts_with("/out/") || (text.text.starts_with("#!") && contains(file, "fuzz"));
}

Bounds inWrapper(const LinedText& text, const std::string& file)
{
    Bounds bounds;
    for (const ShellCommand& command : commandsOf(text))
        append(bounds, inWords(command.words, BoundScope::Fuzzing));
    for (Bound& bound : bounds)
        bound.fuzzer = fuzzerOf(file);
    return bounds;
}

// Such as `sed -i '$a max_len = 64' x.options`. Of a substitution, what it puts in counts.
Bounds inEdit(const ShellCommand& command)
{
    Bounds bounds;
    for (const LinedText& word : command.words) {
        const std::vector<LinedText> parts = word.split("/|");
        if (parts.empty() || (parts.size() > 1 && parts.back().text == "d"))
            continue;
        const bool substitutes = parts.front().text == "s";
        if (substitutes && (parts.size() < 3 || word.text.ends_with("//")))
            continue;
        LinedText added = substitutes ? parts[2] : parts.back();
        if (!substitutes)
            added = added.part(added.text.find_first_of("ai") + 1);
        for (const LinedText& line : withEscapesRead(added).split("\\"))
            append(bounds, inOptionsFile(line, fuzzerOf(command.words.back().text)));
    }
    return bounds;
}

Bounds inCommand(const ShellCommand& command, BoundScope scope)
{
    const std::string file = command.output.value_or("");
    const LinedText printed = printedBy(command);
    if (file.ends_with(optionsSuffix))
        return inOptionsFile(printed, fuzzerOf(file));
    if (!printed.text.empty() && isWrapper(file, printed))
        return inWrapper(printed, file);
    if (command.words.front().text == "sed" && command.words.back().text.ends_with(optionsSuffix))
        return inEdit(command);
    const bool onlyTalks = printsItsWords(command) && !command.output && !command.isCaptured;
    if (onlyTalks)
        return {};
    Bounds bounds = inWords(command.words, scope);
    if (command.output) // such as a build system's settings
        addChecksLeftOut(command.input, bounds);
    // OSS-Fuzz's compile_*_fuzzer puts what follows `--` into the wrapper that it writes.
    const auto dashes = std::ranges::find(command.words, "--", &LinedText::text);
    if (command.words.front().text.starts_with("compile_"))
        append(bounds, inWords({dashes, command.words.end()}, BoundScope::Fuzzing));
    return bounds;
}

} // namespace

Bounds inScript(const LinedText& script, BoundScope scope)
{
    Bounds bounds;
    for (const ShellCommand& command : commandsOf(script))
        append(bounds, inCommand(command, scope));
    return bounds;
}

} // namespace assay::bounds
