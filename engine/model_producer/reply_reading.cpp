#include "engine/model_producer/reply_reading.h"

#include "engine/audit/audit.h"
#include "engine/emit/emitter.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/model_producer/reply_schema.h"
#include "engine/project/import_plan.h"
#include "engine/run/lines.h"
#include "model/format/json/shallow_json.h"
#include "model/format/plan_file.h"
#include "model/message/texts/language_model.def"
#include "model/text/characters.h"

namespace assay {
namespace {

constexpr int deepestReply = 128;

ReplyJudgement malformedBy(Message reason)
{
    return {ReplyOutcome::Malformed, {std::move(reason)}};
}

// What is inside its first code fence, or else all of it, but never what the model thought aloud.
std::string_view withoutChatter(std::string_view reply)
{
    reply = textAfter(reply, "</think>").value_or(reply);
    const auto fenced = textAfter(reply, "```");
    if (!fenced || reply.starts_with('{'))
        return reply;
    const std::string_view code = textAfter(*fenced, "\n").value_or(*fenced);
    return code.substr(0, code.find("```"));
}

// The first function that the library lacks, if there is one.
std::optional<std::string> takeLibraryFunctions(Plan& plan, const Library& library)
{
    std::optional<std::string> unknown;
    forEachStep(plan.body, [&](Step& step) {
        step.location.reset();
        Call* call = step.call();
        if (!call)
            return;
        call->markers.clear(); // they would tell the gates what to believe
        if (const ApiFunction* known = library.api.function(call->function))
            plan.functions[call->function] = known->function;
        else if (!plan.function(call->function) && !unknown)
            unknown = call->function;
    });
    plan.target = library.target;
    return unknown;
}

std::optional<Type> typeAsUsed(const Resource& resource, const Plan& plan)
{
    const bool isReturned =
        resource.storage == Storage::Handle || resource.storage == Storage::Object;
    for (const Step* step : plan.calls()) {
        const Call& call = *step->call();
        const Function& function = *plan.function(call.function);
        if (isReturned && call.binds == resource.id)
            return function.returns;
        for (const Argument& argument : call.arguments) {
            const Parameter* parameter = function.parameter(argument.parameter);
            if (parameter && argument.value == Value(value::Resource{resource.id}))
                return isReturned ? parameter->type : pointeeOf(parameter->type);
        }
    }
    return std::nullopt;
}

void declareResources(Plan& plan)
{
    for (const Step* step : plan.calls()) {
        const Call& call = *step->call();
        const Type& returned = plan.function(call.function)->returns;
        const bool isByValue = returned.base == BaseType::Record && !returned.isPointer();
        if (!call.binds.empty() && !plan.resource(call.binds))
            plan.resources.push_back(
                {.id = call.binds, .storage = isByValue ? Storage::Object : Storage::Handle});
    }
    for (Resource& resource : plan.resources)
        resource.type = typeAsUsed(resource, plan).value_or(resource.type);
}

std::string asPlanFile(Json reply)
{
    if (reply.contains("resources") && reply["resources"].is_array()) {
        for (Json& resource : reply["resources"]) {
            if (resource.is_object())
                resource["type"] = "void *";
        }
    }
    reply.update(
        {{"format", "assay-plan"}, {"version", 1}, {"name", "-"}, {"target", {{"name", "-"}}}});
    return reply.dump();
}

// The parser's complaints go back to the server, so an #include must not name another file.
bool isSafeToParse(std::string_view line)
{
    if (!containsAny(line, words("#", "%:", "?\?", "%\\")))
        return true;
    const std::string_view spelled = textAfter(line, "#include").value_or("");
    const std::size_t start = spelled.find_first_not_of(" \t");
    if (!line.starts_with('#') || start == spelled.npos ||
        !contains("<\"", spelled.substr(start, 1)))
        return false;
    const std::string_view rest = spelled.substr(start + 1);
    const std::string_view name = rest.substr(0, rest.find(spelled[start] == '<' ? '>' : '"'));
    return line.starts_with("#include") && !name.starts_with('/') && !contains(name, "..") &&
           std::ranges::all_of(name, [](char each) {
               return isWordCharacter(each) || contains("./+- ", {&each, 1});
           });
}

std::optional<ReplyJudgement> objectionTo(const HarnessAudit& audit)
{
    if (audit.status != AuditStatus::Graded)
        return ReplyJudgement{ReplyOutcome::DoesNotCompile, {audit.reason}};
    ReplyJudgement judgement = judgementOf(audit.gates);
    for (const LineNote& note : audit.notUnderstood) {
        judgement.outcome = ReplyOutcome::Malformed;
        judgement.reasons.push_back(text::replyAtLine(note.location.line, note.what));
    }
    return judgement.reasons.empty() ? std::nullopt : std::optional(judgement);
}

} // namespace

ReplyReading readPlanReply(std::string_view reply, const Library& library)
{
    Json written = parseShallow(withoutChatter(reply), deepestReply);
    if (!written.is_object())
        return malformedBy(text::replyIsNoObject());
    for (const char* harmless : {"format", "version", "name", "notes"})
        written.erase(harmless);
    for (const auto& each : written.items()) {
        if (!isAnyOf(each.key(), keysOfReply))
            return malformedBy(text::replyKeyNotAllowed(each.key()));
    }
    try {
        Plan plan = parsePlan(asPlanFile(std::move(written)), "reply");
        if (const auto unknown = takeLibraryFunctions(plan, library))
            return malformedBy(text::replyUnknownFunction(*unknown));
        declareResources(plan);
        return plan;
    } catch (const FormatError& error) {
        return malformedBy(error.message());
    }
}

ReplyReading readSourceReply(std::string_view reply, const Library& library,
                             const Backends& backends, const Job& job)
{
    std::string source(withoutChatter(reply));
    std::erase(source, '\r');
    int number = 0;
    for (const std::string_view line : linesOf(source)) {
        ++number;
        if (!isJvm(library.target) && !isSafeToParse(line))
            return malformedBy(text::replyHasDirective(number));
    }

    const ScratchFolder folder;
    const Path file = folder / harnessFileName(library.target);
    writeFile(file, source);
    TargetRequest target = requestFor(library.target);
    target.headers.clear(); // the library has been read
    HarnessAudit audit = auditHarnesses({{file}, target, 1}, backends, Job{job.stop}).at(0);
    if (auto objection = objectionTo(audit))
        return std::move(*objection);
    if (const auto unknown = takeLibraryFunctions(audit.plan, library))
        return malformedBy(text::replyUnknownFunction(*unknown));
    return std::move(audit.plan);
}

} // namespace assay
