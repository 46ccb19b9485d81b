#include "engine/search/repair.h"

#include "model/match.h"

#include <algorithm>
#include <utility>

namespace assay::search {
namespace {

constexpr std::size_t mostExperiments = 96;
constexpr Seconds timeEach{0.5};

// A value that follows a draw, and the ways to pin it down.
struct Dial {
    const Step* step = nullptr;
    std::string parameter; // empty for an assignment
    Value value;
    std::vector<Value> pins;
};

// Limits are mostly near an end of the range, or at a power of two.
std::vector<std::int64_t> pointsOf(const value::Bounded& range)
{
    std::set<std::int64_t> points;
    const auto add = [&](std::int64_t point) {
        points.insert(std::clamp(point, range.min, range.max));
    };
    for (const std::int64_t point : {0, 1, 2, 3, 7, 15, 63, 255, 4095, 65535})
        add(point);
    add(range.min);
    add(range.max);
    if (range.min < range.max) {
        add(range.min + 1);
        add(range.max - 1);
    }
    return {points.begin(), points.end()};
}

// A flag is pinned off in its place, so that the others keep their bits.
std::vector<Value> pinsOf(const Value& value)
{
    std::vector<Value> pins;
    match(
        value,
        [&](const value::OneOf& choice) {
            for (const std::string& option : choice.options)
                pins.emplace_back(value::OneOf{choice.slice, {option}});
        },
        [&](const value::Flags& flags) {
            for (std::size_t index = 0; index < flags.flags.size(); ++index) {
                value::Flags pinned = flags;
                pinned.flags[index] = "0";
                pins.emplace_back(std::move(pinned));
            }
        },
        [&](const value::Bounded& range) {
            for (const std::int64_t point : pointsOf(range))
                pins.emplace_back(value::Bounded{range.slice, point, point});
        },
        [](const auto&) {});
    return pins;
}

// Where the input is cut into pieces is not among them: every cut is a fair one.
std::vector<Dial> dialsOf(const Graft& graft)
{
    std::vector<Dial> dials;
    for (const Step* step : allSteps(graft.parts.body)) {
        if (const auto* assign = std::get_if<Assign>(&step->action))
            dials.push_back({step, {}, assign->value, pinsOf(assign->value)});
        if (const Call* call = step->call()) {
            for (const auto& [parameter, value] : call->arguments)
                dials.push_back({step, parameter, value, pinsOf(value)});
        }
    }
    std::erase_if(dials, [](const Dial& dial) { return dial.pins.empty(); });
    return dials;
}

Edit turned(const Dial& dial, const Value& value)
{
    Step step = *dial.step;
    if (Call* call = step.call())
        std::ranges::find(call->arguments, dial.parameter, &Argument::parameter)->value = value;
    else
        std::get<Assign>(step.action).value = value;
    return edit::ReplaceStep{std::move(step)};
}

value::Bounded longestCleanStretch(const value::Bounded& range, const std::vector<bool>& clean)
{
    const std::vector<std::int64_t> points = pointsOf(range);
    value::Bounded best = range;
    std::size_t longest = 0;
    std::size_t length = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        // Past a number that is too large, a clean run may only have jumped the detector's red
        // zone.
        if (!clean[index] && longest > 0 && points[index] > 0)
            break;
        length = clean[index] ? length + 1 : 0;
        if (length > longest) {
            longest = length;
            best = {range.slice, points[index + 1 - length], points[index]};
        }
    }
    return best;
}

// `clean` says, for each pin, whether the crash went away. At least one did.
Value narrowed(const Value& value, const std::vector<bool>& clean)
{
    if (const auto* range = std::get_if<value::Bounded>(&value))
        return longestCleanStretch(*range, clean);
    if (const auto* choice = std::get_if<value::OneOf>(&value)) {
        value::OneOf fewer{choice->slice};
        for (std::size_t index = 0; index < clean.size(); ++index) {
            if (clean[index])
                fewer.options.push_back(choice->options[index]);
        }
        return fewer;
    }
    // Of flags that are needed together, the later is mostly the more exotic.
    auto fewer = std::get<value::Flags>(value);
    const auto last = std::find(clean.rbegin(), clean.rend(), true);
    fewer.flags.erase(fewer.flags.begin() + (clean.rend() - last - 1));
    return fewer.flags.empty() ? Value(value::Number{"0"}) : Value(fewer);
}

std::optional<Assumption> lessonOf(const Dial& dial, const Value& value)
{
    const Call* call = dial.step->call();
    if (call == nullptr)
        return std::nullopt;
    const auto about = [&](Claim claim) {
        return std::optional(Assumption{call->function, claim});
    };
    return match(
        value,
        [&](const value::Bounded& range) {
            return about(claim::Range{dial.parameter, range.min, range.max});
        },
        [&](const value::OneOf& choice) {
            return about(claim::Among{dial.parameter, choice.options});
        },
        [&](const value::Flags& flags) {
            return about(claim::Among{dial.parameter, flags.flags, true});
        },
        [](const auto&) { return std::optional<Assumption>(); });
}

bool crashesWhateverIsDrawn(const Bench& bench, const Plan& plan, const Run& run)
{
    constexpr int rolls = 6;
    return bench
               .tryOut({.plan = plan,
                        .runs = runsOver({run.input}, rolls, run.roll + 1),
                        .timeEach = timeEach,
                        .mostMishaps = rolls})
               .runs == 0;
}

} // namespace

std::optional<Repair> findRepair(const Bench& bench, const Plan& plan, const Graft& suspect,
                                 const Mishap& mishap)
{
    const std::vector<Dial> dials = dialsOf(suspect);
    if (dials.empty() || mishap.report.kind == "timeout" ||
        crashesWhateverIsDrawn(bench, plan, mishap.run))
        return std::nullopt;

    // The dial that leaves the most standing is the one that is most nearly the cause.
    std::optional<Repair> best;
    double bestShare = 0;
    std::size_t experiments = 0;
    for (const Dial& dial : dials) {
        if (std::exchange(experiments, experiments + dial.pins.size()) > mostExperiments)
            break;
        std::vector<Candidate> pinned;
        for (const Value& pin : dial.pins)
            pinned.push_back({.plan = applyEdits(plan, {turned(dial, pin)}),
                              .runs = {mishap.run},
                              .timeEach = timeEach});
        std::vector<bool> clean;
        for (const Tryout& tryout : bench.tryOut(std::move(pinned)))
            clean.push_back(tryout.runs > 0);

        const auto cleanCount = static_cast<double>(std::ranges::count(clean, true));
        if (cleanCount == 0)
            continue;
        const Value value = narrowed(dial.value, clean);
        const auto pins = static_cast<double>(clean.size());
        const bool isFlags = std::holds_alternative<value::Flags>(dial.value);
        const double share = isFlags ? pins / (pins + cleanCount) : cleanCount / pins;
        if (value != dial.value && share > bestShare) {
            bestShare = share;
            best = Repair{turned(dial, value), lessonOf(dial, value)};
        }
    }
    return best;
}

} // namespace assay::search
