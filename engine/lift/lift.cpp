#include "engine/lift/lift.h"

#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/lift/app_entries.h"
#include "engine/lift/lifted_plans.h"
#include "engine/lift/precedents.h"
#include "engine/lift/tested_facts.h"
#include "engine/lift/tracer.h"
#include "engine/lift/usage_files.h"
#include "engine/lift/variadic_uses.h"
#include "model/message/texts/lifting.def"

namespace assay {

void learnFromUsage(Library& library, int jobs, const Backends& backends, const Job& job)
{
    if (backendsFor(backends, library.target).usageReader)
        learnFromFiles(library,
                       readUsage(library.target, chooseUsageFiles(library), jobs, backends, job));
}

std::vector<usage::File> readUsage(const Target& target, const std::vector<Path>& paths, int jobs,
                                   const Backends& backends, const Job& job)
{
    std::vector<usage::File> files(paths.size());
    try {
        inParallel(paths.size(), jobs, job.stop, [&](std::size_t at, const std::stop_token& stop) {
            job.stage(text::liftReading(paths[at].filename().string()));
            files[at] = backends.usageReader->read(target, paths[at].string(), stop);
        });
    } catch (const Cancelled&) {
        std::erase_if(files, [](const usage::File& file) { return file.path.empty(); });
    }
    return files;
}

void learnFromFiles(Library& library, const std::vector<usage::File>& files,
                    std::string_view routine)
{
    if (files.empty())
        return;
    usage::renameMains(library.target, files);
    const usage::Index index(library, files);
    std::vector<usage::Trace> traces = usage::traceAll(index);
    library.precedents = usage::findPrecedents(index);
    usage::learnTestedFacts(library, traces);
    usage::learnVariadicUses(library, traces);

    std::erase_if(traces, [&](const usage::Trace& trace) {
        return !routine.empty() && trace.routine != routine;
    });
    library.lifted = usage::liftPlans(library, traces);
    std::ranges::move(usage::appEntryPlans(library, files), std::back_inserter(library.lifted));
}

Production produceLifted(const Library& library)
{
    return {.plans = library.lifted};
}

} // namespace assay
