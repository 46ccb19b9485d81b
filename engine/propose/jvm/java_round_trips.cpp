#include "engine/propose/jvm/java_round_trips.h"

#include "engine/api/vocabulary.h"
#include "engine/ordering.h"
#include "engine/propose/jvm/draining.h"
#include "engine/propose/jvm/java_words.h"
#include "model/api/java_types.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t mostWriters = 24;
constexpr std::size_t constructorsOfWriter = 2;
constexpr int worthOfRoundTrip = 4; // it needs no seed to get deep into a format
constexpr std::array<std::size_t, 1> onlyReceiver{0};

// A class that is made around a sink, and is then handed bytes.
struct WriterClass {
    std::vector<const JavaCallable*> constructors;
    const JavaCallable* write = nullptr; // where it is none of the JDK's streams
    const JavaCallable* begin = nullptr; // an entry, which `end` closes
    const JavaCallable* end = nullptr;
    int reach = 0;
};

std::optional<std::size_t> sinkParameterOf(const JavaCallable& constructor)
{
    const auto sink = constructor.first<supply::Sink>();
    const auto at = sink ? sink : constructor.first<supply::File>();
    if (!at)
        return std::nullopt;
    const Type& type = constructor.function().parameters[*at].type;
    const bool isKept = type.resolved == "java.io.OutputStream" ||
                        type.resolved == "java.io.Writer" || javaShapeOf(type) == JavaShape::File;
    return isKept ? at : std::nullopt;
}

void findProtocol(const JavaCatalogue& catalogue, const Type& type, WriterClass& writer)
{
    std::vector<const JavaCallable*> methods;
    for (const auto& [callable, parameter] : catalogue.usesOf(type)) {
        if (callable->isMethod() && parameter == 0 && catalogue.canCall(*callable, onlyReceiver))
            methods.push_back(callable);
    }
    moveToFront(methods, [](const JavaCallable* method) { return !method->api->deprecated; });
    for (const JavaCallable* method : methods) {
        const Function& function = method->function();
        writer.reach = std::max(writer.reach, method->reach());
        if (lastNameOf(function.symbol) == "write" && function.overload == "(byte[])")
            writer.write = method;
        if (writer.begin || !says(function, JavaWord::Beginning) || method->arity() != 1 ||
            !std::holds_alternative<supply::Object>(method->supplies[1]))
            continue;
        for (const JavaCallable* end : methods) {
            if (end->arity() == 0 && says(end->function(), JavaWord::Ending) &&
                sharedWords(lastNameOf(function.symbol), lastNameOf(end->function().symbol)) > 0) {
                writer.begin = method;
                writer.end = end;
            }
        }
    }
}

std::vector<WriterClass> writerClassesOf(const JavaCatalogue& catalogue)
{
    std::map<std::string, WriterClass> byClass;
    for (const JavaCallable& callable : catalogue.callables()) {
        if (callable.function().form == CallForm::Constructor && callable.isUnderTest &&
            !callable.reachesOut && sinkParameterOf(callable) && catalogue.canCall(callable))
            byClass[callable.function().header].constructors.push_back(&callable);
    }
    std::vector<WriterClass> writers;
    for (auto& [name, writer] : byClass) {
        const Type& type = writer.constructors.front()->function().returns;
        findProtocol(catalogue, type, writer);
        if (!writer.write && !offers(type, JdkCall::WriteBytes) &&
            !offers(type, JdkCall::WriteText))
            continue;
        // One with parameters that have setters lets the search vary the format.
        sortStably(writer.constructors, [](const JavaCallable* each) {
            return std::tuple(each->first<supply::File>().has_value(),
                              !each->first<supply::Object>(), each->arity());
        });
        const JavaCallable* plainest = std::ranges::min(writer.constructors, {}, [](auto* each) {
            return std::pair(each->template first<supply::File>().has_value(), each->arity());
        });
        writer.constructors = {writer.constructors.front(), plainest};
        writer.constructors.resize(plainest == writer.constructors[0] ? 1 : constructorsOfWriter);
        writers.push_back(std::move(writer));
    }
    sortStably(writers, [](const WriterClass& writer) { return -writer.reach; });
    writers.resize(std::min(writers.size(), mostWriters));
    return writers;
}

// The entry whose class is named most like the writer's.
const JavaCallable* readerFor(const JavaCatalogue& catalogue, const Function& writer,
                              const Type& written, const std::vector<JavaEntry>& entries)
{
    const JavaCallable* best = nullptr;
    std::size_t closest = javaPackageOf(writer.header).size() + 1;
    for (const auto& [entry, weight] : entries) {
        const Function& function = entry->function();
        const Type& wanted = function.parameters[entry->input.value_or(0)].type;
        const bool isWrapped = wanted.resolved == "java.io.InputStream" ||
                               (isSeekableChannel(wanted) && catalogue.carrierOf(wanted));
        const bool takesIt =
            !entry->first<supply::SizeOf>() && !entry->first<supply::File>() &&
            (isJavaAssignable(written, wanted) || (written.resolved == "byte[]" && isWrapped));
        const std::size_t likeness = affinity(function.header, writer.header);
        if (takesIt && likeness > closest && function.header != writer.header &&
            isDrainable(catalogue, function.returns)) {
            best = entry;
            closest = likeness;
        }
    }
    return best;
}

