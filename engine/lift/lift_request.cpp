#include "engine/lift/lift_request.h"

#include "engine/lift/app_entries.h"
#include "engine/lift/lift.h"
#include "engine/lift/tracer.h"
#include "engine/seeds/fuzzing_files.h"
#include "engine/target/import.h"
#include "model/message/texts/lifting.def"

namespace assay {
namespace {

// Its folder says nothing: many keep their targets in one that is named for fuzzing.
bool isFuzzersFile(const Path& file)
{
    return speaksOfFuzzing(file.filename().string()) || usesFuzzer(readBytes(file));
}

Library libraryFor(const LiftRequest& request, const Backends& backends, const Job& job)
{
    return readLibrary(importProject(request.target, request.options.project, backends, job),
                       request.options.jobs, backends, job);
}

void keepThoseAbout(const std::string& symbol, std::vector<Plan>& plans)
{
    std::erase_if(plans, [&](const Plan& plan) {
        const auto isIt = [&](const auto& each) { return each.second.symbol == symbol; };
        return !symbol.empty() && std::ranges::none_of(plan.functions, isIt) &&
               !(plan.appEntry && plan.appEntry->symbol == symbol);
    });
}

std::vector<std::string> droppedFrom(const usage::Trace& trace, const Plan& plan)
{
    std::set<std::string> dropped;
    for (const usage::Event* event : usage::allEvents(trace.events)) {
        if (event->function && !plan.function(event->function->key()))
            dropped.insert(event->function->symbol);
    }
    return {dropped.begin(), dropped.end()};
}

} // namespace

Lifted liftTest(const LiftRequest& request, const Backends& backends, const Job& job)
{
    const Path file = absolutePath(request.file);
    if (isFuzzersFile(file))
        throw Error(ErrorKind::BadInput, text::liftFileIsFuzzer(file));
    Library library = libraryFor(request, backends, job);
    const std::vector<usage::File> files = readUsage(library.target, {file}, 1, backends, job);
    job.throwIfCancelled();
    learnFromFiles(library, files, request.routine);

    const usage::Index index(library, files);
    const auto routine = std::ranges::find(index.routines(), request.routine,
                                           [](const auto& each) { return each.routine->name; });
    if (routine == index.routines().end())
        throw Error(ErrorKind::BadInput, text::liftNoSuchRoutine(file, request.routine));
    Lifted lifted{library.lifted};
    std::erase_if(lifted.plans, [](const Plan& plan) { return plan.appEntry.has_value(); });
    keepThoseAbout(request.only, lifted.plans);
    if (!lifted.plans.empty())
        lifted.dropped = droppedFrom(usage::traceOf(index, *routine), lifted.plans.front());
    return lifted;
}

Lifted liftProgram(const LiftRequest& request, const Backends& backends, const Job& job)
{
    Library library = libraryFor(request, backends, job);
    std::vector<Path> sources;
    std::ranges::transform(library.target.sources, std::back_inserter(sources), absolutePath);
    std::erase_if(sources, isFuzzersFile);
    learnFromFiles(library,
                   readUsage(library.target, sources, request.options.jobs, backends, job));
    job.throwIfCancelled();

    Lifted lifted{std::move(library.lifted)};
    keepThoseAbout(request.only, lifted.plans);
    for (Plan& plan : lifted.plans) {
        const bool takesEither = plan.appEntry && plan.appEntry->symbol == "main";
        if (takesEither && (request.channel == Channel::Stdin || request.channel == Channel::Argv))
            plan.appEntry->channel = request.channel.value_or(Channel::Argv);
    }
    std::erase_if(lifted.plans, [&](const Plan& plan) {
        if (!plan.appEntry || request.wantsSequence)
            return plan.appEntry.has_value() == request.wantsSequence;
        return request.channel && plan.appEntry->channel != request.channel;
    });
    return lifted;
}

} // namespace assay
