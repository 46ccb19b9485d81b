#include "engine/edit/describe.h"

#include "engine/edit/signature.h"
#include "model/match.h"
#include "model/message/texts/edits.def"
#include "model/text/printable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

// Keeps to one line, whatever the text holds.
Message inQuotes(std::string_view literal)
{
    std::string shown = "\"";
    for (const char letter : literal) {
        if (static_cast<unsigned char>(letter) < ' ')
            shown += letter == '\n' ? "\\n" : fmt::format("\\x{:02x}", letter);
        else
            shown += letter;
    }
    return verbatim(shown + '"');
}

std::string listed(const std::vector<std::string>& names)
{
    return fmt::to_string(fmt::join(names, ", "));
}

Message describeCall(const Call& call)
{
    Message arguments;
    for (const Argument& argument : call.arguments)
        arguments = &argument == call.arguments.data()
                        ? describe(argument.value)
                        : text::partList(arguments, describe(argument.value));
    Message line = text::partCall(symbolIn(call.function), arguments);
    if (!call.binds.empty())
        line = text::partAssign(call.binds, line);
    std::vector<std::string> ended = call.alsoDestroys;
    if (!call.destroys.empty())
        ended.insert(ended.begin(), call.destroys);
    if (!ended.empty())
        line = text::partDestroying(line, listed(ended));
    if (!call.handsOver.empty())
        line = text::partHandingOver(line, listed(call.handsOver));
    if (call.once)
        line = text::partOnce(line);
    return call.guards.empty() ? line : text::partGuarded(line, listed(call.guards));
}

Message describeAttempt(const Attempt& attempt)
{
    const Message line =
        attempt.catches.empty() ? text::partAttempt() : text::partCatching(listed(attempt.catches));
    if (!attempt.jumpBuffer)
        return line;
    const Message buffer = describe(*attempt.jumpBuffer);
    return attempt.catches.empty() ? text::partJumpingTo(line, buffer)
                                   : text::partCatchingOrJumping(line, buffer);
}

Message salted(const Message& line, std::uint32_t salt)
{
    return salt == 0 ? line : text::partRemark(line, text::partSalt(salt));
}

Message describeCut(const Slice& slice)
{
    if (slice.fixedWidth())
        return text::partFromFront();
    const Message most = slice.remainder ? text::partRemainder() : text::partUpTo(slice.maxLength);
    return slice.minLength == 0 ? most : text::partList(most, text::partAtLeast(slice.minLength));
}

Message describeSamples(const Slice& slice)
{
    std::vector<std::string> shown;
    for (const std::string& sample : slice.samples)
        shown.push_back('"' + printable(sample) + '"');
    return text::partSample(listed(shown));
}

Message describeOrigin(const Slice& slice)
{
    const auto limited = [&](const Message& line) {
        return slice.maxLength == 0 ? line : text::partList(line, text::partUpTo(slice.maxLength));
    };
    switch (slice.origin) {
    case SliceOrigin::Front:
        break;
    case SliceOrigin::Hash:
        return text::partFromHash();
    case SliceOrigin::Turn:
        return text::partFromTurn();
    case SliceOrigin::Whole:
        return limited(text::partWhole());
    case SliceOrigin::Window:
        return limited(text::partWindow());
    case SliceOrigin::Sample:
        return describeSamples(slice);
    case SliceOrigin::Piece:
        return text::partPiece(slice.source);
    }
    return describeCut(slice);
}

Message describeContent(const Scratch& scratch)
{
    const std::string& from = scratch.startsFrom;
    const auto holding = [&](const Message& line) {
        return from.empty() ? line : text::partHolding(line, from);
    };
    const Message room = scratch.element.empty()
                             ? text::partBytes(scratch.capacity)
                             : text::partElements(scratch.capacity, scratch.element);
    switch (scratch.kind) {
    case ScratchKind::Bytes:
        break;
    case ScratchKind::Size:
        return text::partSizeFrom(from.empty() ? asArgument(scratch.capacity)
                                               : text::partLengthOf(from));
    case ScratchKind::Pointer:
        return scratch.owns ? text::partOwnedPointer()
                            : text::partPointerTo(from.empty() ? "NULL" : from);
    case ScratchKind::Filled:
        return holding(room);
    case ScratchKind::Path:
        return holding(text::partPath());
    case ScratchKind::Stream:
        return holding(text::partStream());
    case ScratchKind::Descriptor:
        return holding(text::partDescriptor());
    }
    return room;
}

} // namespace

