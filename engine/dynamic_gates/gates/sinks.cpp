// D4: of the dangerous operations that the call graph leads to, some input must reach at least one.
#include "engine/control/experiment.h"
#include "engine/dynamic_gates/dynamic_gates.h"
#include "model/message/texts/control.def"

namespace assay {
namespace {

constexpr Code noSinkReached{"D4.NO_SINK_REACHED"};
constexpr Code narrowSurface{"D4.NARROW_SURFACE"};
constexpr Code traceCutShort{"D4.CUT_SHORT"};
constexpr Code sourceUnread{"D4.SOURCE_UNREAD"};
constexpr Code entryNotFound{"D4.ENTRY_NOT_FOUND"};

constexpr double narrowFraction = 0.25;
constexpr std::int64_t mostListed = 500; // of each outcome

// Fail: the call graph leads there, and no input did. NotApplicable: it does not lead there.
Outcome outcomeOf(const MappedSite& site, bool reached, const ControlExperiment& experiment)
{
    if (reached)
        return Outcome::Pass;
    if (!experiment.reachable[site.function])
        return Outcome::NotApplicable;
    return site.watched ? Outcome::Fail : Outcome::NotRun;
}

Message describe(const sites::Site& site)
{
    using enum sites::SinkKind;
    static const std::map<sites::SinkKind, Sentence<1>> named{
        {Copy, text::sinkCopy},
        {Allocation, text::sinkAllocation},
        {Free, text::sinkFree},
        {Format, text::sinkFormat},
        {Cast, text::sinkCast},
        {Inflation, text::sinkInflation},
        {Regex, text::sinkRegex},
        {File, text::sinkFile},
        {Network, text::sinkNetwork},
        {Xml, text::sinkXml},
        {Query, text::sinkQuery},
        {Reflection, text::sinkReflection},
        {Script, text::sinkScript},
        {Command, text::sinkCommand},
        {Deserialisation, text::sinkDeserialisation}};
    return site.sink == Indexing ? text::sinkIndexing()
                                 : named.at(site.sink.value())(site.operation);
}

std::vector<Exhibit> sinksOf(const ControlExperiment& experiment)
{
    const SiteMap& map = experiment.harness->map;
    std::vector<Exhibit> sinks;
    for (SiteId id = 0; id < map.sites().size(); ++id) {
        const MappedSite& each = map.sites()[id];
        if (each.site.sink)
            sinks.push_back({describe(each.site),
                             outcomeOf(each, experiment.trace->reached[id], experiment),
                             map.functions()[each.function].name, each.site.location});
    }
    return sinks;
}

std::vector<Exhibit> functionsNotEntered(const ControlExperiment& experiment)
{
    const SiteMap& map = experiment.harness->map;
    std::vector<Exhibit> functions;
    for (std::size_t index = 0; index < map.functions().size(); ++index) {
        const MappedFunction& function = map.functions()[index];
        const Outcome outcome =
            outcomeOf(map.sites()[function.body], experiment.entered[index], experiment);
        const Message what = outcome == Outcome::NotApplicable ? text::functionOutOfReach()
                             : outcome == Outcome::Fail        ? text::functionNeverEntered()
                                                               : text::functionNotWatched();
        if (outcome != Outcome::Pass)
            functions.push_back({what, outcome, function.name, function.location});
    }
    return functions;
}

// What was missed comes first.
ExhibitList listOf(std::string key, Message title, const std::vector<Exhibit>& exhibits)
{
    ExhibitList list{std::move(key), std::move(title)};
    for (const Outcome outcome :
         {Outcome::Fail, Outcome::NotRun, Outcome::NotApplicable, Outcome::Pass}) {
        std::int64_t listed = 0;
        for (const Exhibit& exhibit : exhibits) {
            if (exhibit.outcome == outcome && ++listed <= mostListed)
                list.exhibits.push_back(exhibit);
        }
    }
    list.leftOut = std::ssize(exhibits) - std::ssize(list.exhibits);
    return list;
}

struct SinkCounts {
    explicit SinkCounts(const std::vector<Exhibit>& sinks)
        : all(std::ssize(sinks)),
          reachable(all - std::ranges::count(sinks, Outcome::NotApplicable, &Exhibit::outcome)),
          reached(std::ranges::count(sinks, Outcome::Pass, &Exhibit::outcome)),
          missed(std::ranges::count(sinks, Outcome::Fail, &Exhibit::outcome))
    {
    }

    double fraction() const { return static_cast<double>(reached) / static_cast<double>(all); }

    std::int64_t all;
    std::int64_t reachable;
    std::int64_t reached;
    std::int64_t missed;
};

std::vector<Measurement> evidenceOf(const SinkCounts& sinks, const ControlExperiment& experiment)
{
    return {{"fraction", text::measuredSinkFraction(), sinks.fraction()},
            {"sinks", text::measuredSinks(), sinks.all},
            {"sinks_reachable", text::measuredSinksReachable(), sinks.reachable},
            {"sinks_reached", text::measuredSinksReached(), sinks.reached},
            {"functions", text::measuredLibraryFunctions(), std::ssize(experiment.entered)},
            {"functions_reachable", text::measuredFunctionsReachable(),
             std::ranges::count(experiment.reachable, true)},
            {"functions_entered", text::measuredFunctionsEntered(),
             std::ranges::count(experiment.entered, true)},
            {"inputs", text::measuredInputsTraced(), experiment.trace->inputsRun}};
}

void noteWhatWasNotSeen(const ControlExperiment& experiment, Checked& found)
{
    const SiteTrace& trace = *experiment.trace;
    if (trace.inputsRun < trace.inputs)
        found.warn(traceCutShort, {}, text::sinksCutShort(trace.inputsRun, trace.inputs),
                   {text::sinksCutShortFix()});
    for (const std::string& source : experiment.harness->unreadSources)
        found.warn(sourceUnread, {}, text::sinksSourceUnread(source),
                   {text::sinksSourceUnreadFix()});
    for (const std::string& function : experiment.harness->undefinedCalls)
        found.note(entryNotFound, {}, text::sinksEntryNotFound(function),
                   {text::sinksEntryNotFoundFix()});
}

} // namespace

Verdict checkSinks(HarnessTrial& trial)
{
    if (const std::optional<Message> why = whyNoExperiment(trial))
        return NotRun{*why};
    const ControlExperiment& experiment = tracedExperiment(trial);
    const std::vector<Exhibit> sinks = sinksOf(experiment);
    const SinkCounts counts(sinks);
    if (counts.reached == 0) {
        if (const std::optional<Message> why = whyInconclusive(experiment))
            return NotRun{*why};
        if (counts.all == 0)
            return NotApplicable{text::sinksNone()};
    }

    Checked found{.evidence = evidenceOf(counts, experiment),
                  .lists = {listOf("sinks", text::listSinks(), sinks),
                            listOf("functions", text::listFunctionsNotEntered(),
                                   functionsNotEntered(experiment))}};
    if (counts.reached == 0 && counts.missed > 0)
        found.block(noSinkReached, {}, text::sinksNoneReached(counts.reachable),
                    {text::controlNoWorkFix()});
    else if (counts.fraction() < narrowFraction)
        found.warn(narrowSurface, {},
                   text::sinksNarrow(counts.reached, counts.all, counts.reachable),
                   {text::sinksNarrowFix()});
    noteWhatWasNotSeen(experiment, found);
    return found;
}

} // namespace assay
