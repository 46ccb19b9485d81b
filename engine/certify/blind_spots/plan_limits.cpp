// What the plan itself leaves out: other arguments, longer loops, other sequences.
#include "engine/certify/blind_spots/subjects.h"
#include "model/message/texts/auditing.def"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/certificate.def"
#include "model/message/texts/jvm_gates.def"

#include <algorithm>

namespace assay::blind {
namespace {

constexpr std::size_t maxConstantsNamed = 3;
constexpr std::size_t maxTextShown = 40;

// One parameter of one function, with what every call of that function gives it.
struct Given {
    const Function* function = nullptr;
    Place first;
    std::vector<Value> values;
};

std::vector<Given> argumentsOf(const Plan& plan)
{
    std::map<std::pair<std::string, std::string>, std::size_t> indices;
    std::vector<Given> all;
    for (const Step* step : plan.calls()) {
        const Function* function = plan.function(step->call()->function);
        if (function == nullptr)
            continue;
        for (const auto& [parameter, value] : step->call()->arguments) {
            const auto [index, isNew] =
                indices.try_emplace({function->key(), parameter}, all.size());
            if (isNew)
                all.push_back({function, {PlaceKind::Step, step->id, parameter}});
            std::vector<Value>& values = all[index->second].values;
            if (std::ranges::count(values, value) == 0)
                values.push_back(value);
        }
    }
    return all;
}

// None for a value that the input has a say in.
std::optional<Message> constantIn(const Value& value, const Plan& plan)
{
    if (std::holds_alternative<value::Null>(value))
        return verbatim(plan.target.language == Language::Jvm ? "null" : "NULL");
    if (std::holds_alternative<value::Default>(value))
        return text::heldDefault();
    if (const auto* number = std::get_if<value::Number>(&value))
        return verbatim(number->digits);
    if (const auto* constant = std::get_if<value::Constant>(&value))
        return verbatim(constant->name);
    if (const auto* literal = std::get_if<value::Text>(&value))
        return literal->text.size() > maxTextShown ? text::heldLongText()
                                                   : verbatim('"' + literal->text + '"');
    const auto* capacity = std::get_if<value::CapacityOf>(&value);
    if (const Scratch* buffer = capacity ? plan.scratchNamed(capacity->scratch) : nullptr)
        return asArgument(buffer->capacity);
    return std::nullopt;
}

std::optional<Message> constantsOf(const Given& given, const Plan& plan)
{
    std::optional<Message> named;
    for (const Value& value : given.values) {
        const std::optional<Message> constant = constantIn(value, plan);
        if (!constant)
            return std::nullopt;
        named = named ? text::heldEither(*named, *constant) : *constant;
    }
    return given.values.size() > maxConstantsNamed ? text::heldAmongMany(given.values.size())
                                                   : named;
}

// The span of its ranges, unless some call gives it more or its contract allows no more.
std::optional<claim::Range> narrowedRangeOf(const Given& given)
{
    claim::Range span{given.first.parameter, INT64_MAX, INT64_MIN};
    for (const Value& value : given.values) {
        const auto* bounded = std::get_if<value::Bounded>(&value);
        if (bounded == nullptr && !std::holds_alternative<value::Number>(value))
            return std::nullopt;
        span.min = bounded ? std::min(span.min, bounded->min) : span.min;
        span.max = bounded ? std::max(span.max, bounded->max) : span.max;
    }
    if (span.min > span.max || given.function->contract.find(span) != nullptr)
        return std::nullopt;
    return span;
}

void addArguments(const Plan& plan, Spots& spots)
{
    std::vector<Exhibit> constant;
    std::vector<Exhibit> narrowed;
    for (const Given& given : argumentsOf(plan)) {
        const auto exhibit = [&](Message what) {
            return Exhibit{
                .what = std::move(what), .function = given.function->symbol, .place = given.first};
        };
        const std::string& parameter = given.first.parameter;
        if (const auto constants = constantsOf(given, plan))
            constant.push_back(exhibit(text::heldArgument(parameter, *constants)));
        else if (const auto range = narrowedRangeOf(given))
            narrowed.push_back(exhibit(text::heldInRange(parameter, range->min, range->max)));
    }
    addListed(spots, "constant_arguments", text::blindToOtherArguments, std::move(constant));
    addListed(spots, "narrowed_arguments", text::blindOutsideRanges, std::move(narrowed));
}

void addSteps(const Plan& plan, Spots& spots)
{
    std::vector<Exhibit> loops;
    std::vector<Exhibit> optional;
    for (const Step* step : allSteps(plan.body)) {
        const Place place{PlaceKind::Step, step->id};
        if (const auto* loop = std::get_if<Loop>(&step->action))
            loops.push_back({.what = text::heldTurns(step->id, loop->maxTurns), .place = place});
        if (isOptional(*step))
            optional.push_back({.what = verbatim(step->id), .place = place});
    }
    addListed(spots, "loop_turns", text::blindPastTurns, std::move(loops));
    addListed(spots, "optional_steps", text::blindInOptionalSteps, std::move(optional));
}

// A call in a loop is a sequence of calls.
bool makesSequences(const Plan& plan)
{
    const auto repeatsOrResets = [&](const Step* step) {
        const Function* function = step->call() ? plan.function(step->call()->function) : nullptr;
        return std::holds_alternative<Loop>(step->action) ||
               (function && function->role == Role::Reset);
    };
    return plan.calls().size() > 2 || std::ranges::any_of(allSteps(plan.body), repeatsOrResets);
}

void addGuesses(const Certificate& certificate, Spots& spots)
{
    std::vector<Exhibit> guesses;
    for (const auto& [function, claim] : certificate.guesses)
        guesses.push_back({.what = claim, .function = function});
    addListed(spots, "guessed_contracts", text::blindToWrongGuesses, std::move(guesses));
}

} // namespace

void addPlanLimits(const Grounds& grounds, Spots& spots)
{
    const Plan& plan = grounds.plan;
    if (grounds.isAuthored()) { // a lift keeps what the gates judge, not every constant and bound
        spots.push_back({"authored_harness", text::blindToAuthorsChoices()});
        return addGuesses(grounds.certificate, spots);
    }
    addArguments(plan, spots);
    addSteps(plan, spots);
    if (!makesSequences(plan))
        spots.push_back({"call_sequences", grounds.isOnJvm() ? text::blindToJavaSequences()
                                                             : text::blindToSequences()});
    for (const RawBlock& block : plan.rawBlocks)
        spots.push_back({"raw_block." + block.id, text::blindInRawBlock(block.id)});
    addGuesses(grounds.certificate, spots);
}

} // namespace assay::blind
