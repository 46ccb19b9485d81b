#include "engine/campaign/targets.h"

#include "engine/rank/ranking.h"
#include "engine/run/lines.h"
#include "engine/seeds/starting_inputs.h"
#include "engine/static_gates/static_gates.h"
#include "engine/target/source_folder.h"
#include "engine/triage/origins.h"
#include "model/format/plan_file.h"
#include "model/message/texts/campaign_file.def"
#include "model/message/texts/files.def"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t mostNamesListed = 8;

bool isPlanOrSource(const Path& file)
{
    return isAnyOf(file.extension().string(), words(".json", ".java", ".class", ".jar")) ||
           isSourceFile(file);
}

// Each shipped harness has a folder of its name, in which the files are named alike.
std::string nameOfFile(const Path& file)
{
    const Path stem = file.stem().extension() == ".plan" ? file.stem().stem() : file.stem();
    const bool isShipped = (stem == "plan" || stem == "harness" || stem == "Harness") &&
                           isThere(file.parent_path() / "plan.json");
    return isShipped ? file.parent_path().filename() : stem;
}

std::string libraryNameOf(const CampaignTarget& target)
{
    return target.name.substr(0, target.name.find(':'));
}

template <class Items, class Name>
std::string someNamesOf(const Items& items, Name name)
{
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), name);
    if (names.size() > mostNamesListed) {
        names.resize(mostNamesListed);
        names.emplace_back("...");
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

// By its name, or the best one that feeds a function of that name, or with no name the best of all.
Path planOfProject(const CampaignTarget& target, Project* project)
{
    const auto nameOf = [](const StoredTarget& stored) { return stored.target.name; };
    const auto libraries = project ? project->targets() : std::vector<StoredTarget>();
    if (libraries.empty())
        throw Error(ErrorKind::BadInput, text::campaignProjectIsEmpty(target.name));
    const auto library = std::ranges::find(libraries, libraryNameOf(target), nameOf);
    if (library == libraries.end())
        throw Error(ErrorKind::BadInput,
                    text::campaignNoSuchLibrary(target.name, someNamesOf(libraries, nameOf)));

    const std::size_t colon = target.name.find(':');
    const std::string wanted = colon == std::string::npos ? "" : target.name.substr(colon + 1);
    const std::vector<Standing> rows = rank(project->standings(library->id)).rows;
    auto row = std::ranges::find(rows, wanted, &Standing::name);
    if (row == rows.end())
        row = std::ranges::find_if(
            rows, [&](const Standing& each) { return wanted.empty() || each.entry == wanted; });
    const auto plan = row == rows.end() ? std::nullopt : project->plan(row->id);
    if (!plan)
        throw Error(ErrorKind::BadInput,
                    text::campaignNoSuchPlan(target.name, someNamesOf(rows, &Standing::name)));

    // A plan that was lifted from a hand-written harness stands for that file.
    const auto stored = project->certificate(plan->id);
    const auto recipe = stored ? stored->certificate.recipe : std::nullopt;
    return recipe && recipe->authoredHarness ? Path(recipe->authoredHarness->path) : plan->file;
}

void requireThere(const std::vector<std::string>& paths)
{
    for (const std::string& path : paths) {
        if (!path.empty() && !isThere(path))
            throw Error(ErrorKind::BadInput, text::fileMissing(path));
    }
}

bool namesLibrary(const TargetRequest& library)
{
    return library != TargetRequest{.name = library.name, .seedDirs = library.seedDirs};
}

TargetRequest libraryOfHarness(const CampaignTarget& target, const CampaignRequest& request,
                               Project& project)
{
    if (namesLibrary(request.target))
        return request.target;
    for (const StoredTarget& stored : project.targets()) {
        if (stored.target.name == libraryNameOf(target))
            return stored.request;
    }
    return target.library;
}

} // namespace

CampaignTarget targetNamed(const std::string& typed, const Path& folder)
{
    const std::size_t colon = isThere(folder / typed) ? std::string::npos : typed.find(':');
    const std::size_t start = colon == std::string::npos ? 0 : colon + 1;
    Path file = absolutePath(folder / typed.substr(start));
    if (start < typed.size() && isThere(file / "plan.json"))
        file /= "plan.json";
    if (!isPlanOrSource(file))
        return {typed};
    return {typed.substr(0, start) + nameOfFile(file), file};
}

bool namesCompiledHarness(const CampaignTarget& target)
{
    return !target.file.empty() && !isPlanOrSource(target.file) && !isThere(target.file) &&
           !target.library.classPath.empty();
}

Path checkedFileOf(const CampaignTarget& target, Project* project)
{
    const TargetRequest& library = target.library;
    for (const auto& paths :
         {library.headers, library.sources, library.includeDirs, library.seedDirs})
        requireThere(paths);
    requireThere({library.compileCommands, library.projectFolder});
    if (!target.dictionary.empty())
        readDictionary(target.dictionary);
    if (namesCompiledHarness(target))
        return Path(target.file).filename();
    requireThere({target.file});

    Path file = target.file.empty() ? planOfProject(target, project) : Path(target.file);
    if (!isPlanOrSource(file))
        throw Error(ErrorKind::BadInput, text::campaignNotPlanOrHarness(file));
    if (file.extension() == ".json") {
        const Plan plan = readPlanFile(file);
        if (standingOf(plan, validate(plan)).blocks > 0)
            throw Error(ErrorKind::BadInput, text::campaignPlanBlocked(file));
    }
    return file;
}

FindingOrigin originOfTarget(const CampaignTarget& target, const CampaignRequest& request,
                             Project& project, const Backends& backends, const Job& job)
{
    TriageRequest subject{.subject = checkedFileOf(target, &project),
                          .target = target.library,
                          .options = request.options,
                          .timeoutSeconds = target.timeoutSeconds};
    if (subject.subject.extension() != ".json" && !namesLibrary(target.library))
        subject.target = libraryOfHarness(target, request, project);
    if (!namesLibrary(subject.target))
        subject.target.seedDirs.clear();

    FindingOrigin origin = originOf(subject, project, backends, job);
    std::vector<std::string>& seeds = origin.target.seedDirs;
    for (const auto& folders : {target.library.seedDirs, request.target.seedDirs}) {
        for (const std::string& folder : folders) {
            if (std::ranges::count(seeds, absolutePath(folder).string()) == 0)
                seeds.push_back(absolutePath(folder));
        }
    }
    return origin;
}

} // namespace assay
