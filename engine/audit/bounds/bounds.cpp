#include "engine/audit/bounds/bounds.h"

#include "engine/audit/bounds/build_files.h"
#include "engine/audit/bounds/hidden_leaks.h"
#include "engine/audit/bounds/projects.h"
#include "engine/audit/bounds/settings.h"
#include "engine/audit/harness_reader.h"
#include "engine/ordering.h"
#include "engine/run/lines.h"
#include "model/message/texts/build_bounds.def"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <fstream>
#include <set>

namespace assay {
namespace {

using bounds::Bounds;
using bounds::LinedText;

constexpr std::size_t largestBuildFile = mebibyte;
constexpr std::size_t largestSource = 32 * mebibyte;

bool isScript(const Path& file)
{
    if (file.has_extension())
        return isAnyOf(lowered(file.extension().string()), words(".sh", ".bash"));
    std::array<char, 64> line{};
    std::ifstream(file).getline(line.data(), line.size());
    const std::string_view first = line.data();
    return first.starts_with("#!") && contains(first, "sh");
}

// Only its name tells whether a script builds the fuzzers or starts them.
BoundScope scopeOf(const Path& script)
{
    const std::string name = lowered(script.filename().string());
    const bool starts = containsAny(name, words("fuzz", "run")) &&
                        !containsAny(name, words("build", "compile", "test", "setup", "install"));
    return starts ? BoundScope::Fuzzing : BoundScope::Building;
}

Bounds boundsIn(const Path& file, const HarnessReader& reader)
{
    const auto lined = [&] { return LinedText::ofFile(readText(file, largestBuildFile)); };
    const std::string extension = lowered(file.extension().string());
    if (extension == ".options")
        return bounds::inOptionsFile(lined(), file.stem() == "default" ? "" : file.stem());
    if (file.filename() == "project.yaml")
        return bounds::inProjectFile(
            reader.readProjectYaml(readText(file, largestBuildFile), file));
    if (file.stem() == "Dockerfile" || extension == ".dockerfile")
        return bounds::inDockerfile(lined());
    if (isAnyOf(extension, words(".c", ".cc", ".cpp", ".cxx")))
        return bounds::inSource(readText(file, largestSource), file.stem());
    return isScript(file) ? bounds::inScript(lined(), scopeOf(file)) : Bounds();
}

// A variable's value is met wherever it is used. It counts once, and as lasting if any use does.
void add(Bounds found, const Path& file, ProjectBounds& project)
{
    sortStably(found, [](const Bound& each) { return std::pair(each.location.line, each.scope); });
    std::set<std::tuple<int, std::string, std::string>> lasting;
    for (Bound& bound : found) {
        bound.location.file = file;
        if (bound.fuzzer == "*")
            bound.fuzzer.clear();
        const std::tuple key(bound.location.line, bound.setting, bound.value);
        const bool lasts = bound.scope == BoundScope::Fuzzing;
        Bounds& list = lasts ? project.bounds : project.buildOnly;
        if (lasts)
            lasting.insert(key);
        if ((lasts || !lasting.contains(key)) && std::ranges::count(list, bound) == 0)
            list.push_back(std::move(bound));
    }
}

} // namespace

bool ProjectBounds::hidesLeaks() const
{
    return std::ranges::any_of(bounds, bounds::switchesLeaksOff, &Bound::setting);
}

BoundsResult findBounds(const BoundsRequest& request, const Backends& backends, const Job& job)
{
    job.stage(text::boundsReading());
    BoundsResult result;
    for (const auto& [folder, files] : bounds::filesByProject(request.paths, job)) {
        ProjectBounds& project = result.projects.emplace_back();
        project.name = folder.filename();
        project.folder = folder;
        for (const Path& file : files) {
            job.throwIfCancelled();
            try {
                add(boundsIn(file, *backends.harnessReader), file, project);
            } catch (const Error& error) {
                result.unread.push_back({file, error.message()});
            }
        }
    }
    if (request.crossReference)
        bounds::findHiddenLeaks(result.projects, request.jobs, backends, job);
    return result;
}

} // namespace assay
