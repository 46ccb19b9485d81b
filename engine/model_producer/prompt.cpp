#include "engine/model_producer/prompt.h"

#include "engine/advice/entry_advice.h"
#include "engine/edit/signature.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/model_producer/reply_schema.h"
#include "model/api/java_types.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t bytesOfDiffAFunction = 200; // so that the diff shrinks with the list
constexpr std::size_t leastBytesOfDiff = 1600;
constexpr std::size_t mostNamesListed = 60;
constexpr std::size_t mostReasonsSent = 6;
constexpr std::size_t longestReasonSent = 1200;

constexpr std::string_view planRules =
    R"(You write fuzzing harnesses as plans. Reply with one JSON object and nothing else.
"slices" cut the fuzzer's input: "bytes", or "cstring" for text, with "remainder": true; or a number, "u8" or "u32le", with "origin": "hash".
"resources" are the library's objects. "storage" is "handle" (returned; the default), "out_param" (written through its address) or "inline" (a struct that a call initialises).
"scratch" is memory that the harness lends: "bytes" with a "capacity", or a "path" or "stream" that holds the slice "init_from".
"body" is the steps, each with an "id" of its own.
A call has "call" and "arguments", and may have "binds" (the resource that it makes), "destroys", and "guards" (resources that must not be null).
An argument has "parameter" and one of: "input" or "length_of" (a slice), "resource", "scratch", "capacity_of", "number", "text", "constant", "null": true, "out": true.
Other steps are "if" with "then", "loop" (the most turns) with "body", "exit", "set" (a field) with "of" and "to", and "attempt" (steps) with "catches" (exceptions).
Pass the input to the library. Give every parameter. Guard each use of a resource. Release what you own, once. Keep every contract.)";

constexpr std::string_view sourceRules =
    R"(You write fuzzing harnesses. Reply with one complete source file in a code fence, and nothing else.
Pass the input to the library. Test each result for null before you use it. Release what you own, once. Keep every contract.
Keep the code plain: no macros, no helper functions, no global state and no printing.)";

std::string entryPointOf(const Target& target)
{
    if (isJvm(target))
        return "Write Java: public class Harness, with "
               "public static void fuzzerTestOneInput(byte[] data).\n";
    return fmt::format("Write {}: include {}, and define "
                       "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size).\n",
                       target.language.word(), fmt::join(target.publicHeaders, ", "));
}

bool makesArgument(const Function& maker, const Parameter& parameter)
{
    const auto fillsIt = [&](const Parameter& each) {
        return maker.contract.has(each.name, Property::Filled) &&
               isKindOf(each.type, parameter.type);
    };
    return parameter.type.base == BaseType::Record && maker.role.known() == Role::Create &&
           (isKindOf(maker.returns, parameter.type) ||
            std::ranges::any_of(maker.parameters, fillsIt));
}

std::string entryFor(const Function& function, const Target& target, ReplyForm form)
{
    std::string entry = isJvm(target) ? javaSignatureOf(function) : prototypeOf(function);
    if (form == ReplyForm::Plan && (function.form != CallForm::Free || !function.overload.empty()))
        entry += fmt::format("\n  \"call\": \"{}\"", function.key());
    if (form == ReplyForm::Plan && function.form == CallForm::Method &&
        !function.parameters.empty())
        entry += fmt::format(", whose object is the parameter {}", function.parameters[0].name);
    for (const Fact& fact : function.contract.facts) {
        if (!std::holds_alternative<claim::Throws>(fact.claim))
            entry += "\n  " + inWords(describe(fact.claim));
    }
    if (!function.declaredExceptions.empty())
        entry += fmt::format("\n  catch {}", fmt::join(function.declaredExceptions, ", "));
    return entry + '\n';
}

std::string namesUnder(std::string_view title, std::span<const std::string> names)
{
    if (names.empty())
        return {};
    return fmt::format("\n{}: {}\n", title,
                       fmt::join(names.first(std::min(names.size(), mostNamesListed)), ", "));
}

