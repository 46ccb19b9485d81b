#include "backends/jvm/toolchain/launcher.h"

#include "backends/jvm/toolchain/class_path_entry.h"
#include "backends/jvm/toolchain/jazzer_agent.h"
#include "engine/devices/devices.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/lines.h"
#include "model/append.h"
#include "model/file/shell_words.h"
#include "model/message/texts/java_tools.def"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace assay {
namespace {

constexpr int roomForJvmMb = 512;

// More than a replay has, so that an overflow that is found here overflows there too.
constexpr int fuzzingStackKb = jvmStackKb * 5 / 4;

// The optimising compiler doubles the work of Jazzer's start, and pays that back only in a long
// run. Jazzer unpacks megabytes on each start, and leaves them if it is killed.
constexpr std::string_view launcherTemplate = R"(#!/bin/sh
set -f
heap=${{ASSAY_HEAP_MB:-{heap}}}
tiers=4
[ "${{ASSAY_SECONDS:-0}}" -lt 120 ] && tiers=1
temporary=${{TMPDIR:-/tmp}}
if [ -n "$ASSAY_FAULTS" ]; then
    temporary=$PWD/java-temporary
    rm -rf "$temporary" && mkdir "$temporary"
fi
export LC_ALL=C.UTF-8
exec {java} "-Xmx${{heap}}m" "-Djava.io.tmpdir=$temporary" -XX:TieredStopAtLevel=$tiers \
    $ASSAY_JAVA_OPTIONS {program} "$@"
)";

std::string launcherText(std::vector<std::string> options, const std::vector<Path>& classPath,
                         const std::string& program)
{
    options.insert(options.begin(), findJdk().java);
    append(options, harnessJvmOptions());
    append(options, {"-cp", joinedClassPath(classPath)});
    return fmt::format(launcherTemplate, fmt::arg("heap", jvmHeapMb({})),
                       fmt::arg("java", shellLine(options)), fmt::arg("program", program));
}

std::set<std::string> packagePatternsOf(const std::vector<Path>& entries)
{
    std::set<std::string> patterns;
    for (const Path& entry : entries) {
        for (const std::string& file : filesInEntry(entry, ".class")) {
            const std::string name = classNameOfFile(file);
            if (!file.starts_with("META-INF/") && name != "module-info")
                patterns.insert(name.substr(0, name.rfind('.') + 1) + "*");
        }
    }
    return patterns;
}

std::string wordAfter(std::string_view text, std::string_view marker)
{
    const std::string_view rest = textAfter(text, marker).value_or("");
    std::string word(rest.substr(0, rest.find_first_of(" \r\n")));
    std::ranges::replace(word, '/', '.');
    return word;
}

} // namespace

JavaPart runnerPart()
{
    return {"runner", {Jar::Jazzer, Jar::JazzerApi}};
}

std::vector<std::string> harnessJvmOptions()
{
    return {"-ea",
            "-Dfile.encoding=UTF-8",
            "-Djava.awt.headless=true",
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+ErrorFileToStderr",
            "-XX:+DisplayVMOutputToStderr"};
}

std::vector<std::string> jazzerArguments(const JvmProgram& program, const std::string& runnerClass,
                                         bool countsEdges)
{
    std::vector<std::string> arguments{"--target_class=assay.runner." + runnerClass,
                                       "--custom_hook_excludes=assay.runner.**"};
    if (!countsEdges) {
        arguments.emplace_back("--instrumentation_excludes=**");
        return arguments;
    }
    const std::vector<Path>& library = program.library.underTest;
    const auto patterns =
        packagePatternsOf(library.empty() ? std::vector{program.classes} : library);
    arguments.push_back(fmt::format("--instrumentation_includes={}", fmt::join(patterns, ":")));
    if (!library.empty())
        arguments.push_back(
            fmt::format("--instrumentation_excludes={0}:{0}$*", program.harnessClass));
    return arguments;
}

std::string jazzerLauncher(const JvmProgram& program, const std::stop_token& stop)
{
    std::vector<Path> classPath = classPathOf(runnerPart(), stop);
    append(classPath, program.classPath());
    return launcherText(
        {"-javaagent:" + jazzerAgentJar(stop).string(), fmt::format("-Xss{}k", fuzzingStackKb),
         "-Dassay.harness=" + program.harnessClass},
        classPath,
        fmt::format("{} {} \"-rss_limit_mb=$((2 * heap + {}))\"", jazzerMainClass,
                    shellLine(jazzerArguments(program, "FuzzTarget", true)), roomForJvmMb));
}

std::string plainLauncher(const JvmProgram& program, const std::string& mainClass,
                          const std::stop_token& stop)
{
    std::vector<Path> classPath = program.classPath();
    classPath.push_back(requireJars({Jar::JazzerApi}, stop).front().file);
    return launcherText({fmt::format("-Xss{}k", jvmStackKb)}, classPath, shellQuoted(mainClass));
}

std::size_t jvmMemoryLimit(const Knobs& knobs)
{
    return static_cast<std::size_t>((4 * jvmHeapMb(knobs)) + (2 * roomForJvmMb)) * mebibyte;
}

void requireDeviceWithJvm(const Device& device)
{
    if (!isThisMachine(device.name()))
        throw Error(ErrorKind::CannotRun, text::jvmOnlyOnThisMachine(device.name()));
}

Error whyHarnessDidNotStart(const JvmProgram& program, Transcript transcript)
{
    const std::string& harness = program.harnessClass;
    const std::string missing = wordAfter(transcript.output, "ClassNotFoundException: ");
    const std::string tooNew = wordAfter(transcript.output, "UnsupportedClassVersionError: ");
    const auto failure = [&](ErrorKind kind, Message why) {
        return Error(kind, std::move(why), std::move(transcript));
    };
    if (!tooNew.empty())
        return failure(ErrorKind::BadInput,
                       text::javaClassNeedsNewerJdk(tooNew, findJdk().version));
    if (!missing.empty())
        return failure(ErrorKind::BadInput, text::javaHarnessLacksClass(missing));
    if (contains(transcript.output, "NoSuchMethodException: " + harness + ".fuzzerTestOneInput"))
        return failure(ErrorKind::BadInput, text::javaHarnessLacksEntry(harness));
    if (contains(transcript.output, "assay.runner.Entry.<init>"))
        return failure(ErrorKind::BadInput, text::javaHarnessFailsToInitialise(harness));
    return failure(ErrorKind::CannotRun, text::jvmDoesNotStart());
}

} // namespace assay
