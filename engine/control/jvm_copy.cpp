#include "engine/control/jvm_copy.h"

#include "engine/certify/builds.h"
#include "engine/control/control_program.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/planter.h"
#include "engine/run/lines.h"
#include "model/message/texts/control.def"

#include <cmath>
#include <fmt/ranges.h>
#include <sstream>

namespace assay {
namespace {

constexpr int exitOfHungJvm = 70; // as resources/jvm/trial/TimedHarness.java has it
constexpr Seconds longestTrack{300};

std::vector<sites::Node> callGraphOf(const CodeMap& code, const Plan& plan)
{
    std::vector<sites::Node> nodes{{std::string(sites::entryKey)}};
    for (const Step* step : plan.calls()) {
        if (const Function* function = plan.function(step->call()->function))
            nodes.front().uses.push_back(function->linkName);
    }
    for (const MappedMethod& method : code.methods) {
        sites::Node& node = nodes.emplace_back(sites::Node{method.linkName});
        for (const int callee : method.callees)
            node.uses.push_back(code.methods.at(static_cast<std::size_t>(callee)).linkName);
    }
    return nodes;
}

Footprint footprintIn(std::string_view line, const SiteMap& map)
{
    std::istringstream numbers{std::string(line)};
    Footprint footprint;
    std::int64_t nanoseconds = 0;
    numbers >> nanoseconds >> footprint.heapGained >> footprint.descriptorsGained;
    footprint.time = std::chrono::nanoseconds(nanoseconds);
    for (SiteId id = 0; numbers >> id && id < map.sites().size();) {
        const MappedFunction& method = map.functions()[map.sites()[id].function];
        footprint.edges.push_back({javaMethodNumber(*method.keys.begin()), id - method.body});
    }
    return footprint;
}

} // namespace

ControlHarness linkWithJvmCopy(HarnessTrial& trial)
{
    const JvmBackends& jvm = *trial.backends.jvm;
    const std::stop_token& stop = trial.job.stop;
    ControlCopy copy = jvm.planter->plant(trial.built.library, stop);
    copy.map.add(
        {.nodes = callGraphOf(*jvm.classReader->readCode(trial.plan.target, stop), trial.plan)});
    Program program = jvm.planter->link(copy, trial.built.program, trial.plan.knobs,
                                        trial.builds.newFolder(), stop);
    return {std::move(program), std::move(copy.map), std::move(copy.unreadSources)};
}

TrackedRun trackOnCopy(const ControlHarness& harness, const Device& device,
                       const Itinerary& itinerary, const std::stop_token& stop)
{
    const ScratchFolder folder(harness.program.file.parent_path());
    writeFile(folder / "inputs", packedInputs(itinerary.inputs));
    writeFile(folder / "order", fmt::to_string(fmt::join(itinerary.order, "\n")));
    const Command command{
        .arguments = {harness.program.file, "track",
                      std::to_string(harness.map.sites().size() / 8 + 1),
                      std::to_string(std::llround(itinerary.timeEach.count() * 1000)),
                      std::to_string(itinerary.stir), itinerary.withEdges ? "sites" : "growth"},
        .workFolder = folder.path(),
        .limits = {.time = itinerary.timeEach + longestTrack, .outputBytes = mebibyte}};
    const RunResult result = device.run(command, stop);
    if (!isThere(folder / "footprints"))
        throw Error(ErrorKind::CannotRun, text::controlDoesNotStart(),
                    {command.arguments, result.errors});

    TrackedRun run{.timedOut = result.ending == Ending::TimedOut ||
                               (result.ending == Ending::Exited && result.code == exitOfHungJvm),
                   .reports = parseReports(result.errors)};
    const std::string footprints = readBytes(folder / "footprints");
    for (const std::string_view line : linesOf(footprints))
        run.footprints.push_back(footprintIn(line, harness.map));
    if (!run.reports.empty() && run.footprints.size() < itinerary.order.size())
        run.reports.back().input = itinerary.inputs[itinerary.order[run.footprints.size()]];
    return run;
}

std::int64_t javaMethodNumber(std::string_view linkName)
{
    std::uint32_t hash = 0;
    for (const char letter : linkName)
        hash = 31 * hash + static_cast<unsigned char>(letter);
    return static_cast<std::int32_t>(hash);
}

} // namespace assay
