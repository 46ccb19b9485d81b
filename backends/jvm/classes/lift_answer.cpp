#include "backends/jvm/classes/lift_answer.h"

#include "backends/jvm/classes/api_answer.h"
#include "backends/jvm/classes/bytecode_reading.h"
#include "engine/jvm/class_path.h"
#include "engine/run/lines.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/api/java_types.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/java_audit.def"

namespace assay {
namespace {

constexpr int turnsOfLiftedLoop = 1000;

class HarnessSources {
public:
    HarnessSources(const LiftedClass& harness, std::string ownSource, const Target& library)
        : m_file(harness.file), m_ownSource(std::move(ownSource))
    {
        if (harness.classPath.empty()) {
            m_found[m_ownSource] = m_file;
            m_roots.push_back(readJavaSourceFile(m_file).root);
        }
        m_roots.insert(m_roots.end(), library.includeDirs.begin(), library.includeDirs.end());
        Path above = harness.classPath;
        for (int level = 0; level <= deepestBuildFolder && above.has_filename(); ++level) {
            for (const char* folder : {"", "src", "src/test/java", "src/main/java"})
                m_roots.push_back(above / folder);
            above = above.parent_path();
        }
    }

    const std::string& pathOf(const std::string& source)
    {
        const auto [known, isNew] = m_found.emplace(
            source, source == m_ownSource || source.empty() ? m_file.string() : source);
        for (const Path& root : m_roots) {
            if (isNew && !source.empty() && isThere(root / source))
                return known->second = absolutePath(root / source);
        }
        return known->second;
    }

private:
    static constexpr int deepestBuildFolder = 4; // build/classes/java/test

    Path m_file;
    std::string m_ownSource;
    std::vector<Path> m_roots;
    std::map<std::string, std::string> m_found;
};

Message noteOf(const std::string& kind, const std::string& subject)
{
    if (kind == "callback")
        return text::guessedCalledBack(subject);
    if (kind == "recursion")
        return text::unreadRecursion(subject);
    if (kind == "dispatch")
        return text::unreadPointerCall();
    if (kind == "reflection")
        return text::unreadReflection();
    if (kind == "jump")
        return text::unreadExits();
    return kind == "code" ? text::unreadBytecode(subject) : text::unreadTooManyPaths();
}

// What the reader knows of an argument, or of a side of a comparison.
struct LiftedOperand {
    std::string kind;
    std::string text;
    std::string slice; // whose bytes it may hold

    explicit LiftedOperand(AnswerRecord& record)
        : kind(record.text()), text(record.text()), slice(record.text())
    {
    }

    Value value() const
    {
        if (kind == "null")
            return value::Null{};
        if (kind == "number")
            return value::Number{text};
        if (kind == "text")
            return value::Text{text};
        if (kind == "constant")
            return value::Constant{text};
        if (kind == "resource")
            return value::Resource{text};
        if (kind == "result")
            return value::ResultOf{text};
        if (!slice.empty())
            return value::Input{slice};
        return kind == "buffer" ? Value(value::Scratch{text})
                                : value::Unrecognised{"expression", ""};
    }
};

class EntryParser {
public:
    EntryParser(std::span<const std::string_view>& lines, const ClassReading& reading,
                HarnessSources& sources)
        : m_lines(lines), m_reading(reading), m_sources(sources)
    {
    }

    LiftedEntry parse(AnswerRecord head)
    {
        m_entry.location = placeOf(head);
        const std::string arrival = head.text();
        if (arrival != "never")
            m_entry.arrival = arrival == "arrives" ? Arrival::Arrives : Arrival::Doubtful;
        plan().platforms = {"jvm-openjdk-x86_64"};
        plan().body = sequence();
        // The first slice may be a FuzzedDataProvider, of which the others are the parts.
        if (plan().slices.size() > 1 && !m_slicesUsed.contains(plan().slices.front().id))
            plan().slices.erase(plan().slices.begin());
        return std::move(m_entry);
    }

private:
    Plan& plan() { return m_entry.plan; }

    SourceLocation placeOf(AnswerRecord& record)
    {
        return {m_sources.pathOf(record.text()), record.number()};
    }

    Sequence sequence()
    {
        Sequence steps;
        while (!m_lines.empty()) {
            AnswerRecord record(m_lines.front());
            m_lines = m_lines.subspan(1);
            if (record.kind() == "end")
                break;
            if (!declare(record))
                steps.push_back(step(record));
        }
        return steps;
    }

    bool declare(AnswerRecord& record)
    {
        const std::string_view kind = record.kind();
        if (kind == "slice") {
            Slice& slice =
                plan().slices.emplace_back(Slice{record.text(), record.word<SliceKind>()});
            const bool takesRest = record.flag();
            slice.remainder = takesRest && !slice.fixedWidth();
            slice.maxLength = takesRest || slice.fixedWidth() ? 0 : std::max(record.number(), 1);
        } else if (kind == "scratch") {
            plan().scratch.push_back({record.text(), ScratchKind::Bytes,
                                      static_cast<std::uint64_t>(record.wide()), record.text()});
        } else if (kind == "handed_on") {
            m_entry.handedOn.insert(record.text());
        } else if (kind == "unread" || kind == "guess") {
            const SourceLocation place = placeOf(record);
            const std::string what = record.text();
            (kind == "guess" ? m_entry.guesses : m_entry.notUnderstood)
                .push_back({place, noteOf(what, record.text())});
        } else {
            return false;
        }
        return true;
    }