std::string taskFor(const PromptParts& parts)
{
    const ModelGoal& goal = parts.goal;
    std::vector<std::string> taken;
    for (const Plan& plan : parts.accepted) {
        if (const Step* entry = plan.entryCall())
            taken.push_back(entry->call()->function);
    }
    std::string task;
    if (!goal.diff.empty())
        task += fmt::format(
            "\nThis patch mends a fault. The harness must be able to trigger that "
            "fault in the code as it was before.\n```diff\n{}\n```\n",
            goal.diff.substr(
                0, std::max(leastBytesOfDiff, bytesOfDiffAFunction * parts.functions.size())));
    return task + namesUnder("Functions that lead there", goal.entryPoints) +
           namesUnder("Not reached yet, so aim at these", goal.uncovered) +
           namesUnder("Crashes already found, so look for others", goal.signatures) +
           namesUnder("These have a harness already", taken) + "\nWrite one new harness.";
}

} // namespace

std::vector<const ApiFunction*> functionsToShow(const Library& library, const ModelGoal& goal,
                                                const std::optional<Plan>& example,
                                                std::size_t most)
{
    const Api& api = library.api;
    std::vector<const ApiFunction*> shown;
    const auto show = [&](const ApiFunction* each) {
        if (!each || each->uncallable || each->deprecated || std::ranges::count(shown, each) > 0)
            return;
        shown.push_back(each);
        for (const claim::ReturnsOwned& owned :
             each->function.contract.all<claim::ReturnsOwned>()) {
            const ApiFunction* releaser = api.function(owned.releasedBy);
            if (releaser && std::ranges::count(shown, releaser) == 0)
                shown.push_back(releaser);
        }
    };

    std::vector<std::string> wanted = goal.entryPoints;
    if (example) {
        for (const auto& [key, function] : example->functions)
            wanted.push_back(key);
    }
    std::ranges::transform(adviseOnEntries(library), std::back_inserter(wanted),
                           &EntryAdvice::function);
    for (const ApiFunction& each : api.functions)
        wanted.push_back(each.function.key());

    for (auto key = wanted.begin(); key != wanted.end() && shown.size() < most; ++key) {
        const ApiFunction* each = api.function(*key);
        if (!each)
            continue;
        show(each);
        for (const Parameter& parameter : each->function.parameters) {
            const auto maker = std::ranges::find_if(api.functions, [&](const ApiFunction& other) {
                return makesArgument(other.function, parameter);
            });
            if (maker != api.functions.end())
                show(&*maker);
        }
    }
    return shown;
}

std::vector<ChatTurn> openingTurns(const PromptParts& parts)
{
    const bool writesPlan = parts.form == ReplyForm::Plan;
    std::string request = fmt::format("The library {} has these functions:\n\n", parts.target.name);
    for (const ApiFunction* each : parts.functions)
        request += entryFor(each->function, parts.target, parts.form);
    if (!writesPlan)
        request += '\n' + entryPointOf(parts.target);
    else if (parts.example)
        request +=
            fmt::format("\nA sound plan, which exists already:\n{}\n", asReply(*parts.example));
    return {{Speaker::System, std::string(writesPlan ? planRules : sourceRules)},
            {Speaker::User, request + taskFor(parts)}};
}

ChatTurn repairTurn(const ReplyJudgement& judgement)
{
    std::string said = fmt::format("Not accepted: {}.\n", inWords(describe(judgement.outcome)));
    const std::span reasons(judgement.reasons);
    for (const Message& reason : reasons.first(std::min(reasons.size(), mostReasonsSent)))
        said += fmt::format("- {}\n", inWords(reason).substr(0, longestReasonSent));
    return {Speaker::User, said + "Write the whole harness again, with that mended."};
}

} // namespace assay
