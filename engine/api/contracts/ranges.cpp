// The least and the most that a number may be.
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/vocabulary.h"
#include "model/text/characters.h"

#include <regex>

namespace assay {
namespace {

// Beyond this a limit guards against overflow, and says nothing of the numbers that are of use.
constexpr std::int64_t largestUseful = 1 << 16;
constexpr std::size_t longestPassage = 1000;

bool isWhole(const Interval& interval)
{
    return interval.min && interval.max && *interval.min <= *interval.max;
}

// "[0..100]", "[1, 9]", "between 1 and 9", "from 0 to 6", "range 1-12"; the first that is written.
Interval intervalIn(const std::string& passage)
{
    static const std::regex written(
        R"((?:(-?\d{1,9}) ?\.\.\.? ?|\[(-?\d{1,9}) ?[,-] ?|between (-?\d{1,9}) and |)"
        R"((?:from|range|range of) (-?\d{1,9})(?: to | ?- ?))(-?\d{1,9})(?![\dx^]|\.\d))");
    const std::string text = lowered(passage.substr(0, longestPassage));
    std::smatch found;
    if (!std::regex_search(text, found, written))
        return {};
    return {std::stoll(found.str(1) + found.str(2) + found.str(3) + found.str(4)),
            std::stoll(found.str(5))};
}

// `LIB_LEVEL_MIN` and `LIB_MAX_LEVEL` for `level`.
Interval intervalInMacros(const Api& api, const Parameter& parameter)
{
    const std::vector<std::string> nouns = wordsOfName(parameter.name);
    Interval interval;
    for (const NamedConstant& macro : api.macros) {
        const std::vector<std::string> words = wordsOfName(macro.name);
        if (words.size() != nouns.size() + 2 ||
            sharedWords(parameter.name, macro.name) < nouns.size())
            continue;
        if (std::ranges::count(words, "min") > 0)
            interval.min = macro.value;
        if (std::ranges::count(words, "max") > 0)
            interval.max = macro.value;
    }
    return interval;
}

// Each end from the firmest evidence that has it. One step past a threshold is on its other side.
Interval likelyInterval(const NumberLimits& limits, Interval named)
{
    const auto past = [](std::optional<std::int64_t> threshold, int step) {
        return threshold ? std::optional(*threshold + step) : std::nullopt;
    };
    Interval likely{std::min<std::int64_t>(0, past(limits.compared.min, -1).value_or(0)),
                    past(limits.compared.max, 1)};
    if (limits.compared.min.value_or(0) >= -1)
        likely.min = 0;
    // A test of its sign, or of its least value, says nothing of its greatest.
    if (likely.max && (*likely.max <= 2 || limits.compared.max == limits.enforced.min))
        likely.max.reset();
    // What one path refuses, another may have a use for.
    Interval enforced = limits.enforced;
    if (enforced.min && limits.compared.min.value_or(0) > 0)
        enforced.min = std::min(*enforced.min, *limits.compared.min);
    for (const Interval& firmer : {named, enforced}) {
        likely.min = firmer.min ? firmer.min : likely.min;
        likely.max = firmer.max ? firmer.max : likely.max;
    }
    likely.narrow(limits.asserted);
    return likely;
}

void learnRange(Learner& learner, const Parameter& parameter)
{
    const auto range = [&](const Interval& interval) {
        return claim::Range{parameter.name, *interval.min, *interval.max};
    };
    // As in fread, the buffer holds `size` times this many bytes.
    const Parameter* before =
        &parameter == learner.function().parameters.data() ? nullptr : &parameter - 1;
    if (before && before->name == "size" && learner.isPaired(*before) &&
        sharedWords(parameter.name, "nitems nmemb count n") > 0)
        return learner.guess(range({1, 1}));
    const Usage* usage = learner.usageOf(parameter);
    const NumberLimits limits = usage ? usage->limits : NumberLimits();
    if (isWhole(limits.asserted))
        return learner.infer(range(limits.asserted));

    // Whatever else is known, a number outside is no misuse, so the fact must not block a plan.
    Interval named = intervalIn(learner.documentationOf(parameter));
    if (isWhole(named) && !isWhole(limits.enforced))
        return learner.read(range(named));
    if (!isWhole(named))
        named = intervalInMacros(learner.library().api, parameter);
    const Interval likely = likelyInterval(limits, named);
    if (isWhole(likely) && *likely.min < *likely.max && *likely.max <= largestUseful &&
        *likely.min >= -largestUseful)
        learner.guess(range(likely));
}

} // namespace

void learnRanges(Learner& learner)
{
    const Function& function = learner.function();
    const std::vector<claim::Among> chosen = function.contract.all<claim::Among>();
    for (const Parameter& parameter : function.parameters) {
        const Type& type = parameter.type;
        const bool isNumber = type.base == BaseType::Integer || type.base == BaseType::Byte ||
                              type.base == BaseType::Floating;
        if (isNumber && !type.isPointer() && !learner.isPaired(parameter) &&
            !learner.has(parameter, Property::Descriptor) &&
            std::ranges::count(chosen, parameter.name, &claim::Among::parameter) == 0)
            learnRange(learner, parameter);
    }
}

} // namespace assay
