#include "engine/propose/header_graph/loops.h"

#include "engine/api/vocabulary.h"

namespace assay {
namespace {

constexpr int turnsWithEndMark = 4096;
constexpr int turnsWithoutEndMark = 8;
constexpr int streamTurns = 16;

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

Choice stopWhen(Condition condition, const std::string& exitId, Sequence before = {})
{
    before.push_back({exitId, Exit{ExitScope::Loop}});
    return {std::move(condition), std::move(before)};
}

// A pointer to bytes followed by a count, both named for the direction.
std::optional<std::pair<std::string, std::string>> cursorPair(const Record& record, Topic direction)
{
    const Parameter* pointer = nullptr;
    for (const Parameter& field : record.fields) {
        if (!speaksOf(field.name, direction) || !speaksOf(field.name, Topic::Cursor))
            continue;
        if (field.type.isBytePointer())
            pointer = &field;
        else if (pointer && field.type.isInteger())
            return std::pair(pointer->name, field.name);
    }
    return std::nullopt;
}

} // namespace

std::optional<Message> pullAll(Draft& draft, const Catalogue& catalogue, const Callable& callable)
{
    if (auto why = draft.prepareFor(callable))
        return why;
    const std::size_t start = draft.steps();
    draft.callAndRelease(callable, {});
    Sequence release = draft.takeStepsFrom(start + 1);
    const std::string piece = draft.plan().body.back().call()->binds;

    draft.append("if_no_" + piece, stopWhen(condition::NotCreated{piece}, "stop_on_error"));
    const auto endMark = endMarkOf(catalogue.library().api, *productOf(callable), piece);
    if (endMark) {
        Sequence last = release;
        for (Step& step : last)
            step.id = "release_last_" + piece;
        draft.append("if_last_" + piece, stopWhen(*endMark, "stop_at_end", std::move(last)));
    }
    Sequence turn = draft.takeStepsFrom(start);
    turn.insert(turn.end(), release.begin(), release.end());
    draft.append("each_" + piece,
                 Loop{endMark ? turnsWithEndMark : turnsWithoutEndMark, std::move(turn)});
    return std::nullopt;
}

std::optional<StreamCursors> cursorsOf(const Library& library, const Callable& callable)
{
    const auto isScalar = [](const Need& need) {
        return std::holds_alternative<need::Scalar>(need);
    };
    if (callable.first<need::Object>() != 0 || callable.function().role != Role::Consume ||
        !std::all_of(callable.needs.begin() + 1, callable.needs.end(), isScalar))
        return std::nullopt;
    const Record* stream = library.api.record(callable.function().parameters.front().type);
    const auto input = stream ? cursorPair(*stream, Topic::Input) : std::nullopt;
    const auto output = stream ? cursorPair(*stream, Topic::Output) : std::nullopt;
    if (!input || !output)
        return std::nullopt;
    return StreamCursors{input->first, input->second, output->first, output->second};
}

std::optional<Message> pump(Draft& draft, const Callable& callable, const StreamCursors& cursors,
                            CallStyle style)
{
    if (auto why = draft.prepareFor(callable))
        return why;
    const std::string stream = draft.newest(callable.function().parameters.front().type)->id;
    const auto set = [&](const std::string& field, Value value) {
        draft.append("set_" + field, Assign{{stream, field}, std::move(value)});
    };
    const std::size_t start = draft.steps();
    const std::string input = draft.inputSlice(SliceKind::Bytes);
    set(cursors.input, value::Input{input});
    set(cursors.inputLeft, value::LengthOf{input});

    const std::size_t turn = draft.steps();
    set(cursors.output, value::Scratch{draft.outputBuffer()});
    set(cursors.outputLeft, value::CapacityOf{draft.outputBuffer()});
    draft.call(callable, style);
    draft.append("if_drained",
                 stopWhen(condition::Compare{value::Field{stream, cursors.outputLeft},
                                             Comparison::NotEqual, value::Number{"0"}},
                          "stop_when_drained"));
    draft.append("while_output", Loop{streamTurns, draft.takeStepsFrom(turn)});
    draft.append("if_" + stream, Choice{condition::Created{stream}, draft.takeStepsFrom(start)});
    return std::nullopt;
}

} // namespace assay
