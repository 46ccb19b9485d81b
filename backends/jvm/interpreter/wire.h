// The bytes that go to the interpreter's JVM and back: big-endian numbers, and strings and lists
// with their length before them. resources/jvm/interpreter has the other side.
#pragma once

#include "engine/run/command.h"
#include "model/plan/plan.h"

namespace assay::java {

struct JavaStatement;
struct JavaTerm;

class WireWriter {
public:
    WireWriter& number(std::int64_t value); // of 32 bits
    WireWriter& wide(std::uint64_t value);
    WireWriter& time(Seconds time);
    WireWriter& text(std::string_view bytes);

    template <class Texts>
    WireWriter& texts(const Texts& all)
    {
        number(std::ssize(all));
        for (const auto& each : all)
            text(std::string(each));
        return *this;
    }

    // Its steps are numbered as allSteps lists them. Throws EmitRefused.
    WireWriter& routineOf(const Plan& plan);

    const std::string& bytes() const { return m_bytes; }

private:
    void term(const JavaTerm& term);
    void block(const std::vector<JavaStatement>& block, const std::map<std::string, int>& steps);

    std::string m_bytes;
};

// Past the end it gives zeroes and empty strings.
class WireReader {
public:
    explicit WireReader(std::string bytes) : m_bytes(std::move(bytes)) {}

    std::int32_t number();
    std::size_t count(); // of things that follow
    std::int64_t wide();
    Seconds time();
    std::string text();

private:
    std::string m_bytes;
    std::size_t m_at = 0;
};

} // namespace assay::java
