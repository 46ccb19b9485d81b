#include "engine/model_producer/model_producer.h"

#include "engine/dynamic_gates/emit_gate.h"
#include "engine/jobs/waiting.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/model_producer/prompt.h"
#include "engine/model_producer/reply_reading.h"
#include "engine/model_producer/reply_schema.h"
#include "model/format/plan_file.h"
#include "model/message/texts/language_model.def"

#include <fmt/format.h>

#include <cmath>

namespace assay {
namespace {

constexpr std::size_t mostFunctionsShown = 40;
constexpr std::size_t fewestFunctionsShown = 5;
constexpr int failuresBeforeReset = 2;
constexpr int mostTimeOuts = 2;
constexpr int mostBusyAnswers = 5;
constexpr Seconds longestPause{60};
constexpr std::size_t longestReplyQuoted = 16384;

// What it is called does not tell one variable from another.
bool isSameArgument(const Argument& left, const Argument& right)
{
    const Value& value = left.value;
    const bool isVariable =
        sliceOf(value) || resourceOf(value) || scratchOf(value) || stepOf(value);
    return isVariable ? value.index() == right.value.index() : value == right.value;
}

bool makesSameCalls(const Plan& left, const Plan& right)
{
    return std::ranges::equal(left.calls(), right.calls(), [](const Step* one, const Step* other) {
        return one->call()->function == other->call()->function &&
               std::ranges::equal(one->call()->arguments, other->call()->arguments, isSameArgument);
    });
}

// The digest keeps it from replacing a namesake in the project.
std::string nameOfReply(const Plan& plan)
{
    const Step* entry = plan.entryCall() ? plan.entryCall() : plan.calls().front();
    std::vector<std::string> parts = wordsOfName(plan.function(entry->call()->function)->symbol);
    constexpr std::ptrdiff_t mostParts = 4;
    if (std::ssize(parts) > mostParts)
        parts.erase(parts.begin(), parts.end() - mostParts);
    return fmt::format("model_{}_{}", fmt::join(parts, "_"), planDigest(plan).substr(0, 6));
}

std::optional<ReplyJudgement> faultOfDelivery(const ChatReply& reply, double timeoutSeconds)
{
    if (reply.end == ChatEnd::TimedOut)
        return {{ReplyOutcome::TimedOut, {text::replyTookTooLong(std::lround(timeoutSeconds))}}};
    if (reply.end == ChatEnd::CutOff)
        return {{ReplyOutcome::CutOff, {text::replyWasCutOff()}}};
    if (reply.text.find_first_not_of(" \t\r\n") == std::string::npos)
        return {{ReplyOutcome::Empty, {text::replyWasEmpty()}}};
    return std::nullopt;
}

void waitToRetry(const ChatReply& busy, int answers, const Job& job)
{
    if (answers == mostBusyAnswers)
        throw Error(ErrorKind::CannotRun, text::modelStillBusy(answers, busy.text));
    const Seconds pause =
        std::min(busy.retryAfter.value_or(Seconds(std::exp2(answers - 1))), longestPause);
    job.report(progress::Note{text::modelWaiting(std::lround(pause.count()))});
    if (!pauseUnlessStopped(pause, job.stop))
        throw Cancelled();
}

} // namespace

ModelProducer::ModelProducer(ModelSettings settings, const Library& library,
                             std::optional<Plan> example, const Backends& backends,
                             std::uint64_t seed)
    : m_settings(std::move(settings)),
      m_library(library),
      m_example(std::move(example)),
      m_backends(backendsFor(backends, library.target)),
      m_seed(seed),
      m_functionsShown(mostFunctionsShown)
{
    requireUsable(m_settings, backends);
}

void requireUsable(const ModelSettings& settings, const Backends& backends)
{
    if (settings.name.empty())
        throw Error(ErrorKind::BadInput, text::modelUnnamed());
    if (!std::ranges::all_of(settings.apiKey, [](char each) { return each > ' ' && each <= '~'; }))
        throw Error(ErrorKind::BadInput, text::modelBadKey());
    backends.languageModel->endpointOf(settings);
}

void ModelProducer::requireConsent(const ModelGoal& goal) const
{
    if (m_settings.agreed)
        return;
    const ModelEndpoint endpoint = m_backends.languageModel->endpointOf(m_settings);
    Disclosure disclosure{.url = endpoint.url,
                          .model = m_settings.name,
                          .sendsKey = !m_settings.apiKey.empty(),
                          .staysOnThisMachine = endpoint.isLoopback,
                          .notes = {text::modelLaterRequests()}};
    const ChatRequest opening = openingFor(goal);
    for (const ChatTurn& turn : opening.turns)
        disclosure.firstRequest += fmt::format("[{}]\n{}\n\n", wordFor(turn.speaker), turn.text);
    if (!opening.schema.empty())
        disclosure.firstRequest += fmt::format("[schema]\n{}\n", opening.schema);
    if (!endpoint.isLoopback)
        disclosure.notes.push_back(text::modelLeavesMachine());
    if (!endpoint.isLoopback && !endpoint.isEncrypted)
        disclosure.notes.push_back(text::modelInTheClear());
    throw ConsentNeeded(std::move(disclosure));
}

ModelAttempt ModelProducer::next(const ModelGoal& goal, const PlanJudge& judge, const Job& job)
{
    requireConsent(goal);
    const ChatReply reply = ask(goal, job);
    m_timeOutsInARow = reply.end == ChatEnd::TimedOut ? m_timeOutsInARow + 1 : 0;
    if (m_timeOutsInARow == mostTimeOuts)
        throw Error(ErrorKind::CannotRun,
                    text::modelTooSlow(std::lround(m_settings.timeoutSeconds)));

    ModelAttempt attempt = consider(reply, judge, job);
    attempt.isRepair = !m_repair.empty();
    if (attempt.plan && attempt.judgement.outcome == ReplyOutcome::Accepted)
        m_accepted.push_back(*attempt.plan);
    prepareNextTurn(reply, attempt.judgement);
    return attempt;
}

ChatRequest ModelProducer::openingFor(const ModelGoal& goal) const
{
    const auto functions = functionsToShow(m_library, goal, m_example, m_functionsShown);
    const bool hasSchema = m_settings.form == ReplyForm::Plan && m_serverTakesSchema;
    return {
        openingTurns({m_settings.form, m_library.target, functions, goal, m_example, m_accepted}),
        hasSchema ? replySchema(functions) : "", m_seed};
}

// Goes on until the model has had its say, asking for less whenever the server needs that.
ChatReply ModelProducer::ask(const ModelGoal& goal, const Job& job)
{
    for (int busyAnswers = 0;;) {
        ChatRequest request = openingFor(goal);
        request.turns.insert(request.turns.end(), m_repair.begin(), m_repair.end());
        ChatReply reply = m_backends.languageModel->complete(m_settings, request, job.stop);
        if (reply.end == ChatEnd::Busy) {
            waitToRetry(reply, ++busyAnswers, job);
        } else if (reply.end == ChatEnd::SchemaRefused) {
            job.report(progress::Note{text::modelWithoutSchema(reply.text)});
            m_serverTakesSchema = false;
        } else if (reply.end != ChatEnd::TooLong) {
            ++m_seed; // or a fresh context would bring the same reply
            return reply;
        } else if (!m_repair.empty()) {
            m_repair.clear();
            m_failuresInARow = 0;
        } else if (m_functionsShown > fewestFunctionsShown) {
            m_functionsShown /= 2;
        } else {
            throw Error(ErrorKind::CannotRun, text::modelContextTooSmall(reply.text));
        }
    }
}

ModelAttempt ModelProducer::consider(const ChatReply& reply, const PlanJudge& judge, const Job& job)
{
    if (auto fault = faultOfDelivery(reply, m_settings.timeoutSeconds))
        return {std::move(*fault)};
    ReplyReading reading = m_settings.form == ReplyForm::Plan
                               ? readPlanReply(reply.text, m_library)
                               : readSourceReply(reply.text, m_library, m_backends, job);
    if (auto* objection = std::get_if<ReplyJudgement>(&reading))
        return {std::move(*objection)};

    Plan& plan = std::get<Plan>(reading);
    if (plan.calls().empty())
        return {{ReplyOutcome::Malformed, {text::replyMakesNoCall()}}};
    plan.producer = "model:" + m_settings.name;
    plan.notes = inWords(text::modelPlanNotes(m_settings.name));
    plan.knobs = m_example ? m_example->knobs : Knobs();
    plan.platforms = m_example ? m_example->platforms : plan.platforms;
    plan.name = nameOfReply(plan);

    const auto isTwin = [&](const Plan& other) { return makesSameCalls(plan, other); };
    ReplyJudgement judgement = judgementOf(admit(plan, false, m_backends).gates);
    if (judgement.outcome != ReplyOutcome::Accepted)
        return {.judgement = judgement, .plan = plan};
    if (const auto twin = std::ranges::find_if(m_accepted, isTwin); twin != m_accepted.end())
        judgement = {ReplyOutcome::Repeated, {text::replySameCalls(twin->name)}};
    else if (m_example && m_settings.form == ReplyForm::Plan && isTwin(*m_example))
        judgement = {ReplyOutcome::Repeated, {text::replySameCalls(m_example->name)}};
    else
        judgement = judge(plan);
    return {.judgement = judgement, .plan = plan};
}

// A model that has failed twice tends to go on failing in the same way while it sees its mistakes.
void ModelProducer::prepareNextTurn(const ChatReply& reply, const ReplyJudgement& judgement)
{
    const bool isOver =
        judgement.outcome == ReplyOutcome::Accepted || ++m_failuresInARow == failuresBeforeReset;
    if (isOver) {
        m_failuresInARow = 0;
        m_repair.clear();
    } else if (!reply.text.empty() && reply.end != ChatEnd::TimedOut) {
        m_repair = {{Speaker::Assistant, reply.text.substr(0, longestReplyQuoted)},
                    repairTurn(judgement)};
    }
}

} // namespace assay