// Some formats need an entry's size before its content.
void tellSize(JavaDraft& draft, const JavaObject& entry, const Value& content)
{
    for (const auto& [setter, parameter] : draft.catalogue().usesOf(entry.type)) {
        const Function& function = setter->function();
        if (lastNameOf(function.symbol) == "setSize" && setter->isMethod() && parameter == 0 &&
            setter->arity() == 1 && function.parameters[1].type.isInteger())
            draft.call(*setter, {.objects = {{0, entry}},
                                 .values = {{1, value::LengthOf{*sliceOf(content)}}}});
    }
}

void beginEntry(JavaDraft& draft, const JavaObject& stream, const JavaCallable& begin,
                const Value& content)
{
    const auto makers =
        draft.catalogue().makersOf(std::get<supply::Object>(begin.supplies[1]).type);
    const auto named = std::ranges::find_if(makers, [](const JavaCallable* maker) {
        return maker->input &&
               javaShapeOf(maker->function().parameters[*maker->input].type) == JavaShape::Text;
    });
    JavaStyle style{.objects = {{0, stream}}};
    if (!makers.empty()) {
        const JavaCallable& maker = named == makers.end() ? *makers.front() : **named;
        JavaStyle making{.variesOptions = false};
        for (std::size_t index = 0; index < maker.supplies.size(); ++index) {
            const Parameter& parameter = maker.function().parameters[index];
            if (parameter.type.isInteger() && says(parameter.name, JavaWord::Size))
                making.values[index] = value::LengthOf{*sliceOf(content)};
        }
        if (const auto entry = draft.call(maker, making).result) {
            tellSize(draft, *entry, content);
            style.objects[1] = *entry;
        }
    }
    draft.call(begin, style);
}

// Returns the call that gives what was written.
JavaOutcome writeInput(JavaDraft& draft, const WriterClass& writer, const JavaCallable& constructor)
{
    const std::size_t at = sinkParameterOf(constructor).value_or(0);
    const Type& wanted = constructor.function().parameters[at].type;
    const bool isFile = javaShapeOf(wanted) == JavaShape::File;
    const bool keepsText = wanted.resolved == "java.io.Writer";
    const JdkCall take = keepsText ? JdkCall::TextOfSink : JdkCall::BytesOfSink;
    Value sink = isFile ? draft.scratch("file", ScratchKind::Path, wanted.resolved)
                        : draft.scratch("sink", ScratchKind::Stream,
                                        jdkFunction(take).parameters.front().type.resolved);

    const JavaDraft::Mark start = draft.mark();
    const JavaObject stream =
        draft.call(constructor, {.values = {{at, sink}}}).result.value_or(JavaObject());
    const JdkCall write =
        offers(stream.type, JdkCall::WriteText) ? JdkCall::WriteText : JdkCall::WriteBytes;
    const Value content = draft.input(jdkFunction(write).parameters.back().type);
    if (writer.begin)
        beginEntry(draft, stream, *writer.begin, content);
    if (offers(stream.type, write))
        draft.call(write, {value::Resource{stream.id}, content});
    else
        draft.call(*writer.write, {.objects = {{0, stream}}, .values = {{1, content}}});
    if (writer.end)
        draft.call(*writer.end, {.objects = {{0, stream}}});
    draft.closeSince(start);

    if (isFile && offers(wanted, JdkCall::PathOfFile))
        sink = value::Resource{draft.call(JdkCall::PathOfFile, {sink}).result.value_or(stream).id};
    return draft.call(isFile ? JdkCall::BytesOfFile : take, {sink});
}

Opening roundTripOf(const JavaCatalogue& catalogue, const WriterClass& writer,
                    const JavaCallable& constructor, const std::vector<JavaEntry>& entries)
{
    const Function& function = constructor.function();
    JavaDraft draft(catalogue);
    const JavaOutcome taken = writeInput(draft, writer, constructor);
    const JavaObject written = taken.result.value_or(JavaObject());
    const JavaCallable* reader = readerFor(catalogue, function, written.type, entries);
    if (reader != nullptr)
        enter(
            draft, *reader,
            {.style = {.variesOptions = false, .objects = {{reader->input.value_or(0), written}}}});

    Plan plan = std::move(draft).finishPlan();
    plan.name = planNameFor(function) + (reader ? "_round_trip" : "_write");
    plan.notes = fmt::format("Writes the input with {}{}.", ownerNameOf(function),
                             reader ? ", and reads that back" : "");
    return {.plan = std::move(plan),
            .entry = function.key(),
            .weight = weightOfReach(writer.reach) * (reader ? worthOfRoundTrip : 1),
            .writes = taken.step};
}

} // namespace

std::vector<Rivals<Opening>> javaRoundTrips(const JavaCatalogue& catalogue,
                                            const std::vector<JavaEntry>& entries)
{
    std::vector<Rivals<Opening>> trips;
    for (const WriterClass& writer : writerClassesOf(catalogue)) {
        Rivals<Opening>& rivals = trips.emplace_back();
        for (const JavaCallable* constructor : writer.constructors)
            rivals.push_back(roundTripOf(catalogue, writer, *constructor, entries));
    }
    return trips;
}

} // namespace assay
