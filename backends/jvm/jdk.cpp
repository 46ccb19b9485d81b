#include "backends/jvm/jdk.h"

#include "backends/jvm/java_cache.h"
#include "backends/process/process.h"
#include "model/file/is_file.h"
#include "model/message/texts/java_tools.def"

#include <charconv>

namespace assay {
namespace {

std::optional<Path> jdkProgramNamedBy(const char* variable)
{
    const auto named = settingOf(variable);
    if (!named)
        return std::nullopt;
    const auto found = named->find('/') == std::string::npos ? findProgram({*named}) : Path(*named);
    if (!found || !isFile(*found))
        throw Error(ErrorKind::CannotRun, text::javaVariableNamesNothing(variable, *named));
    return absolutePath(*found);
}

Path findJavaLauncher()
{
    if (const auto named = jdkProgramNamedBy("JAVA"))
        return *named;
    if (const auto home = settingOf("JAVA_HOME")) {
        const Path java = absolutePath(Path(*home) / "bin" / "java");
        if (!isFile(java))
            throw Error(ErrorKind::CannotRun, text::javaHomeHasNoJava(*home));
        return java;
    }
    if (const auto found = findProgram({"java"}))
        return *found;
    throw Error(ErrorKind::CannotRun, text::jdkMissing(oldestJavaRelease));
}

std::string quotedAfter(std::string_view text, std::string_view lead)
{
    const auto start = text.find(lead);
    if (start == std::string_view::npos)
        return {};
    text.remove_prefix(start + lead.size());
    return std::string(text.substr(0, text.find('"')));
}

// The file saves starting a JVM. A version manager's shim has none beside it.
std::string versionOfJava(const Path& java)
{
    const Path release = java.parent_path().parent_path() / "release";
    if (isFile(release)) {
        if (auto version = quotedAfter(readText(release), "JAVA_VERSION=\""); !version.empty())
            return version;
    }
    const Command command{.arguments = {java, "-version"}, .limits = {.time = Seconds(60)}};
    const RunResult result = runProcess(command, {});
    std::string version = quotedAfter(result.errors, "version \"");
    if (!result.succeeded() || version.empty())
        throw Error(ErrorKind::CannotRun, text::javaDoesNotStart(java),
                    {command.arguments, result.errors});
    return version;
}

int releaseOfJava(std::string_view version)
{
    if (version.starts_with("1.")) // `1.8.0_392` is release 8
        version.remove_prefix(2);
    int release = 0;
    std::from_chars(version.data(), version.data() + version.size(), release);
    return release;
}

} // namespace

Jdk findJdk()
{
    Jdk jdk{.java = std::filesystem::weakly_canonical(findJavaLauncher())};
    jdk.version = versionOfJava(jdk.java);
    jdk.release = releaseOfJava(jdk.version);
    if (jdk.release < oldestJavaRelease)
        throw Error(ErrorKind::CannotRun,
                    text::jdkTooOld(jdk.java, jdk.version, oldestJavaRelease));

    jdk.javac = jdkProgramNamedBy("JAVAC").value_or(jdk.java.parent_path() / "javac");
    if (!isFile(jdk.javac))
        throw Error(ErrorKind::CannotRun, text::jdkIsOnlyARuntime(jdk.java));
    return jdk;
}

std::map<std::string, std::string> javaEnvironment()
{
    return {{"LC_ALL", "C.UTF-8"}};
}

} // namespace assay
