#include "backends/jvm/interpreter/wire.h"

#include "backends/jvm/lowering/lowering.h"

namespace assay::java {

WireWriter& WireWriter::number(std::int64_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        m_bytes += static_cast<char>(value >> shift);
    return *this;
}

WireWriter& WireWriter::wide(std::uint64_t value)
{
    return number(static_cast<std::uint32_t>(value >> 32))
        .number(static_cast<std::uint32_t>(value));
}

WireWriter& WireWriter::time(Seconds time)
{
    constexpr Seconds longest = std::chrono::hours(24 * 365);
    const auto nanos =
        std::chrono::duration_cast<std::chrono::nanoseconds>(std::clamp(time, Seconds(), longest));
    return wide(static_cast<std::uint64_t>(nanos.count()));
}

WireWriter& WireWriter::text(std::string_view bytes)
{
    number(std::ssize(bytes)).m_bytes += bytes;
    return *this;
}

WireWriter& WireWriter::routineOf(const Plan& plan)
{
    const JavaRoutine routine = lowerPlan(plan);
    std::map<std::string, int> steps;
    for (const Step* step : allSteps(plan.body))
        steps.emplace(step->id, static_cast<int>(steps.size()));
    number(std::ssize(routine.locals)).number(std::ssize(steps)).block(routine.body, steps);
    return *this;
}

void WireWriter::term(const JavaTerm& term)
{
    text(wordFor(term.operation)).text(term.type).text(term.text).text(term.owner);
    text(term.descriptor).number(term.local).number(std::ssize(term.operands));
    for (const JavaTerm& operand : term.operands)
        this->term(operand);
}

void WireWriter::block(const JavaBlock& block, const std::map<std::string, int>& steps)
{
    number(std::ssize(block));
    for (const JavaStatement& statement : block) {
        text(wordFor(statement.act)).term(statement.value);
        number(statement.local).number(statement.step.empty() ? -1 : steps.at(statement.step));
        text(statement.failure ? wordFor(*statement.failure) : "");
        number(statement.isOptional ? 1 : 0).texts(statement.catches);
        this->block(statement.body, steps);
        this->block(statement.otherwise, steps);
    }
}

std::int32_t WireReader::number()
{
    std::uint32_t bits = 0;
    for (int left = 4; left > 0 && m_at < m_bytes.size(); --left)
        bits = bits << 8 | static_cast<unsigned char>(m_bytes[m_at++]);
    return static_cast<std::int32_t>(bits);
}

std::size_t WireReader::count()
{
    const auto stated = static_cast<std::uint32_t>(number());
    return std::min<std::size_t>(stated, m_bytes.size() - m_at);
}

std::int64_t WireReader::wide()
{
    const std::uint64_t high = static_cast<std::uint32_t>(number());
    return static_cast<std::int64_t>(high << 32 | static_cast<std::uint32_t>(number()));
}

Seconds WireReader::time()
{
    return std::chrono::nanoseconds(wide());
}

std::string WireReader::text()
{
    const std::size_t length = count();
    m_at += length;
    return m_bytes.substr(m_at - length, length);
}

} // namespace assay::java
