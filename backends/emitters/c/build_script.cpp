#include "backends/emitters/c/build_script.h"

#include "backends/toolchain/flags.h"
#include "engine/emit/emitter.h"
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

// What every compile takes. The language's standard is not the same for all.
Flags sharedFlags(const Target& target)
{
    Flags flags = anchoredIncludes(compileFlags(target));
    std::erase_if(flags, namesStandard);
    flags.emplace_back("-w");
    append(flags, toleranceFlags());
    return flags;
}

Flags ownFlags(const Target& target, const std::string& source)
{
    const auto own = target.sourceFlags.find(source);
    Flags flags = own == target.sourceFlags.end() ? Flags() : anchoredIncludes(own->second);
    std::ranges::copy_if(target.cflags, std::back_inserter(flags), namesStandard);
    return withoutOtherStandard(std::move(flags), source);
}

std::string compileLines(const Target& target)
{
    std::string lines;
    for (std::size_t index = 0; index < target.sources.size(); ++index) {
        const std::string& source = target.sources[index];
        lines += fmt::format("compile library{}{} {}\n", index + 1,
                             moreWords(ownFlags(target, source)), shellQuoted(anchored(source)));
    }
    // From an archive the linker takes only what is called.
    if (!lines.empty())
        lines += "ar rcs \"$objects/library.a\" \"$objects\"/library*.o\n";
    return lines;
}

std::string linkWords(const Target& target)
{
    return (target.sources.empty() ? "" : " \"$objects/library.a\"") + moreWords(linkFlags(target));
}

// The checks that the gates ran with, so that the certificate describes these programs too.
Flags detectorFlags(const Knobs& knobs)
{
    Flags flags{"-g", "-fno-omit-frame-pointer"};
    if (!knobs.optimisation.empty())
        flags.push_back(knobs.optimisation);
    append(flags, sanitizerFlags(Flavour::of(knobs)));
    if (!knobs.sanitizers.empty())
        flags.emplace_back("-fno-sanitize-recover=all");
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
        fmt::arg("flags", moreWords(sharedFlags(plan.target))),
        fmt::arg("sources", compileLines(plan.target)),
        fmt::arg("harness", harnessFileName(plan.target)),
        fmt::arg("harness_flags", moreWords(withHarnessStandard(
                                      ownFlags(plan.target, harnessFileName(plan.target))))),
        fmt::arg("driver_flags", moreWords(driverFlags(plan.target))),
        fmt::arg("libraries", linkWords(plan.target)),
        fmt::arg("environment", plan.knobs.detectLeaks ? "" : "ASAN_OPTIONS=detect_leaks=0 "),
        fmt::arg("options", fuzzerOptions(plan.knobs)));
}

} // namespace assay::source
