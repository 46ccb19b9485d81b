// Asks one of our readers of bytecode, which are built on resources/jvm/bytecode.
#pragma once

#include "backends/jvm/java_tools.h"
#include "model/target/target.h"

namespace assay {

// A line of a reader's answer. Its fields are taken one after another.
class AnswerRecord {
public:
    explicit AnswerRecord(std::string_view line);

    std::string_view kind() const { return m_kind; }
    bool hasMore() const { return !m_rest.empty(); }

    std::string text();
    std::int64_t wide();
    int number() { return static_cast<int>(wide()); }
    bool flag() { return wide() != 0; }
    std::vector<std::string> rest();

    template <class Enum>
    Enum word()
    {
        return fromWord<Enum>(next()).value_or(Enum{});
    }

private:
    std::string_view next();

    std::string_view m_kind;
    std::string_view m_rest; // from the tab before the next field
};

using BytecodeQuestion = std::vector<std::pair<std::string, std::string>>; // names and values

JavaPart apiReaderPart();

// The lines with which the part's Main answers. Throws Error(BadInput) if it reports a problem,
// or fails on `subject`.
std::string askBytecodeReader(const JavaPart& part, const BytecodeQuestion& question,
                              const std::string& subject, const std::stop_token& stop);

// What a record of the kind `problem` says.
Message problemOf(AnswerRecord record);

// The library's jars and class folders. Its .java files are compiled into `folder`, which is then
// among them. Throws Error(BadInput) if they do not compile.
std::vector<Path> compiledEntriesOf(const Target& target, const Path& folder,
                                    const std::stop_token& stop);

} // namespace assay
