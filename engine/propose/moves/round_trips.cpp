#include "engine/propose/moves/round_trips.h"

#include "engine/api/vocabulary.h"
#include "engine/ordering.h"
#include "engine/propose/draft/loops.h"

namespace assay {
namespace {

constexpr std::size_t mostReaders = 8;

bool returnsCount(const Function& function)
{
    return function.returns.isInteger() && function.returns.base == BaseType::Integer &&
           (function.contract.failure() != Failure::NonZero);
}

std::optional<Output> fromLentBuffer(const Function& function, const Step& step)
{
    const auto pairs = function.contract.all<claim::Capacity>();
    const Argument* buffer = pairs.empty() ? nullptr : step.call()->argument(pairs.front().buffer);
    const Argument* room = buffer ? step.call()->argument(pairs.front().capacity) : nullptr;
    const auto* scratch = room ? std::get_if<value::Scratch>(&buffer->value) : nullptr;
    if (scratch == nullptr || !function.parameter(buffer->parameter)->type.isBytePointer())
        return std::nullopt;
    const auto* counter = std::get_if<value::ScratchAddress>(&room->value);
    if (counter == nullptr && !returnsCount(function))
        return std::nullopt;
    const Value length =
        counter ? Value(value::Scratch{counter->scratch}) : value::ResultOf{step.id};
    return Output{{*scratch, length}, value::CapacityOf{scratch->scratch}, function.symbol};
}

std::optional<Output> fromNewBuffer(const Plan& plan, const Function& function, const Step& step)
{
    const Resource* made = plan.resource(step.call()->binds);
    if (made == nullptr || !made->type.isBytePointer() || function.header == "stdlib.h" ||
        function.contract.first<claim::ReturnsBorrowed>())
        return std::nullopt;
    Data data{value::Resource{made->id}, value::Null{}, {}, made->type.isText(), made->id};
    if (made->storage == Storage::OutParam && returnsCount(function) && !data.isTerminated)
        data.length = value::ResultOf{step.id};
    for (const auto& [name, value] : step.call()->arguments) {
        if (std::holds_alternative<value::Out>(value) && speaksOf(name, Topic::Length))
            data.length = value::WrittenBy{step.id, name};
    }
    const bool isMeasured = !std::holds_alternative<value::Null>(data.length);
    return isMeasured || data.isTerminated ? std::optional(Output{data, {}, function.symbol})
                                           : std::nullopt;
}

bool canRead(const Library& library, const Callable& reader, const Data& data)
{
    const bool isMeasured = !std::holds_alternative<value::Null>(data.length);
    const auto input = reader.inputParameter();
    if (!input)
        return isMeasured && cursorsOf(library, reader);
    const Need& need = reader.needs[*input];
    const Type& type = reader.function.parameters[*input].type;
    if (const auto* bytes = std::get_if<need::Bytes>(&need))
        return isMeasured && !bytes->isEnd && type.isConst;
    if (std::holds_alternative<need::Object>(need))
        return isMeasured;
    return std::holds_alternative<need::Text>(need) && data.isTerminated;
}

} // namespace

std::optional<Output> outputOf(const Plan& plan, const Step& step)
{
    const Function& function = *plan.function(step.call()->function);
    if (speaksOf(function.symbol, Topic::Decoding))
        return std::nullopt;
    const auto lent = fromLentBuffer(function, step);
    return lent ? lent : fromNewBuffer(plan, function, step);
}

void offerRoundTrips(Offers& offers, const std::vector<Entry>& entries)
{
    const Output& output = *offers.spot().output;
    const Drafting guarded = [&](Draft& draft, const Callable& reader, const CallStyle& style) {
        for (const Value& used : {output.data.start, output.data.length}) {
            for (const std::string* id : {scratchOf(used), stepOf(used), resourceOf(used)}) {
                if (id != nullptr)
                    draft.reserve(*id);
            }
        }
        auto why = drive(draft, reader, style);
        const auto onlyIf = [&](const std::string& id, Comparison comparison, const Value& limit) {
            draft.append(id, Choice{condition::Compare{output.data.length, comparison, limit},
                                    draft.takeStepsFrom(0)});
        };
        if (output.most)
            onlyIf("if_it_fits", Comparison::LessOrEqual, *output.most);
        if (!std::holds_alternative<value::Null>(output.data.length))
            onlyIf("if_written", Comparison::Greater, value::Number{"0"});
        return why;
    };

    std::vector<const Callable*> readers;
    for (const Entry& entry : entries) {
        if (speaksOf(entry.callable->function.symbol, Topic::Decoding) &&
            canRead(offers.catalogue().library(), *entry.callable, output.data))
            readers.push_back(entry.callable);
    }
    // Of several formats in one library, a writer's own reader is likely named much like it.
    const auto family = [&](const Callable* reader) {
        return wordsOfName(reader->function.symbol).front() == wordsOfName(output.writer).front();
    };
    moveToFront(readers, family);
    readers.resize(std::min(readers.size(), mostReaders));
    for (const Callable* reader : readers) {
        CallStyle style{.takesInput = true, .variesOptions = true, .given = output.data};
        offers.offer(*reader, style, guarded);
        style.isTight = reader->first<need::Space>().has_value();
        style.suppliesOptional = !style.isTight;
        offers.offer(*reader, style, guarded);
    }
}

} // namespace assay
