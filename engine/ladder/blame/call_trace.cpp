#include "engine/ladder/blame/call_trace.h"

#include "engine/ladder/blame/boundary.h"
#include "engine/ladder/blame/call_wrappers.h"
#include "engine/run/lines.h"

#include <bitset>
#include <set>
#include <sstream>

namespace assay {
namespace {

using Functions = std::vector<const Function*>;

Functions functionsOf(const Api* api)
{
    Functions functions;
    for (std::size_t index = 0; api != nullptr && index < api->functions.size(); ++index)
        functions.push_back(&api->functions[index].function);
    return functions;
}

// A harness that declares a function itself has no header to read, and the definition serves.
Functions declaredFunctions(const FindingTrial& trial, const Program& program)
{
    Functions functions;
    if (const Plan* plan = trial.rig.subject().plan()) {
        for (const auto& [key, function] : plan->functions)
            functions.push_back(&function);
        return functions;
    }
    std::vector<std::string> headers;
    for (const FileDigest& input : program.inputs) {
        if (Path(input.path).extension().string().starts_with(".h"))
            headers.push_back(input.path);
    }
    if (!headers.empty())
        functions = functionsOf(trial.rig.apiOf(headers, trial.job));

    const std::optional<Boundary> boundary = boundaryOf(trial.finding.crash.stack);
    const auto isCalled = [&](const Function* each) { return isFrameOf(boundary->called, *each); };
    if (boundary && boundary->called.location && std::ranges::none_of(functions, isCalled))
        return functionsOf(trial.rig.apiOf({boundary->called.location->file}, trial.job));
    return functions;
}

Functions calledBy(const FindingTrial& trial, const Program& program, const Functions& declared)
{
    std::set<std::string> wanted;
    for (const Symbol& symbol :
         trial.rig.backends().toolchain->symbols(program.harnessObject, trial.job.stop)) {
        if (!symbol.address)
            wanted.insert(symbol.name);
    }
    wanted.erase("free"); // the sanitizer's hook tells of it
    Functions called;
    std::ranges::copy_if(declared, std::back_inserter(called), [&](const Function* each) {
        return canWrap(*each) && wanted.erase(linkSymbolOf(*each)) > 0;
    });
    return called;
}

struct TraceLine {
    std::string word;
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    unsigned third = 0;
};

void addToCall(HarnessCall& call, const TraceLine& line)
{
    if (line.word == "result") {
        call.result = line.first;
    } else if (line.word == "gave") {
        call.gifts.push_back(line.first);
    } else if (call.function && call.arguments.size() < call.function->parameters.size()) {
        const Parameter& parameter = call.function->parameters[call.arguments.size()];
        const auto widened = static_cast<std::uint64_t>(static_cast<std::int32_t>(line.first));
        const std::bitset<3> traits(line.third); // in the order of call_trace.c
        call.arguments.push_back({&parameter, isNarrow(parameter.type) ? widened : line.first,
                                  line.second, traits[0], traits[1], traits[2]});
    }
}

void readTrace(std::string_view errors, const Functions& wrapped, CallTrace& trace)
{
    std::uint64_t serial = 0;
    for (const std::string_view text : linesOf(errors)) {
        const std::optional<std::string_view> rest = textAfter(text, "assay-trace: ");
        TraceLine line;
        if (!rest || !(std::istringstream(std::string(*rest)) >> line.word >> line.first >>
                       line.second >> line.third))
            continue;
        if (line.word == "input") {
            trace.inputAddress = line.first;
            trace.inputSize = line.second;
        } else if (line.word == "free") {
            trace.calls.push_back({.arguments = {{.value = line.first}}, .result = 0});
        } else if (line.word == "call" && line.first < wrapped.size()) {
            trace.isWhole = trace.isWhole && line.second == serial++;
            trace.calls.push_back({wrapped[line.first]});
        } else if (!trace.calls.empty()) {
            addToCall(trace.calls.back(), line);
        }
    }
}

} // namespace

std::optional<CallTrace> replayTraced(const FindingTrial& trial)
{
    const LadderBuild first = trial.rig.first(trial.job);
    const Program& program = first.program.program;
    CallTrace trace{declaredFunctions(trial, program)};
    const Functions wrapped = calledBy(trial, program, trace.declared);
    if (wrapped.empty())
        return std::nullopt;

    Driver driver = trial.rig.driverWith(Instrument::CallTrace, wrappersFor(wrapped));
    driver.linkFlags.push_back("-Wl,--wrap=" + std::string(entryPoint));
    for (const Function* function : wrapped)
        driver.linkFlags.push_back("-Wl,--wrap=" + linkSymbolOf(*function));
    const LadderBuild build = trial.rig.build(trial.rig.subject().flavour(), trial.job, driver);
    std::optional<SeenFault> seen = trial.seek(build, trial.inputs(), trial.sameFault()).found;
    if (!seen)
        return std::nullopt;

    // The run goes on after undefined behaviour, and later calls have no bearing on it.
    std::string_view errors = seen->errors;
    if (!seen->report.endedRun() && !seen->report.text.empty())
        errors = errors.substr(0, errors.find(linesOf(seen->report.text).front()));
    readTrace(errors, wrapped, trace);
    trace.crash = std::move(seen->crash);
    return trace;
}

const HandedValue* HarnessCall::argument(std::string_view name) const
{
    const auto found = std::ranges::find_if(arguments, [&](const HandedValue& each) {
        return each.parameter != nullptr && each.parameter->name == name;
    });
    return found == arguments.end() ? nullptr : &*found;
}

const HarnessCall* CallTrace::running() const
{
    return calls.empty() || calls.back().result ? nullptr : &calls.back();
}

const Function* CallTrace::functionAt(const Frame& frame) const
{
    const auto found = std::ranges::find_if(
        declared, [&](const Function* each) { return isFrameOf(frame, *each); });
    return found == declared.end() ? nullptr : *found;
}

std::optional<CallTrace> traceHarnessCalls(const FindingTrial& trial)
{
    if (!trial.reproduces() || !trial.rig.hasSanitizer("address"))
        return std::nullopt;
    try {
        return replayTraced(trial);
    } catch (const Error&) {
        return std::nullopt; // the stacks then decide what they can
    }
}

} // namespace assay
