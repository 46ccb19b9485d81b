#include "backends/jvm/classes/api_answer.h"

#include "backends/jvm/classes/bytecode_reading.h"
#include "engine/jvm/java_contracts.h"
#include "engine/run/lines.h"
#include "model/api/java_types.h"
#include "model/message/texts/java_api.def"

#include <charconv>

namespace assay {
namespace {

std::string bytesOfHexadecimal(std::string_view digits)
{
    std::string bytes;
    for (; digits.size() >= 2; digits.remove_prefix(2)) {
        unsigned value = 0;
        std::from_chars(digits.data(), digits.data() + 2, value, 16);
        bytes += static_cast<char>(value);
    }
    return bytes;
}

MappedMethod mappedMethodOf(AnswerRecord& record)
{
    MappedMethod method{.linkName = record.text(),
                        .sourceFile = record.text(),
                        .firstLine = record.number(),
                        .lastLine = record.number(),
                        .statements = record.number(),
                        .isNative = record.flag()};
    const JavaMember member = javaMemberOf(method.linkName).value_or(JavaMember());
    method.name = member.name;
    method.className = member.owner;
    std::ranges::replace(method.className, '/', '.');
    while (record.hasMore())
        method.callees.push_back(record.number());
    return method;
}

// Whether the record is a part of the code map.
bool addToMap(AnswerRecord& record, CodeMap& code)
{
    const std::string_view kind = record.kind();
    if (kind == "method") {
        code.methods.push_back(mappedMethodOf(record));
    } else if (kind == "calls") {
        code.methods.back().outsideCalls.push_back({record.text(), record.number(), record.text()});
    } else if (kind == "texts") {
        while (record.hasMore())
            code.methods.back().texts.push_back(bytesOfHexadecimal(record.text()));
    } else if (kind == "numbers") {
        while (record.hasMore())
            code.methods.back().numbers.push_back(record.wide());
    } else if (kind == "native") {
        code.nativeFiles.push_back(record.text());
    } else {
        return false;
    }
    return true;
}

Message obstacleOf(AnswerRecord& record)
{
    const std::string kind = record.text();
    const std::string subject = record.text();
    if (kind == "missing")
        return text::javaUncallableMissing(subject);
    if (kind == "inner")
        return text::javaUncallableInner(subject);
    if (kind == "hidden")
        return text::javaUncallableHidden(subject);
    return kind == "exits" ? text::javaUncallableExits(subject)
                           : text::javaUncallableDisturbs(subject);
}

class ApiAnswerParser {
public:
    explicit ApiAnswerParser(const Target& target) : m_target(target) {}

    ClassReading parse(std::string_view answer)
    {
        for (const std::string_view line : linesOf(answer)) {
            AnswerRecord record(line);
            if (!addToMap(record, m_code) && !addToTables(record))
                addToFunctions(record);
        }
        concludeJavaContracts(m_reading.api, m_changesState);
        m_reading.code = std::make_shared<const CodeMap>(std::move(m_code));
        return std::move(m_reading);
    }

private:
    bool addToTables(AnswerRecord& record)
    {
        const std::string_view kind = record.kind();
        Api& api = m_reading.api;
        if (kind == "type") {
            const std::string spelling = record.text();
            const auto make = record.flag() ? javaEnumType : javaType;
            m_types.push_back(make(spelling, record.rest()));
        } else if (kind == "enum") {
            Enumeration& added = api.enumerations.emplace_back(Enumeration{record.text()});
            while (record.hasMore())
                added.constants.push_back(
                    {added.name + "." + record.text(), std::ssize(added.constants)});
        } else if (kind == "exception") {
            const std::string name = record.text();
            m_exceptionBases[name] = record.rest();
        } else if (kind == "number") {
            api.macros.push_back({record.text(), record.wide()});
        } else if (kind == "string") {
            api.texts.push_back({record.text(), record.text()});
        } else if (kind == "missing") {
            m_reading.missingClasses.push_back(record.text());
        } else {
            return false;
        }
        return true;
    }

    void addToFunctions(AnswerRecord& record)
    {
        if (record.kind() == "function") {
            addFunction(record);
            return;
        }
        ApiFunction& last = m_reading.api.functions.back();
        if (record.kind() == "parameter") {
            last.function.parameters.push_back(
                {record.text(), m_types.at(record.number()), record.flag()});
        } else if (record.kind() == "uncallable") {
            last.uncallable = obstacleOf(record);
        } else {
            const auto source = record.word<FactSource>();
            const SourceLocation place{last.declaredAt.file, record.number()};
            const bool isPlaced = place.line > 0 && !place.file.empty();
            last.function.contract.learn(
                {claimOf(record), source, isPlaced ? std::optional(place) : std::nullopt});
        }
    }

    void addFunction(AnswerRecord& record)
    {
        ApiFunction& added = m_reading.api.functions.emplace_back();
        Function& function = added.function;
        function.form = record.word<CallForm>();
        function.symbol = record.text();
        function.header = record.text();
        function.linkName = record.text();
        function.returns = m_types.at(record.number());
        const int body = m_reading.bodies.emplace_back(record.number());
        added.declaredAt = {located(record.text()), record.number()};
        added.deprecated = record.flag();
        m_changesState.push_back(record.flag());
        added.documentation = record.text();
        if (body < 0)
            return;
        const int firstLine = m_code.methods.at(body).firstLine;
        if (added.declaredAt.line == 0)
            added.declaredAt.line = firstLine;
        added.definedAt = {added.declaredAt.file,
                           firstLine > 0 ? firstLine : added.declaredAt.line};
    }

    Claim claimOf(AnswerRecord& record)
    {
        const std::string_view kind = record.kind();
        if (kind == "is")
            return claim::Has{record.text(), record.word<Property>()};
        if (kind == "offset")
            return claim::Offset{record.text(), record.text()};
        if (kind == "length")
            return claim::Length{record.text(), record.text()};
        if (kind == "capacity")
            return claim::Capacity{record.text(), record.text()};
        if (kind == "throws") {
            const std::string name = record.text();
            return claim::Throws{name, m_exceptionBases[name]};
        }
        if (kind == "null_result")
            return claim::FailsWith{Failure::Null};
        if (kind == "owned")
            return claim::ReturnsOwned{};
        return kind == "borrowed" ? Claim(claim::ReturnsBorrowed{}) : claim::Internal{};
    }

    const std::string& located(const std::string& file)
    {
        const auto [known, isNew] = m_files.emplace(file, file);
        for (const std::string& root : m_target.includeDirs) {
            if (isNew && !file.empty() && isThere(Path(root) / file))
                return known->second = Path(root) / file;
        }
        return known->second;
    }

    const Target& m_target;
    ClassReading m_reading;
    CodeMap m_code;
    std::vector<Type> m_types;
    std::vector<bool> m_changesState;
    std::map<std::string, std::vector<std::string>> m_exceptionBases;
    std::map<std::string, std::string> m_files;
};

} // namespace

ClassReading parseApiAnswer(std::string_view answer, const Target& target)
{
    return ApiAnswerParser(target).parse(answer);
}

} // namespace assay
