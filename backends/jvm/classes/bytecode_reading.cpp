#include "backends/jvm/classes/bytecode_reading.h"

#include "backends/jvm/classes/bytecode_part.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/message/texts/java_api.def"
#include "model/message/texts/java_audit.def"

#include <charconv>
#include <fmt/format.h>

namespace assay {
namespace {

constexpr int readerSeconds = 300;
constexpr int readerHeapMb = 2048;

} // namespace

AnswerRecord::AnswerRecord(std::string_view line)
    : m_kind(line.substr(0, line.find('\t'))), m_rest(line.substr(m_kind.size()))
{
}

std::string_view AnswerRecord::next()
{
    m_rest.remove_prefix(m_rest.empty() ? 0 : 1);
    const std::string_view field = m_rest.substr(0, m_rest.find('\t'));
    m_rest.remove_prefix(field.size());
    return field;
}

std::string AnswerRecord::text()
{
    std::string field(next());
    for (auto at = field.find('\\'); at < field.size() - 1; at = field.find('\\', at + 1)) {
        constexpr std::string_view escaped = "tnr\\";
        const std::size_t which = std::min(escaped.find(field[at + 1]), escaped.size() - 1);
        field.replace(at, 2, 1, "\t\n\r\\"[which]);
    }
    return field;
}

std::int64_t AnswerRecord::wide()
{
    const std::string_view field = next();
    std::int64_t value = 0;
    std::from_chars(field.data(), field.data() + field.size(), value);
    return value;
}

std::vector<std::string> AnswerRecord::rest()
{
    std::vector<std::string> fields;
    while (hasMore())
        fields.push_back(text());
    return fields;
}

Message problemOf(AnswerRecord record)
{
    const std::string kind = record.text();
    std::vector<std::string> details = record.rest();
    details.resize(4);
    if (kind == "corruptJar")
        return text::javaCorruptJar(details[0], details[1]);
    if (kind == "corruptClass")
        return text::javaCorruptClass(details[0], details[1]);
    if (kind == "tooNew")
        return text::javaTooNew(details[0], details[1], details[2], details[3]);
    if (kind == "largeFile")
        return text::javaLargeFile(details[0], details[1], details[2]);
    if (kind == "manyClasses")
        return text::javaManyClasses(details[0], details[1]);
    if (kind == "doesNotCompile")
        return text::javaHarnessDoesNotCompile(details[0], details[1], details[2]);
    if (kind == "noClasses")
        return text::javaNoClasses(details[0]);
    return text::javaUnreadable(details[0], details[1]);
}

JavaPart apiReaderPart()
{
    return {"api", {}, {bytecodePart()}};
}

std::string askBytecodeReader(const JavaPart& part, const BytecodeQuestion& question,
                              const std::string& subject, const std::stop_token& stop)
{
    const ScratchFolder scratch;
    std::string request;
    for (const auto& [name, value] : question)
        request.append(name).append(1, '\0').append(value).append(1, '\0');
    writeFile(scratch / "request", request);

    // A young generation of a fixed, small size keeps the resident memory near what is alive.
    Command command = javaCommand(classPathOf(part, stop), "assay." + part.name + ".Main",
                                  {scratch / "request", scratch / "answer"},
                                  {fmt::format("-Xmx{}m", readerHeapMb), "-Xmn64m"});
    command.limits.time = Seconds(readerSeconds);
    const RunResult result = runProcess(command, stop);
    if (result.ending == Ending::TimedOut || contains(result.errors, "OutOfMemoryError"))
        throw Error(ErrorKind::BadInput,
                    text::javaReaderOverLimit(subject, readerSeconds, readerHeapMb));
    if (!result.succeeded())
        throw Error(ErrorKind::BadInput, text::javaReaderFailed(subject),
                    {command.arguments, result.errors});
    std::string answer = readBytes(scratch / "answer", readerHeapMb * mebibyte);
    if (answer.starts_with("problem\t"))
        throw Error(ErrorKind::BadInput, problemOf(AnswerRecord(linesOf(answer).front())));
    return answer;
}

std::vector<Path> compiledEntriesOf(const Target& target, const Path& folder,
                                    const std::stop_token& stop)
{
    std::vector<Path> entries;
    std::vector<Path> sources;
    for (const std::string& source : target.sources)
        (source.ends_with(".java") ? sources : entries).emplace_back(source);
    if (sources.empty())
        return entries;
    std::vector<Path> classPath = entries;
    classPath.insert(classPath.end(), target.linkLibs.begin(), target.linkLibs.end());
    makeFolder(folder);
    const Command command = javacCommand(sources, classPath, folder);
    if (const RunResult result = runProcess(command, stop); !result.succeeded())
        throw Error(ErrorKind::BadInput, text::javaSourcesDoNotCompile(target.name),
                    {command.arguments, result.errors});
    entries.insert(entries.begin(), folder);
    return entries;
}

} // namespace assay
