#include "engine/edit/describe.h"

#include "model/match.h"
#include "model/message/texts/edits.def"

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
    Message line = text::partCall(call.function, arguments);
    if (!call.binds.empty())
        line = text::partAssign(call.binds, line);
    if (!call.destroys.empty())
        line = text::partDestroying(line, call.destroys);
    return call.guards.empty() ? line : text::partGuarded(line, listed(call.guards));
}

Message describeExtent(const Slice& slice)
{
    if (slice.fixedWidth())
        return slice.origin == SliceOrigin::Hash ? text::partFromHash() : text::partFromFront();
    const Message most = slice.remainder ? text::partRemainder() : text::partUpTo(slice.maxLength);
    return slice.minLength == 0 ? most : text::partList(most, text::partAtLeast(slice.minLength));
}

Message describeContent(const Scratch& scratch)
{
    const std::string& from = scratch.startsFrom;
    if (scratch.kind == ScratchKind::Bytes)
        return text::partBytes(scratch.capacity);
    if (scratch.kind == ScratchKind::Size)
        return text::partSizeFrom(from.empty() ? asArgument(scratch.capacity)
                                               : text::partLengthOf(from));
    return scratch.owns ? text::partOwnedPointer()
                        : text::partPointerTo(from.empty() ? "NULL" : from);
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
        [](const Choice& choice) { return text::partIf(describe(choice.when)); },
        [](const Loop& loop) { return text::partLoop(loop.maxTurns); },
        [](const Exit& exit) {
            return exit.scope == ExitScope::Loop ? text::partLeaveLoop() : text::partLeaveHarness();
        },
        [](const Attempt& attempt) {
            return attempt.catches.empty() ? text::partAttempt()
                                           : text::partCatching(listed(attempt.catches));
        },
        [](const Put& put) { return text::partAssign(describe(put.target), describe(put.value)); },
        [](const Advance& next) { return text::partAdvance(next.piece, describe(next.count)); });
}

Message describe(const Slice& slice)
{
    return text::partNamed(slice.id, text::partList(slice.kind.word(), describeExtent(slice)));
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
