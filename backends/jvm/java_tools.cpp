#include "backends/jvm/java_tools.h"

#include "backends/jvm/java_cache.h"
#include "backends/process/process.h"
#include "model/append.h"
#include "model/file/digest.h"
#include "model/message/texts/java_tools.def"
#include "resources/embedded.h"

#include <algorithm>

namespace assay {
namespace {

// The optimising compiler and the parallel collectors cost a short run more than they give.
constexpr std::array quickStartOptions{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                                       "-XX:-UsePerfData", "-Xshare:auto"};

std::vector<EmbeddedFile> sourcesOfPart(const JavaPart& part)
{
    const std::string folder = "jvm/" + part.name + "/";
    std::vector<EmbeddedFile> sources;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.name.starts_with(folder) && file.name.ends_with(".java"))
            sources.push_back(file);
    }
    return sources;
}

void compilePart(const JavaPart& part, const std::vector<Path>& needs, const Path& folder,
                 const std::stop_token& stop)
{
    const ScratchFolder scratch;
    std::vector<Path> files;
    for (const EmbeddedFile& source : sourcesOfPart(part)) {
        files.push_back(scratch / source.name);
        writeFile(files.back(), source.bytes);
    }
    const Command command = javacCommand(files, needs, folder);
    const RunResult result = runProcess(command, stop);
    if (!result.succeeded())
        throw Error(ErrorKind::CannotRun, text::javaPartDoesNotCompile(command.arguments.front()),
                    {command.arguments, result.errors});
}

} // namespace

std::vector<Path> classPathOf(const JavaPart& part, const std::stop_token& stop)
{
    findJdk(); // without one, nothing is worth fetching
    std::vector<Path> classPath;
    const auto need = [&](const Path& entry) {
        if (std::ranges::find(classPath, entry) == classPath.end())
            classPath.push_back(entry);
    };
    for (const FoundJar& jar : requireJars(part.jars, stop))
        need(jar.file);
    for (const JavaPart& other : part.parts)
        std::ranges::for_each(classPathOf(other, stop), need);

    std::vector<std::string> content;
    for (const Path& entry : classPath)
        content.push_back(entry.filename());
    for (const EmbeddedFile& source : sourcesOfPart(part))
        content.emplace_back(source.bytes);
    const Path folder =
        javaCacheFolder() / "classes" / (part.name + "-" + sha256OfParts(content).substr(0, 16));
    makeOnce(folder, [&](const Path& draft) { compilePart(part, classPath, draft, stop); }, stop);
    classPath.insert(classPath.begin(), folder);
    return classPath;
}

std::string joinedClassPath(const std::vector<Path>& entries)
{
    std::string joined;
    for (const Path& entry : entries) {
        if (entry.string().find(':') != std::string::npos)
            throw Error(ErrorKind::BadInput, text::classPathEntryHasColon(entry));
        joined += (joined.empty() ? "" : ":") + entry.string();
    }
    return joined;
}

Command javaCommand(const std::vector<Path>& classPath, const std::string& mainClass,
                    const std::vector<std::string>& arguments,
                    const std::vector<std::string>& options)
{
    Command command{.arguments = {findJdk().java, "-Dfile.encoding=UTF-8"},
                    .environment = javaEnvironment()};
    append(command.arguments, {quickStartOptions.begin(), quickStartOptions.end()});
    append(command.arguments, options);
    command.arguments.insert(command.arguments.end(),
                             {"-cp", joinedClassPath(classPath), mainClass});
    append(command.arguments, arguments);
    return command;
}

RunResult runJavaPart(const JavaPart& part, const std::string& mainClass,
                      const std::vector<std::string>& arguments, const std::stop_token& stop)
{
    const std::string qualified = "assay." + part.name + "." + mainClass;
    return runProcess(javaCommand(classPathOf(part, stop), qualified, arguments), stop);
}

Command javacCommand(const std::vector<Path>& sources, const std::vector<Path>& classPath,
                     const Path& folder)
{
    Command command{.arguments = {findJdk().javac}, .environment = javaEnvironment()};
    for (const std::string option : quickStartOptions)
        command.arguments.push_back("-J" + option);

    // An empty class path would mean the current folder.
    const std::string entries =
        joinedClassPath(classPath.empty() ? std::vector{folder} : classPath);
    command.arguments.insert(command.arguments.end(),
                             {"-J-Duser.language=en", "-proc:none", "-g", "--release",
                              std::to_string(oldestJavaRelease), "-encoding", "UTF-8", "-nowarn",
                              "-sourcepath", "", "-cp", entries, "-d", folder});
    append(command.arguments, {sources.begin(), sources.end()});
    return command;
}

} // namespace assay
