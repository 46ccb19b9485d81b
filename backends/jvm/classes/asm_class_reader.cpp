#include "backends/jvm/classes/asm_class_reader.h"

#include "backends/archives/zip.h"
#include "backends/jvm/classes/api_answer.h"
#include "backends/jvm/classes/bytecode_reading.h"
#include "model/file/digest.h"
#include "model/format/api_file.h"
#include "model/message/texts/java_api.def"

#include <deque>
#include <mutex>
#include <set>

namespace assay {
namespace {

namespace fs = std::filesystem;

// A patch check goes back and forth between two versions of a library.
constexpr std::size_t readingsKept = 2;
constexpr std::size_t largestJavaSource = 16 * mebibyte;

void addDigestsUnder(const Path& entry, std::set<std::string>& digests)
{
    std::error_code problem;
    if (!fs::is_directory(entry, problem)) {
        digests.insert(entry.string() + sha256(readBytes(entry, 1024 * mebibyte)));
        return;
    }
    for (fs::recursive_directory_iterator each(entry, problem), end; !problem && each != end;
         each.increment(problem)) {
        if (std::error_code ignored;
            each->path().extension() == ".class" && each->is_regular_file(ignored))
            addDigestsUnder(each->path(), digests);
    }
}

std::string readingKeyOf(const Target& target)
{
    std::set<std::string> parts{targetToJson(target)};
    for (const auto* entries : {&target.sources, &target.linkLibs}) {
        for (const std::string& entry : *entries)
            addDigestsUnder(entry, parts);
    }
    return sha256OfParts({parts.begin(), parts.end()});
}

ClassReading readWithAsm(const Target& target, const std::stop_token& stop)
{
    const ScratchFolder scratch;
    BytecodeQuestion question;
    for (const Path& entry : compiledEntriesOf(target, scratch / "classes", stop))
        question.emplace_back("library", entry);
    for (const std::string& entry : target.linkLibs)
        question.emplace_back("dependency", entry);
    for (const std::string& root : target.includeDirs) {
        if (isThere(root))
            question.emplace_back("sources", root);
    }
    for (const std::string& name : target.publicHeaders)
        question.emplace_back("class", name);
    return parseApiAnswer(askBytecodeReader(apiReaderPart(), question, target.name, stop), target);
}

class AsmClassReader final : public ClassReader {
public:
    ClassReading read(const Target& target, const std::stop_token& stop) const override
    {
        return *readingOf(target, stop);
    }

    std::shared_ptr<const CodeMap> readCode(const Target& target,
                                            const std::stop_token& stop) const override
    {
        return readingOf(target, stop)->code;
    }

    std::optional<std::string> sourceText(const Target& target,
                                          const std::string& file) const override
    {
        for (const std::string& source : target.sources) {
            if ((source == file || source.ends_with("/" + file)) && isThere(source))
                return readText(source, largestJavaSource);
        }
        for (const Path root : target.includeDirs) {
            if (isThere(root / file))
                return readText(root / file, largestJavaSource);
            if (auto bytes = readFromZip(root, file, largestJavaSource))
                return decodeText(std::move(*bytes));
        }
        return std::nullopt;
    }

private:
    using Reading = std::shared_ptr<const ClassReading>;

    Reading readingOf(const Target& target, const std::stop_token& stop) const
    {
        if (target.sources.empty())
            throw Error(ErrorKind::BadInput, text::javaNoLibrary());
        const std::string key = readingKeyOf(target);
        // Held throughout, since those who ask at once mostly ask about the same library.
        std::unique_lock lock(m_mutex, std::defer_lock);
        while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
            if (stop.stop_requested())
                throw Cancelled();
        }
        for (const auto& [known, reading] : m_kept) {
            if (known == key)
                return reading;
        }
        m_kept.emplace_front(key, std::make_shared<ClassReading>(readWithAsm(target, stop)));
        m_kept.resize(std::min(m_kept.size(), readingsKept));
        return m_kept.front().second;
    }

    mutable std::timed_mutex m_mutex;
    mutable std::deque<std::pair<std::string, Reading>> m_kept;
};

} // namespace

std::shared_ptr<ClassReader> makeAsmClassReader()
{
    return std::make_shared<AsmClassReader>();
}

} // namespace assay
