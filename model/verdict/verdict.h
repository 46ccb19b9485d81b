// What a gate decided. One that did not run has a reason and no evidence.
#pragma once

#include "model/file/source_location.h"
#include "model/plan/edit.h"
#include "model/verdict/gate.h"

namespace assay {

enum class Severity { Info, Warn, Block };
constexpr auto wordsOf(Severity)
{
    return words("info", "warn", "block");
}

enum class Outcome { Pass, Fail, NotRun, NotApplicable };
constexpr auto wordsOf(Outcome)
{
    return words("pass", "fail", "not_run", "not_applicable");
}

// A kind of violation. Each gate's file defines its own: `constexpr Code cString{"S2.CSTRING"}`.
struct Code {
    std::string_view word;
};

struct Fix {
    Message advice;          // a short imperative, which also labels the button
    std::vector<Edit> edits; // empty when only a person can mend it; never stored

    bool operator==(const Fix&) const = default;
};

// One turn on the way through a harness to a violation.
struct Waypoint {
    Message what;
    Place place;
    std::optional<SourceLocation> location;

    bool operator==(const Waypoint&) const = default;
};

struct Violation {
    std::string code;
    Severity severity = Severity::Block;
    Place place;
    Message message;
    Fix fix;
    std::vector<Waypoint> path; // empty unless the gate follows paths

    bool operator==(const Violation&) const = default;
};

// One figure that a gate recorded.
struct Measurement {
    std::string key; // in JSON: `exec_per_sec`
    Message label;
    std::variant<std::int64_t, double, bool, std::string> value;

    bool operator==(const Measurement&) const = default;
};

// One of many like things that a gate looked at: a mutant, a sink, an input.
struct Exhibit {
    Message what;
    Outcome outcome = Outcome::NotRun; // Pass: caught, reached or agreed
    std::string function;
    std::optional<SourceLocation> location; // in the library
    Place place;

    bool operator==(const Exhibit&) const = default;
};

struct ExhibitList {
    std::string key; // in JSON: `mutants`
    Message title;
    std::vector<Exhibit> exhibits;
    std::int64_t leftOut = 0; // of a long list

    bool operator==(const ExhibitList&) const = default;
};

struct Checked {
    std::vector<Violation> violations;
    std::vector<Measurement> evidence;
    std::vector<ExhibitList> lists;

    void report(Severity severity, Code code, Place place, Message message, Fix fix);
    void block(Code code, Place place, Message message, Fix fix);
    void warn(Code code, Place place, Message message, Fix fix);
    void note(Code code, Place place, Message message, Fix fix);

    bool operator==(const Checked&) const = default;
};

struct NotRun {
    Message reason;
    bool operator==(const NotRun&) const = default;
};

struct NotApplicable {
    Message reason;
    bool operator==(const NotApplicable&) const = default;
};

using Verdict = std::variant<NotRun, NotApplicable, Checked>;

struct GateResult {
    Gate gate{};
    Verdict verdict;

    Outcome outcome() const;
    const Message* reason() const; // null if it ran
    const std::vector<Violation>& violations() const;
    const std::vector<Measurement>& evidence() const;
    const std::vector<ExhibitList>& lists() const;

    bool operator==(const GateResult&) const = default;
};

using GateResults = std::vector<GateResult>;

int countViolations(const GateResults& results, Severity severity);
bool isBlocked(const GateResults& results);
const GateResult* resultOf(const GateResults& results, Gate gate);

} // namespace assay
