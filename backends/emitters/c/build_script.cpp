#include "backends/emitters/c/build_script.h"

#include "model/file/files.h"
#include "model/file/shell_words.h"
#include "resources/embedded.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

using Flags = std::vector<std::string>;

std::string programStem(std::string name)
{
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte < ' ' || byte == '/'; }, '_');
    return name;
}

// The script runs from anywhere, so a path that was relative to our folder no longer may be.
std::string anchored(const std::string& path)
{
    std::error_code unknown;
    const Path whole = std::filesystem::absolute(path, unknown);
    return unknown ? path : whole.lexically_normal().string();
}

Flags anchoredIncludes(Flags flags)
{
    bool isFolder = false;
    for (std::string& flag : flags) {
        if (isFolder)
            flag = anchored(flag);
        else if (flag.starts_with("-I") && flag != "-I")
            flag = "-I" + anchored(flag.substr(2));
        isFolder = flag == "-I" || flag == "-isystem" || flag == "-iquote";
    }
    return flags;
}

std::string moreWords(const Flags& words)
{
    return words.empty() ? "" : " " + shellLine(words);
}

std::string compileLines(const Target& target)
{
    std::string lines;
    for (std::size_t index = 0; index < target.sources.size(); ++index) {
        const std::string& source = target.sources[index];
        const auto own = target.sourceFlags.find(source);
        Flags words = own == target.sourceFlags.end() ? Flags() : anchoredIncludes(own->second);
        words.push_back(anchored(source));
        lines += fmt::format("compile library{} {}\n", index + 1, shellLine(words));
    }
    // From an archive the linker takes only what is called, and so no source's own main.
    if (!lines.empty())
        lines += "ar rcs \"$objects/library.a\" \"$objects\"/library*.o\n";
    return lines;
}

std::string linkWords(const Target& target)
{
    Flags libraries = target.linkLibs;
    for (std::string& word : libraries) {
        if (!word.starts_with('-') && Path(word).has_extension())
            word = anchored(word);
    }
    return (target.sources.empty() ? "" : " \"$objects/library.a\"") + moreWords(libraries);
}

Flags detectorFlags(const Knobs& knobs)
{
    Flags flags{"-g", "-fno-omit-frame-pointer"};
    if (!knobs.optimisation.empty())
        flags.push_back(knobs.optimisation);
    if (!knobs.sanitizers.empty()) {
        flags.push_back(fmt::format("-fsanitize={}", fmt::join(knobs.sanitizers, ",")));
        flags.emplace_back("-fno-sanitize-recover=all");
    }
    return flags;
}

std::string fuzzerOptions(const Knobs& knobs)
{
    std::string options =
        fmt::format("-timeout={} -rss_limit_mb={}", knobs.timeoutSeconds, knobs.rssLimitMb);
    if (knobs.maxLength > 0)
        options += fmt::format(" -max_len={}", knobs.maxLength);
    if (knobs.mallocLimitMb > 0)
        options += fmt::format(" -malloc_limit_mb={}", knobs.mallocLimitMb);
    return options;
}

} // namespace

std::string writeBuildScript(const Plan& plan)
{
    return fmt::format(
        fmt::runtime(embeddedFile("runtime/build.sh.in")),
        fmt::arg("name", shellQuoted(programStem(plan.name))),
        fmt::arg("detectors", shellLine(detectorFlags(plan.knobs))),
        fmt::arg("flags", moreWords(anchoredIncludes(compileFlags(plan.target)))),
        fmt::arg("sources", compileLines(plan.target)),
        fmt::arg("libraries", linkWords(plan.target)),
        fmt::arg("environment", plan.knobs.detectLeaks ? "" : "ASAN_OPTIONS=detect_leaks=0 "),
        fmt::arg("options", fuzzerOptions(plan.knobs)));
}

} // namespace assay::source
