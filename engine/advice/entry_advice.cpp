#include "engine/advice/entry_advice.h"

#include "engine/api/vocabulary.h"
#include "engine/jvm/java_contracts.h"
#include "engine/jvm/jvm_target.h"
#include "model/api/java_types.h"
#include "model/message/texts/advice.def"

#include <cmath>
#include <queue>

namespace assay {
namespace {

// What the signature and contract say, as a factor on the code that the function reaches.
struct Exposure {
    double factor = 1;
    bool takesBytes = false;
    std::vector<Message> reasons;

    void add(double by, Message reason)
    {
        factor *= by;
        reasons.push_back(std::move(reason));
    }
};

bool isBytes(const Function& function, const Parameter& parameter)
{
    const auto isIt = [&](const auto& claim) { return claim.buffer == parameter.name; };
    return std::ranges::any_of(function.contract.all<claim::Length>(), isIt) ||
           std::ranges::any_of(function.contract.all<claim::End>(), isIt) ||
           function.contract.has(parameter.name, Property::NulTerminated);
}

Exposure inputOf(const Function& function)
{
    for (const Parameter& parameter : function.parameters) {
        if (function.contract.has(parameter.name, Property::FilePath) ||
            function.contract.has(parameter.name, Property::Descriptor))
            return {3, true, {text::adviceTakesFile(parameter.name)}};
        if (isBytes(function, parameter))
            return {4, true, {text::adviceTakesBytes(parameter.name)}};
    }
    return {1, false, {text::adviceTakesNoBytes()}};
}

Exposure javaInputOf(const Function& function)
{
    const Parameter* input = javaInputParameterOf(function);
    if (!input)
        return {1, false, {text::adviceTakesNoBytes()}};
    if (javaShapeOf(input->type) == JavaShape::File ||
        function.contract.has(input->name, Property::FilePath))
        return {3, true, {text::adviceTakesFile(input->name)}};
    return {4, true, {text::adviceTakesBytes(input->name)}};
}

Exposure exposureOf(const ApiFunction& each, const Library& library)
{
    constexpr double risky = 1.2;
    const Function& function = each.function;
    Exposure exposure = library.code ? javaInputOf(function) : inputOf(function);
    if (speaksOf(function.symbol, Topic::Parsing))
        exposure.add(2, text::adviceNamedAsParser());
    for (const claim::Capacity& written : function.contract.all<claim::Capacity>())
        exposure.add(risky, text::adviceWritesBuffer(written.buffer));
    const auto measure = std::ranges::find_if(function.parameters, [&](const Parameter& one) {
        return library.shows(function, one, Use::Measures);
    });
    if (measure != function.parameters.end())
        exposure.add(risky, text::adviceMeasuresBy(measure->name));
    for (const Parameter& parameter : function.parameters) {
        if (function.contract.has(parameter.name, Property::Format))
            exposure.add(risky, text::adviceFormatsBy(parameter.name));
    }
    const BodyEvidence* body = library.bodyOf(function);
    if (body != nullptr && body->behaviour.mayReturn(Origin::Kind::Fresh))
        exposure.add(risky, text::adviceAllocates());
    if (each.deprecated)
        exposure.add(0.25, text::adviceDeprecated());
    return exposure;
}

int unclaimedReach(const Function& function, const Library& library, const std::set<int>& claimed)
{
    int statements = 0;
    if (const BodyEvidence* body = library.bodyOf(function)) {
        for (const int reached : body->reaches)
            statements += claimed.contains(reached) ? 0 : library.statements.at(reached);
    }
    return statements;
}

} // namespace

std::vector<EntryAdvice> adviseOnEntries(const Library& library)
{
    const std::vector<ApiFunction>& functions = library.api.functions;
    std::vector<Exposure> exposures;
    std::set<int> claimed;
    const auto worthOf = [&](std::size_t at) {
        const int unclaimed = unclaimedReach(functions[at].function, library, claimed);
        return exposures[at].factor * (1 + unclaimed + functions[at].reach.value_or(0) / 50.0);
    };

    // Worth only falls, so one that still leads when it is brought up to date is the best.
    std::priority_queue<std::pair<double, std::size_t>> waiting;
    for (std::size_t at = 0; at < functions.size(); ++at) {
        exposures.push_back(exposureOf(functions[at], library));
        if (!library.code || isUnderTest(functions[at].function, library.target))
            waiting.emplace(worthOf(at), at);
    }
    const double best = waiting.empty() ? 1 : waiting.top().first;
    std::vector<EntryAdvice> ranked;
    while (!waiting.empty()) {
        const auto [recorded, at] = waiting.top();
        waiting.pop();
        if (const double worth = worthOf(at); worth < recorded) {
            waiting.emplace(worth, at);
            continue;
        }
        const ApiFunction& each = functions[at];
        const int score = static_cast<int>(std::lround(100 * std::sqrt(recorded / best)));
        ranked.push_back({each.function.key(), score, exposures[at].takesBytes, each.reach,
                          exposures[at].reasons});
        ranked.back().reasons.push_back(
            each.reach
                ? text::adviceReach(*each.reach, unclaimedReach(each.function, library, claimed))
                : text::adviceReachUnknown());
        if (const BodyEvidence* body = library.bodyOf(each.function))
            claimed.insert(body->reaches.begin(), body->reaches.end());
    }
    return ranked;
}

} // namespace assay
