#include "engine/triage/jvm/java_harness.h"

#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "engine/run/lines.h"
#include "engine/run/logs/java_frames.h"
#include "model/append.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/triage.def"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

constexpr std::size_t maxJavaHarnessBytes = 16 * mebibyte;

struct CompiledHarness {
    std::string name;
    Path entry; // of the class path
};

bool hasJavaExtension(const Path& file)
{
    return isAnyOf(file.extension().string(), words(".java", ".class", ".jar"));
}

bool isClassName(const Path& subject)
{
    std::error_code ignored;
    return !std::filesystem::exists(subject, ignored) && !subject.has_parent_path() &&
           !hasJavaExtension(subject) && subject.extension() != ".json";
}

// A class file holds its own name after that name's length, and lies in the folders of its package.
CompiledHarness harnessInClassFile(const Path& file)
{
    const std::string bytes = readBytes(file, maxJavaHarnessBytes);
    std::optional<CompiledHarness> found;
    std::string name = file.stem();
    for (Path root = file.parent_path();; root = root.parent_path()) {
        const std::string length{static_cast<char>(name.size() >> 8U),
                                 static_cast<char>(name.size())};
        if (contains(bytes, length + name))
            found = {name, root};
        if (!root.has_relative_path())
            break;
        name.insert(0, root.filename().string() + '/');
    }
    if (!found || !contains(bytes, logs::javaEntryPoint))
        throw Error(ErrorKind::BadInput, text::javaHarnessNotClass(file));
    std::ranges::replace(found->name, '/', '.');
    return *found;
}

CompiledHarness onlyHarnessIn(const Path& entry, const Backends& backends, const Job& job)
{
    const auto code = backends.jvm->classReader->readCode(
        {.language = Language::Jvm, .sources = {entry}}, job.stop);
    std::set<std::string> names;
    for (const MappedMethod& method : code->methods) {
        if (method.name == logs::javaEntryPoint)
            names.insert(method.className);
    }
    if (names.empty())
        throw Error(ErrorKind::BadInput, text::javaHarnessNone(entry));
    if (names.size() > 1)
        throw Error(ErrorKind::BadInput,
                    text::javaHarnessSeveral(entry, fmt::format("{}", fmt::join(names, ", "))));
    return {*names.begin(), entry};
}

// The first entry of a class path is taken for the library, but people put the harness's first.
void addAsDependency(Target& target, const std::string& entry)
{
    const bool isTakenForLibrary = target.sources == std::vector{entry};
    if (isTakenForLibrary && !target.linkLibs.empty())
        std::swap(target.sources.front(), target.linkLibs.front());
    else if (!isTakenForLibrary && std::ranges::count(target.linkLibs, entry) == 0)
        target.linkLibs.push_back(entry);
}

} // namespace

bool namesJavaHarness(const TriageRequest& request)
{
    std::error_code ignored;
    return hasJavaExtension(request.subject) ||
           (isJvm(request.target) && (isClassName(request.subject) ||
                                      std::filesystem::is_directory(request.subject, ignored)));
}

void addJavaHarness(FindingOrigin& origin, const Path& subject, const Backends& backends,
                    const Job& job)
{
    if (isClassName(subject)) {
        origin.name = subject;
        return;
    }
    const Path file = absolutePath(subject);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored))
        throw Error(ErrorKind::BadInput, text::subjectMissing(file));
    origin.file = file;
    if (file.extension() == ".java") {
        origin.name = file.filename();
        origin.text = readText(file, maxJavaHarnessBytes);
        std::erase(origin.target.sources, origin.file);
        append(origin.target.cflags, {"-sourcepath", file.parent_path()});
        return;
    }
    const CompiledHarness compiled = file.extension() == ".class"
                                         ? harnessInClassFile(file)
                                         : onlyHarnessIn(file, backends, job);
    origin.name = compiled.name;
    addAsDependency(origin.target, compiled.entry);
}

bool isCompiledHarness(const FindingOrigin& origin)
{
    return origin.kind == SubjectKind::Harness && isJvm(origin.target) &&
           !origin.name.ends_with(".java");
}

Path sourceOfJavaHarness(const FindingOrigin& origin)
{
    if (!isCompiledHarness(origin))
        return origin.name;
    const std::string simple = origin.name.substr(origin.name.rfind('.') + 1);
    return simple.substr(0, simple.find('$', 1)) + ".java";
}

} // namespace assay
