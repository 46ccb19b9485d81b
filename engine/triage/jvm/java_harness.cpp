#include "engine/triage/jvm/java_harness.h"

#include "engine/jvm/class_path.h"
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
    std::string entry; // of the class path; empty if only the name was given
};

bool hasJavaExtension(const Path& file)
{
    return isAnyOf(file.extension().string(), words(".java", ".class", ".jar"));
}

bool isClassName(const Path& subject)
{
    return !isThere(subject) && !subject.has_parent_path() && !hasJavaExtension(subject) &&
           subject.extension() != ".json";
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

// Binary names, of the outermost classes alone for `others`.
struct ClassesOfEntry {
    std::set<std::string> harnesses;
    std::set<std::string> others;
};

ClassesOfEntry classesIn(const Path& entry, const Backends& backends, const Job& job)
{
    const auto code = backends.jvm->classReader->readCode(
        {.language = Language::Jvm, .sources = {entry}}, job.stop);
    ClassesOfEntry classes;
    for (const MappedMethod& method : code->methods) {
        classes.others.insert(method.className.substr(0, method.className.find('$')));
        if (method.name == logs::javaEntryPoint)
            classes.harnesses.insert(method.className);
    }
    std::erase_if(classes.others,
                  [&](const auto& name) { return classes.harnesses.contains(name); });
    return classes;
}

CompiledHarness onlyHarnessIn(const Path& entry, const Backends& backends, const Job& job)
{
    const std::set<std::string> names = classesIn(entry, backends, job).harnesses;
    if (names.empty())
        throw Error(ErrorKind::BadInput, text::javaHarnessNone(entry));
    if (names.size() > 1)
        throw Error(ErrorKind::BadInput,
                    text::javaHarnessSeveral(entry, fmt::format("{}", fmt::join(names, ", "))));
    return {*names.begin(), entry};
}

// The first entry of a class path is taken for the library, but people put the harness's first.
void takeHarnessesOutOfLibrary(Target& target, const std::string& harness, const Backends& backends,
                               const Job& job)
{
    if (target.sources.size() == 1 && !target.linkLibs.empty() &&
        !target.sources.front().ends_with(".java") &&
        holdsJavaName(target.sources.front(), harness) &&
        classesIn(target.sources.front(), backends, job).others.empty())
        std::swap(target.sources.front(), target.linkLibs.front());
}

CompiledHarness compiledHarnessAt(const Path& subject, const Backends& backends, const Job& job)
{
    if (isClassName(subject))
        return {subject};
    const Path file = absolutePath(subject);
    return file.extension() == ".class" ? harnessInClassFile(file)
                                        : onlyHarnessIn(file, backends, job);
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
    Target& target = origin.target;
    if (!isClassName(subject)) {
        origin.file = absolutePath(subject);
        if (!isThere(origin.file))
            throw Error(ErrorKind::BadInput, text::subjectMissing(origin.file));
    }
    if (subject.extension() == ".java") {
        origin.name = subject.filename();
        origin.text = readText(origin.file, maxJavaHarnessBytes);
        std::erase(target.sources, origin.file);
        append(target.cflags, {"-sourcepath", Path(origin.file).parent_path()});
        return;
    }
    const auto [name, entry] = compiledHarnessAt(subject, backends, job);
    origin.name = name;
    if (!entry.empty() && std::ranges::count(target.sources, entry) == 0 &&
        std::ranges::count(target.linkLibs, entry) == 0)
        target.linkLibs.push_back(entry);
    takeHarnessesOutOfLibrary(target, name, backends, job);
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
