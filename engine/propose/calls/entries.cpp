#include "engine/propose/calls/entries.h"

#include "engine/api/vocabulary.h"
#include "engine/ordering.h"

namespace assay {
namespace {

constexpr int streamStatements = 200; // a smaller call only reads or sets the stream's state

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

bool isEntry(const Library& library, const Callable& callable)
{
    if (cursorsOf(library, callable))
        return callable.api->reach.value_or(streamStatements) >= streamStatements;
    return callable.inputParameter() && callable.function.role != Role::Destroy &&
           !isStandard(callable.function) && !callable.function.variadic;
}

// With no sources, only names say where the parsing is.
int weightByName(const Callable& entry)
{
    const std::string& symbol = entry.function.symbol;
    return (speaksOf(symbol, Topic::Parsing) || speaksOf(symbol, Topic::Decoding) ? 2 : 0) +
           (entry.first<need::Bytes>() ? 1 : 0) + (onlyStoresInput(entry) ? 2 : 0);
}

int weightOf(const Catalogue& catalogue, const Callable& entry)
{
    if (!entry.api->reach)
        return weightByName(entry);
    // Where a file and memory reach the same code, memory gets there sooner.
    constexpr int tenths = 10;
    if (!onlyStoresInput(entry) && !entry.first<need::Pixels>())
        return entry.reach() - (entry.first<need::File>() ? entry.reach() / tenths : 0);
    const auto subject = entry.subjectParameter();
    const auto users =
        subject ? catalogue.usersOf(entry.function.parameters[*subject].type, entry.function.symbol)
                : std::vector<Usable>();
    return entry.reach() + (users.empty() ? 0 : users.front().callable->reach());
}

} // namespace

std::optional<StreamCursors> cursorsOf(const Library& library, const Callable& callable)
{
    const auto isScalar = [](const Need& need) {
        return std::holds_alternative<need::Scalar>(need);
    };
    if (callable.first<need::Object>() != 0 || callable.function.role != Role::Consume ||
        !std::all_of(callable.needs.begin() + 1, callable.needs.end(), isScalar))
        return std::nullopt;
    const Record* stream = library.api.record(callable.function.parameters.front().type);
    const auto input = stream ? cursorPair(*stream, Topic::Input) : std::nullopt;
    const auto output = stream ? cursorPair(*stream, Topic::Output) : std::nullopt;
    if (!input || !output)
        return std::nullopt;
    return StreamCursors{input->first, input->second, output->first, output->second};
}

std::vector<Entry> entriesOf(const Catalogue& catalogue)
{
    std::vector<Entry> entries;
    for (const Callable* callable : catalogue.callables()) {
        if (isEntry(catalogue.library(), *callable))
            entries.push_back({callable, weightOf(catalogue, *callable)});
    }
    sortStably(entries, [](const Entry& each) { return -each.weight; });
    return entries;
}

} // namespace assay
