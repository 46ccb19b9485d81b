#include "backends/jvm/toolchain/javac.h"

#include "backends/jvm/java_cache.h"
#include "backends/jvm/java_tools.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/file/digest.h"
#include "model/message/texts/java_tools.def"

namespace assay {
namespace {

// The JVM's own snapshot of javac's classes takes a third off each start. A JVM that cannot write
// or use one goes on without it.
Path snapshotOfJavac(const std::stop_token& stop)
{
    const Jdk jdk = findJdk();
    const Path folder =
        javaCacheFolder() / "javac" / sha256OfParts({jdk.javac, jdk.version}).substr(0, 16);
    const auto take = [&](const Path& draft) {
        const ScratchFolder scratch;
        writeFile(scratch / "Sample.java", "class Sample { Object run() { return \"\" + this; } }");
        Command command = javacCommand({scratch / "Sample.java"}, {}, scratch.path());
        command.arguments.push_back("-J-XX:ArchiveClassesAtExit=" + (draft / "javac.jsa").string());
        runProcess(command, stop);
    };
    makeOnce(folder, take, stop);
    return folder / "javac.jsa";
}

std::string javacWordAfter(std::string_view said, std::string_view lead, std::string_view tail)
{
    for (const std::string_view line : linesOf(said)) {
        if (const auto rest = textAfter(line, lead); rest && rest->ends_with(tail))
            return std::string(rest->substr(0, rest->size() - tail.size()));
    }
    return {};
}

std::optional<Message> faultOfClassPath(std::string_view said)
{
    if (contains(said, "class file has wrong version"))
        return text::javaClassNeedsNewerJdk(javacWordAfter(said, "bad class file: ", ""),
                                            findJdk().version);
    if (const auto name = javacWordAfter(said, "class file for ", " not found"); !name.empty())
        return text::javaHarnessLacksClass(name);
    if (const auto name = javacWordAfter(said, "error: package ", " does not exist"); !name.empty())
        return text::javaSourceLacksPackage(name);
    return std::nullopt;
}

} // namespace

void compileJava(const std::vector<Path>& sources, const std::vector<Path>& classPath,
                 const Path& folder, const Message& failure, const std::stop_token& stop)
{
    Command command = javacCommand(sources, classPath, folder);
    const std::vector<std::string> shown = command.arguments;
    command.arguments.push_back("-J-XX:SharedArchiveFile=" + snapshotOfJavac(stop).string());
    const RunResult result = runProcess(command, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::BadInput, faultOfClassPath(result.errors).value_or(failure),
                    {shown, result.errors});
}

} // namespace assay