Message describe(const Value& value)
{
    return match(
        value, [](const value::Null&) { return verbatim("NULL"); },
        [](const value::Number& number) { return verbatim(number.digits); },
        [](const value::Text& literal) { return inQuotes(literal.text); },
        [](const value::Constant& constant) { return verbatim(constant.name); },
        [](const value::Input& input) { return verbatim(input.slice); },
        [](const value::LengthOf& length) { return text::partLengthOf(length.slice); },
        [](const value::OneOf& one) { return text::partOneOf(listed(one.options), one.slice); },
        [](const value::Flags& any) { return text::partFlags(listed(any.flags), any.slice); },
        [](const value::Bounded& range) {
            return text::partBounded(range.min, range.max, range.slice);
        },
        [](const value::Resource& whole) { return verbatim(whole.resource); },
        [](const value::Field& part) { return verbatim(part.resource + "." + part.field); },
        [](const value::Out&) { return text::partOut(); },
        [](const value::Scratch& memory) { return verbatim(memory.scratch); },
        [](const value::ScratchAddress& address) { return verbatim("&" + address.scratch); },
        [](const value::CapacityOf& room) { return text::partCapacityOf(room.scratch); },
        [](const value::ResultOf& result) { return text::partResultOf(result.step); },
        [](const value::WrittenBy& out) { return text::partWrittenBy(out.parameter, out.step); },
        [](const value::Unrecognised& other) { return text::partUnrecognised(other.source); },
        [](const value::EndOf& end) { return text::partEndOf(end.slice); },
        [](const value::Callback& callback) { return verbatim(callback.stub); },
        [](const value::Default&) { return text::partDefault(); },
        [](const value::TurnOf& turn) { return text::partTurnOf(turn.step); });
}

Message describe(const Condition& condition)
{
    return match(
        condition, [](const condition::Created& test) { return text::partCreated(test.resource); },
        [](const condition::NotCreated& test) { return text::partNotCreated(test.resource); },
        [](const condition::Compare& test) {
            return text::partCompare(describe(test.left), wordFor(test.comparison),
                                     describe(test.right));
        },
        [](const condition::Sometimes& test) { return text::partSometimes(test.oneIn); });
}

Message describe(const Step& step)
{
    return match(
        step.action, [](const Call& call) { return describeCall(call); },
        [](const Assign& assign) {
            return text::partAssign(describe(Value(assign.target)), describe(assign.value));
        },
        [](const Choice& choice) {
            const auto* draw = std::get_if<condition::Sometimes>(&choice.when);
            return salted(text::partIf(describe(choice.when)), draw ? draw->salt : 0);
        },
        [](const Loop& loop) {
            return loop.turns ? text::partLoopOf(describe(*loop.turns), loop.maxTurns)
                              : text::partLoop(loop.maxTurns);
        },
        [](const Exit& exit) {
            return exit.scope == ExitScope::Loop ? text::partLeaveLoop() : text::partLeaveHarness();
        },
        [](const Attempt& attempt) { return describeAttempt(attempt); },
        [](const Put& put) { return text::partAssign(describe(put.target), describe(put.value)); },
        [](const Advance& next) { return text::partAdvance(next.piece, describe(next.count)); });
}

Message describe(const Slice& slice)
{
    Message line = text::partList(slice.kind.word(), describeOrigin(slice));
    if (slice.sparse)
        line = text::partList(line, text::partSparse());
    return text::partNamed(slice.id, salted(line, slice.salt));
}

Message describe(const Stub& stub)
{
    Message line = asArgument(wordFor(stub.use));
    if (!stub.source.empty())
        line = text::partStubFrom(line, stub.source);
    if (!stub.countThrough.empty())
        line = text::partList(line, text::partCountingThrough(stub.countThrough));
    if (stub.returnsCount)
        line = text::partList(line, text::partReturningCount());
    else if (!stub.returns.empty())
        line = text::partList(line, text::partReturning(stub.returns));
    return text::partNamed(stub.id, text::partRemark(line, prototypeOf(stub)));
}

Message describe(const Resource& resource)
{
    Message line = text::partNamed(resource.id,
                                   text::partRemark(resource.type.name, wordFor(resource.storage)));
    for (const auto& [field, expression] : resource.initialFields)
        line = text::partList(line, text::partAssign(field, expression));
    return line;
}

Message describe(const Scratch& scratch)
{
    const Message line = text::partNamed(scratch.id, describeContent(scratch));
    return scratch.cType.empty() ? line : text::partRemark(line, scratch.cType);
}

} // namespace assay
