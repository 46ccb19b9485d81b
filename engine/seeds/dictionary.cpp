#include "engine/seeds/dictionary.h"

#include "engine/api/library.h"
#include "engine/jvm/code_map.h"
#include "engine/seeds/code_constants.h"
#include "engine/seeds/fragments.h"
#include "engine/seeds/variety.h"

#include <fmt/format.h>
#include <ranges>

namespace assay {
namespace {

using Texts = std::vector<std::string>;

// The fuzzer picks entries at random, so each useless one takes turns from the rest.
constexpr std::size_t maxWords = 400;
constexpr std::size_t maxOwnFragments = 400;

std::string entryFor(std::string_view token)
{
    std::string entry = "\"";
    for (const char byte : token) {
        const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        entry += isPlain ? std::string(1, byte)
                         : fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
    }
    return entry + "\"\n";
}

std::string written(const MinedInputs& mined, const Texts& own)
{
    std::set<std::string> entries(own.begin(), own.end());
    const auto addFirst = [&](const Texts& texts, std::size_t most) {
        for (const std::string& text : std::span(texts).first(std::min(most, texts.size())))
            entries.insert(text);
    };
    const std::size_t common = mined.fragments.size();
    addFirst(mined.lexicon.ranked, maxWords);
    addFirst(mined.fragments, common - std::min(own.size(), common / 2));
    std::string dictionary;
    for (const std::string& entry : entries)
        dictionary += entryFor(entry);
    return dictionary;
}

bool carriesInput(const Value& value, const Plan& plan)
{
    const std::string* id = sliceOf(value);
    if (const std::string* lent = scratchOf(value); lent && plan.scratchNamed(*lent))
        id = &plan.scratchNamed(*lent)->startsFrom;
    const Slice* slice = id ? plan.slice(*id) : nullptr;
    return slice && !slice->fixedWidth() && slice->origin != SliceOrigin::Sample &&
           slice->origin != SliceOrigin::Window;
}

// The methods that the plan hands its input to, and those that make its objects.
std::vector<int> methodsFedBy(const Plan& plan, const Library& library)
{
    std::vector<int> methods;
    for (const Step* step : plan.calls()) {
        const Function* function = plan.function(step->call()->function);
        const auto method = function ? library.code->find(function->linkName) : std::nullopt;
        const bool isFed = std::ranges::any_of(
            valuesOf(*step), [&](const Value* value) { return carriesInput(*value, plan); });
        if (method && (isFed || !step->call()->binds.empty()))
            methods.push_back(*method);
    }
    return methods;
}

} // namespace

std::string dictionaryOf(const MinedInputs& mined)
{
    return written(mined, {});
}

std::string dictionaryFor(const Plan& plan, const Library& library, const MinedInputs& mined)
{
    if (library.code)
        return written(
            {.lexicon = {constantsInBytecode(*library.code, methodsFedBy(plan, library))}},
            mined.fragments);
    const Texts fragments = fragmentsOf(precedentInputs(plan, library));
    return written(mined, mostVaried(fragments, mined.lexicon, maxOwnFragments));
}

std::vector<std::string> precedentInputs(const Plan& plan, const Library& library)
{
    std::set<std::string> texts;
    for (const Step* step : plan.calls()) {
        const Call& call = *step->call();
        for (const Argument& argument : call.arguments) {
            const auto found = library.precedents.find({call.function, argument.parameter});
            if (found != library.precedents.end() && carriesInput(argument.value, plan))
                texts.insert(found->second.texts.begin(), found->second.texts.end());
        }
    }
    return {texts.begin(), texts.end()};
}

} // namespace assay
