// The named constants that a number is chosen among, or combined from.
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/contracts/families.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

std::optional<claim::Among> among(const Parameter& parameter, const Constants& constants,
                                  bool areFlags, std::size_t fewest)
{
    if (constants.size() < fewest)
        return std::nullopt;
    claim::Among claim{parameter.name, {}, areFlags};
    std::ranges::transform(constants, std::back_inserter(claim.constants), &NamedConstant::name);
    return claim;
}

bool soundsLikeFlags(const Parameter& parameter)
{
    return speaksOf(parameter.name, Topic::Flags) || sharedWords(parameter.name, "mask") > 0;
}

// 1, 2 and 4 are likelier to be bits than 0, 1 and 2 are.
bool lookLikeFlags(const Constants& constants)
{
    const auto bits = static_cast<std::size_t>(std::ranges::count_if(constants, isOneBit));
    return bits >= 3 && 3 * bits >= 2 * constants.size() &&
           std::ranges::count(constants, 3, &NamedConstant::value) == 0;
}

void learnFromEnumeration(Learner& learner, const Parameter& parameter, const Constants& constants)
{
    const Usage* usage = learner.usageOf(parameter);
    const bool isMasked = usage && std::ranges::any_of(constants, [&](const NamedConstant& each) {
                              return usage->bitNames.contains(each.name);
                          });
    const bool areFlags = (isMasked && (usage->caseNames.empty() || lookLikeFlags(constants))) ||
                          (soundsLikeFlags(parameter) && lookLikeFlags(constants));
    // The list leaves out some that are allowed, so it must not forbid them.
    if (const auto claim = among(
            parameter, areFlags ? usableFlags(constants) : usableCases(constants), areFlags, 1))
        learner.conclude(*claim, isMasked && areFlags);
}

std::optional<claim::Among> fromBody(const Learner& learner, const Parameter& parameter)
{
    const Usage* usage = learner.usageOf(parameter);
    if (usage == nullptr)
        return std::nullopt;
    const Constants& declared = learner.library().api.macros;
    const auto flags =
        among(parameter, usableFlags(flagFamily(declared, usage->bitNames)), true, 1);
    const auto cases =
        among(parameter, usableCases(caseFamily(declared, usage->caseNames)), false, 2);
    if (flags && (!cases || soundsLikeFlags(parameter)))
        return flags;
    // The status of a call that was given the number is no value of the number.
    const auto isStatus = [](const std::string& name) { return speaksOf(name, Topic::Success); };
    return cases && std::ranges::any_of(cases->constants, isStatus) ? std::nullopt : cases;
}

std::optional<claim::Among> fromNames(const Learner& learner, const Parameter& parameter,
                                      const std::set<std::string>& names)
{
    const Constants& declared = learner.library().api.macros;
    const Constants bits = flagFamily(declared, names);
    const Constants cases = caseFamily(declared, names);
    if (lookLikeFlags(bits) && (soundsLikeFlags(parameter) || bits.size() > cases.size()))
        return among(parameter, usableFlags(bits), true, 1);
    return among(parameter, usableCases(cases), false, 2);
}

// By name, or as `PREFIX_*` or `PREFIX_xxx`.
std::set<std::string> constantsNamedIn(const std::string& passage, const Constants& declared)
{
    std::set<std::string> names;
    for (std::string word : identifiersIn(passage)) {
        if (word.ends_with("_xxx") || word.ends_with("_XXX"))
            word.resize(word.rfind('_') + 1);
        for (const NamedConstant& constant : declared) {
            if (word.ends_with('_') ? constant.name.starts_with(word) : constant.name == word)
                names.insert(constant.name);
        }
    }
    return names;
}

// `LIB_COLOR_TYPE_GRAY` for `color_type`, and `LIB_OPT_SMART` for `options`.
std::set<std::string> constantsNamedAfter(const Learner& learner, const Parameter& parameter)
{
    const std::vector<std::string> wanted = wordsOfName(parameter.name);
    const auto alike = [](const std::string& word, const std::string& own) {
        return word == own || (speaksOf(word, Topic::Flags) && own.starts_with(word));
    };
    const std::string context = learner.function().symbol + " " + parameter.name;
    std::set<std::string> names;
    for (const NamedConstant& constant : learner.library().api.macros) {
        const std::vector<std::string> words = wordsOfName(constant.name);
        const auto found = std::ranges::search(words, wanted, alike);
        if (found.empty() || found.end() == words.end() || found.begin() == words.begin())
            continue;
        if (std::all_of(words.begin() + 1, found.begin(),
                        [&](const std::string& word) { return sharedWords(word, context) > 0; }))
            names.insert(constant.name);
    }
    return names;
}

// A function that asks which version its caller was compiled against wants `LIB_VERSION`.
void learnVersion(Learner& learner, const Parameter& parameter)
{
    const std::vector<std::string> wanted{wordsOfName(learner.function().symbol).front(),
                                          "version"};
    for (const NamedConstant& macro : learner.library().api.macros) {
        if (wordsOfName(macro.name) == wanted)
            learner.guess(claim::Among{parameter.name, {macro.name}});
    }
}

void learnFromMacros(Learner& learner, const Parameter& parameter)
{
    if (parameter.name == "version" && !wordsOfName(learner.function().symbol).empty())
        return learnVersion(learner, parameter);
    if (const auto seen = fromBody(learner, parameter))
        return learner.infer(*seen);
    const Constants& declared = learner.library().api.macros;
    const auto named = constantsNamedIn(learner.documentationOf(parameter), declared);
    if (const auto documented = fromNames(learner, parameter, named))
        return learner.read(*documented);
    if (learner.record() && wordsOfName(parameter.name).size() == 1 && !soundsLikeFlags(parameter))
        return; // a field such as `alpha` is likelier to be data
    if (learner.shows(parameter, Use::Measures))
        return;
    if (const auto likely = fromNames(learner, parameter, constantsNamedAfter(learner, parameter)))
        learner.guess(*likely);
}

} // namespace

void learnChoices(Learner& learner)
{
    const Function& function = learner.function();
    for (const Parameter& parameter : function.parameters) {
        const Type& type = parameter.type;
        if (!type.isInteger() || type.base == BaseType::Bool || learner.isPaired(parameter) ||
            learner.has(parameter, Property::Descriptor))
            continue;
        if (const Enumeration* enumeration = learner.library().api.enumeration(type))
            learnFromEnumeration(learner, parameter, enumeration->constants);
        else if (!speaksOf(parameter.name, Topic::Length))
            learnFromMacros(learner, parameter);
    }
}

} // namespace assay
