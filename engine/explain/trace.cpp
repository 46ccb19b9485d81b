#include "engine/explain/trace.h"

#include "engine/run/lines.h"

#include <sstream>

namespace assay {
namespace {

struct Event {
    char kind = 0;
    std::size_t serial = 0;
    std::size_t call = 0;
    std::vector<int> turns;
    std::vector<TracedArgument> fields;
};

std::vector<std::string> partsOf(std::string_view line)
{
    std::istringstream stream{std::string(line)};
    std::vector<std::string> parts;
    for (std::string part; std::getline(stream, part, '\t');)
        parts.push_back(std::move(part));
    return parts;
}

std::string shown(const std::string& label, const std::string& value)
{
    return label.empty() || value.empty() ? label + value : label + " (" + value + ")";
}

std::optional<Event> eventIn(std::string_view line)
{
    const std::vector<std::string> parts = partsOf(line);
    if (parts.size() % 3 != 2 || parts.back() != ";")
        return std::nullopt;
    Event event;
    std::istringstream head(parts.front());
    if (!(head >> event.kind >> event.serial >> event.call))
        return std::nullopt;
    for (int turn = 0; head >> turn;)
        event.turns.push_back(turn);
    for (std::size_t at = 1; at + 1 < parts.size(); at += 3)
        event.fields.push_back({parts[at], shown(parts[at + 1], parts[at + 2])});
    return event;
}

// Their steps and symbols, by the index that a trace gives them.
std::vector<TracedCall> callsOf(const Plan& plan)
{
    if (plan.appEntry)
        return {{plan.appEntry->symbol, plan.appEntry->symbol}};
    std::vector<TracedCall> calls;
    for (const Step* step : plan.calls())
        calls.push_back({step->id, plan.function(step->call()->function)->symbol});
    return calls;
}

void noteReturn(const Event& event, TracedCall& call)
{
    call.outcome = CallOutcome::Returned;
    for (const TracedArgument& field : event.fields) {
        const auto argument =
            std::ranges::find(call.arguments, field.parameter, &TracedArgument::parameter);
        if (field.parameter.empty())
            call.result = field.given;
        else if (argument != call.arguments.end())
            argument->written = field.given;
    }
}

} // namespace

Explanation readTrace(std::string_view trace, const Plan& plan)
{
    constexpr std::size_t half = maxTracedCalls / 2;
    const std::vector<TracedCall> known = callsOf(plan);
    std::vector<std::string_view> lines = linesOf(trace);
    if (lines.size() > 4 * maxTracedCalls) // a call has at most two lines
        lines.erase(lines.begin() + 2 * maxTracedCalls, lines.end() - 2 * maxTracedCalls);

    std::vector<TracedCall> calls;
    std::size_t serial = 0;
    for (const std::string_view line : lines) {
        std::optional<Event> event = eventIn(line);
        if (!event || event->call >= known.size())
            continue;
        if (event->kind == 'A') {
            for (TracedCall& call : calls) { // on the JVM, calls of close() may have followed it
                if (call.outcome == CallOutcome::Faulted)
                    call.outcome = CallOutcome::Abandoned;
            }
        } else if (event->kind != 'R') {
            serial = event->serial;
            TracedCall& call = calls.emplace_back(known[event->call]);
            call.turns = std::move(event->turns);
            call.outcome = event->kind == 'S' ? CallOutcome::Skipped : CallOutcome::Faulted;
            call.arguments = std::move(event->fields);
        } else if (event->serial == serial && !calls.empty()) {
            noteReturn(*event, calls.back());
        }
    }

    if (calls.size() > maxTracedCalls)
        calls.erase(calls.begin() + half, calls.end() - half);
    const std::size_t omitted = serial - std::min(serial, calls.size());
    const std::size_t omittedAt = omitted > 0 ? calls.size() / 2 : 0;
    return {.calls = std::move(calls), .omittedCalls = omitted, .omittedAt = omittedAt};
}

} // namespace assay
