#include "engine/propose/draft/loops.h"

#include "engine/api/vocabulary.h"

namespace assay {
namespace {

constexpr int turnsWithEndMark = 4096;
constexpr int turnsWithoutEndMark = 8;
constexpr int streamTurns = 16;
constexpr int shortTurns = 64; // of a loop whose every turn does little
constexpr std::int64_t tightWindow = 300;

const Value zero = value::Number{"0"};

// A piece whose kind is still `..._NONE` after the call marks the end.
std::optional<Condition> endMarkOf(const Api& api, const Type& piece, const std::string& resource)
{
    const Record* record = api.record(piece);
    if (record == nullptr || record->fields.empty())
        return std::nullopt;
    const Parameter& kind = record->fields.front();
    const Enumeration* kinds = kind.type.isPointer() ? nullptr : api.enumeration(kind.type);
    if (kinds == nullptr || kinds->constants.empty() ||
        !speaksOf(kinds->constants.front().name, Topic::Nothing))
        return std::nullopt;
    return condition::Compare{value::Field{resource, kind.name}, Comparison::Equal,
                              value::Constant{kinds->constants.front().name}};
}

std::optional<Condition> failureOf(const Function& function, const std::string& step)
{
    const auto failure = function.contract.failure();
    if (!failure || !function.returns.isInteger())
        return std::nullopt;
    const Comparison comparison = *failure == Failure::Negative  ? Comparison::Less
                                  : *failure == Failure::NonZero ? Comparison::NotEqual
                                                                 : Comparison::Equal;
    return condition::Compare{value::ResultOf{step}, comparison, zero};
}

// Where an error cannot be told by its sign, the library has a function that tells: `isError`.
void stopOnErrorCode(Draft& draft, const Function& function, const std::string& step)
{
    const Callable* best = nullptr;
    for (const Callable* callable : draft.catalogue().callables()) {
        const Function& test = callable->function;
        if (test.parameters.size() == 1 && function.returns.isInteger() &&
            test.parameters[0].type.isInteger() &&
            sameBase(test.parameters[0].type, function.returns) && test.returns.isInteger() &&
            speaksOf(test.symbol, Topic::Asking) && speaksOf(test.symbol, Topic::Erring) &&
            (!best || affinity(test.symbol, function.symbol) >
                          affinity(best->function.symbol, function.symbol)))
            best = callable;
    }
    if (best == nullptr)
        return;
    const std::string asked = draft.addCall({best});
    draft.lastCall().arguments.front().value = value::ResultOf{step};
    stopWhen(draft, "error",
             condition::Compare{value::ResultOf{asked}, Comparison::NotEqual, zero});
}

} // namespace

void stopWhen(Draft& draft, const std::string& reason, Condition condition, Sequence before)
{
    before.push_back({draft.freshId("stop_" + reason), Exit{ExitScope::Loop}});
    draft.append("if_" + reason, Choice{std::move(condition), std::move(before)});
}

std::optional<Message> repeat(Draft& draft, const Callable& callable, CallStyle style)
{
    style.isRepeated = true;
    const auto prepared = draft.prepare(callable, style);
    if (const auto* why = std::get_if<Message>(&prepared))
        return *why;
    const std::size_t start = draft.steps();
    const std::string step = draft.addCall(std::get<Prepared>(prepared));
    const std::string piece = draft.lastCall().binds;
    const auto failure = failureOf(callable.function, step);
    if (piece.empty()) {
        if (failure)
            stopWhen(draft, "failed", *failure);
        draft.append("repeat_" + step, Loop{shortTurns, draft.takeStepsFrom(start)});
        return std::nullopt;
    }

    const LiveObject made = draft.objects().back();
    stopWhen(draft, "no_" + piece, condition::NotCreated{piece});
    const auto endMark = endMarkOf(draft.catalogue().library().api, made.pointer, piece);
    if (endMark) {
        Sequence last;
        if (made.release)
            last.push_back({draft.freshId("release_last_" + piece), made.release->action});
        stopWhen(draft, "last_" + piece, *endMark, std::move(last));
    }
    draft.releaseNewest();
    draft.append("each_" + piece, Loop{endMark ? turnsWithEndMark : turnsWithoutEndMark,
                                       draft.takeStepsFrom(start)});
    return std::nullopt;
}

bool takesChunks(const Catalogue& catalogue, const Callable& callable)
{
    const auto subject = callable.subjectParameter();
    const auto input = callable.inputParameter();
    const auto* bytes = input ? std::get_if<need::Bytes>(&callable.needs[*input]) : nullptr;
    // A block decoder looks back into its earlier output, which the next turn would overwrite.
    const auto space = callable.first<need::Space>();
    const bool keepsOutput =
        space &&
        !callable.function.parameter(std::get<need::Space>(callable.needs[*space]).capacity)
             ->type.isPointer() &&
        callable.function.contract.has(callable.function.parameters[*space].name,
                                       Property::Retained);
    return subject == 0U && !keepsOutput && bytes && !bytes->isEnd &&
           !speaksOf(callable.function.parameters[*input].name, Topic::Label) &&
           catalogue.changes(callable, *subject) && !productOf(callable) &&
           !speaksOf(callable.function.symbol, Topic::Configuring) &&
           !callable.function.contract.has(callable.function.parameters[*input].name,
                                           Property::NulTerminated);
}

std::optional<Message> feedInChunks(Draft& draft, const Callable& callable, CallStyle style)
{
    style.takesInput = true;
    style.isRepeated = true;
    auto answer = draft.prepare(callable, style);
    auto* prepared = std::get_if<Prepared>(&answer);
    if (prepared == nullptr)
        return std::get<Message>(answer);

    const std::size_t start = draft.steps();
    const Data chunk = draft.piecesOf(draft.input(SliceKind::Bytes));
    const Value size =
        draft.vary(value::OneOf{{}, {"1", "2", "3", "7", "16", "61", "256", "1021", "65536"}},
                   "chunk_size", SliceOrigin::Turn);
    const Value isLast = value::ResultOf{draft.append("next_chunk", Advance{chunk.slice, size})};
    prepared->style.given = chunk;
    prepared->style.isLastChunk = isLast;
    const std::string step = draft.addCall(*prepared);
    // A status other than 0 often only asks for more input.
    if (const auto failure = failureOf(callable.function, step);
        failure && callable.function.contract.failure() != Failure::NonZero)
        stopWhen(draft, "failed", *failure);
    stopOnErrorCode(draft, callable.function, step);
    stopWhen(draft, "all_fed", condition::Compare{isLast, Comparison::NotEqual, zero});
    draft.append("each_chunk", Loop{shortTurns, draft.takeStepsFrom(start)});
    return std::nullopt;
}

std::optional<Message> pump(Draft& draft, const Callable& callable, const StreamCursors& cursors,
                            const CallStyle& style)
{
    const auto answer = draft.prepare(callable, style);
    const auto* prepared = std::get_if<Prepared>(&answer);
    if (prepared == nullptr)
        return std::get<Message>(answer);
    const std::string stream = prepared->objects.at(0);
    const auto set = [&](const std::string& field, Value value) {
        draft.append("set_" + field, Assign{{stream, field}, std::move(value)});
    };
    const std::size_t start = draft.steps();
    const Data input = style.given ? *style.given : draft.input(SliceKind::Bytes);
    set(cursors.input, input.start);
    set(cursors.inputLeft, input.length);

    const std::size_t turn = draft.steps();
    set(cursors.output, value::Scratch{draft.outputBuffer()});
    set(cursors.outputLeft,
        style.isTight ? draft.vary(value::Bounded{{}, 1, tightWindow}, "window", SliceOrigin::Turn)
                      : value::CapacityOf{draft.outputBuffer()});
    draft.addCall(*prepared);
    stopWhen(
        draft, "drained",
        condition::Compare{value::Field{stream, cursors.outputLeft}, Comparison::NotEqual, zero});
    draft.append("while_output",
                 Loop{style.isTight ? shortTurns : streamTurns, draft.takeStepsFrom(turn)});
    draft.appendIfCreated(stream, draft.takeStepsFrom(start));
    return std::nullopt;
}

std::optional<Message> drive(Draft& draft, const Callable& callable, const CallStyle& style)
{
    if (const auto cursors = cursorsOf(draft.catalogue().library(), callable))
        return pump(draft, callable, *cursors, style);
    return yieldsPieces(callable) ? repeat(draft, callable, style) : draft.call(callable, style);
}

} // namespace assay