    Step step(AnswerRecord& record)
    {
        Step made{record.text()};
        made.location = placeOf(record);
        const std::string_view kind = record.kind();
        if (kind == "call")
            made.action = call(record, made);
        else if (kind == "choice")
            made.action = Choice{test(record), sequence(), sequence()};
        else if (kind == "loop")
            made.action = Loop{turnsOfLiftedLoop, sequence()};
        else if (kind == "attempt")
            made.action = attempt(record, made);
        else
            made.action = Exit{record.word<ExitScope>()};
        return made;
    }

    Condition test(AnswerRecord& record)
    {
        const auto comparison = fromWord<Comparison>(record.text());
        if (!comparison)
            return condition::Sometimes{2, ++m_salt};
        const LiftedOperand left(record);
        const LiftedOperand right(record);
        if (right.kind != "null")
            return condition::Compare{left.value(), *comparison, right.value()};
        return comparison == Comparison::Equal ? Condition(condition::NotCreated{left.text})
                                               : condition::Created{left.text};
    }

    Attempt attempt(AnswerRecord& record, const Step& made)
    {
        std::vector<std::string> catches;
        while (record.hasMore()) {
            catches.push_back(record.text());
            m_entry.clauses[{made.id, catches.back()}] = {{made.location->file, record.number()},
                                                          record.flag()};
        }
        return {sequence(), std::move(catches)};
    }

    Call call(AnswerRecord& record, const Step& made)
    {
        const Function& function = declared(record.text(), made);
        Call call{.function = function.key(),
                  .binds = record.text(),
                  .markers = {std::string(mark::lifted)}};
        const bool closes = record.flag();
        if (record.flag())
            call.markers.emplace_back(mark::drained);
        if (m_entry.arrival != Arrival::Arrives)
            call.markers.emplace_back(mark::withoutInput);
        for (const Parameter& parameter : function.parameters) {
            const LiftedOperand operand(record);
            call.arguments.push_back({parameter.name, argument(operand, parameter)});
            if (!operand.slice.empty())
                m_entry.fedCalls.insert(made.id);
        }
        if (const std::string* object = closes ? resourceOf(call.arguments.at(0).value) : nullptr) {
            call.destroys = *object;
            call.guards = {*object};
        }
        if (!call.binds.empty() && !plan().resource(call.binds))
            plan().resources.push_back({call.binds, function.returns});
        return call;
    }

    // A file that input was written to is what a plan's temporary file stands for.
    Value argument(const LiftedOperand& operand, const Parameter& parameter)
    {
        if (operand.kind == "resource" && !operand.slice.empty() &&
            javaShapeOf(parameter.type) == JavaShape::File && parameter.name != javaSelf) {
            const std::string id = operand.text + "_with_input";
            if (!plan().scratchNamed(id))
                plan().scratch.push_back({.id = id,
                                          .kind = ScratchKind::Path,
                                          .cType = parameter.type.resolved,
                                          .startsFrom = operand.slice});
            m_slicesUsed.insert(operand.slice);
            return value::Scratch{id};
        }
        Value value = operand.value();
        if (const std::string* slice = sliceOf(value))
            m_slicesUsed.insert(*slice);
        return value;
    }

    const Function& declared(const std::string& linkName, const Step& caller)
    {
        const auto& functions = m_reading.api.functions;
        const Function& function =
            std::ranges::find(functions, linkName, [](const ApiFunction& each) -> auto& {
                return each.function.linkName;
            })->function;
        plan().functions.emplace(function.key(), function);
        if (std::ranges::count(m_reading.missingClasses, function.header) > 0 &&
            m_classesNoted.insert(function.header).second)
            m_entry.guesses.push_back(
                {*caller.location, text::guessedMissingClass(function.header)});
        return function;
    }

    std::span<const std::string_view>& m_lines;
    const ClassReading& m_reading;
    HarnessSources& m_sources;
    LiftedEntry m_entry;
    std::set<std::string> m_slicesUsed;
    std::set<std::string> m_classesNoted;
    std::uint32_t m_salt = 0;
};

LiftedClass parseHarness(AnswerRecord head, std::span<const std::string_view>& lines,
                         const Path& file, const Target& library)
{
    LiftedClass harness{.className = head.text(), .file = file};
    const std::string source = head.text();
    const Path place = head.text();
    const ClassReading reading = parseApiAnswer(head.text(), library);
    if (file.extension() != ".java")
        harness.classPath = place;
    if (file.extension() == ".jar") {
        std::string member = harness.className;
        std::ranges::replace(member, '.', '/');
        harness.file = file.string() + "!/" + member + ".class";
    }
    const std::set<std::string> missing(reading.missingClasses.begin(),
                                        reading.missingClasses.end());
    harness.missingClasses = {missing.begin(), missing.end()};
    HarnessSources sources(harness, source, library);
    while (!lines.empty() && lines.front().starts_with("entry\t")) {
        const AnswerRecord entry(lines.front());
        lines = lines.subspan(1);
        harness.entries.push_back(EntryParser(lines, reading, sources).parse(entry));
    }
    return harness;
}

} // namespace

std::vector<LiftedFile> parseLiftAnswer(std::string_view answer, const std::vector<Path>& files,
                                        const Target& library)
{
    const std::vector<std::string_view> all = linesOf(answer);
    std::vector<LiftedFile> read;
    for (std::span lines(all); !lines.empty();) {
        const AnswerRecord record(lines.front());
        lines = lines.subspan(1);
        if (record.kind() == "file")
            read.emplace_back();
        else if (record.kind() == "problem")
            read.back().failure = problemOf(record);
        else
            read.back().harnesses.push_back(
                parseHarness(record, lines, files.at(read.size() - 1), library));
    }
    return read;
}

} // namespace assay
