// One bug: the crashes that share a cause, what Assay made of them, and what people added.
#pragma once

#include "model/finding/crash_record.h"
#include "model/finding/judgement.h"
#include "model/finding/origin.h"

namespace assay {

// From 1, in the order in which a project met them. A number is never given out again.
using FindingId = std::int64_t;

std::string labelOf(FindingId id);                           // `F-0007`
std::optional<FindingId> findingIdIn(std::string_view word); // `F-0007` or `7`

std::string timeNow(); // ISO 8601, UTC, like every time here

// A crashing input, or a log that came with none.
struct FindingInput {
    std::string sha256;
    std::int64_t size = 0;
    std::string kept;                 // Assay's copy, relative to the project
    std::vector<std::string> sources; // the absolute paths that it came from
    bool isLog = false;

    bool operator==(const FindingInput&) const = default;
};

struct MinimisedInput {
    std::string sha256;
    std::int64_t size = 0;
    std::string kept; // relative to the project
    std::int64_t originalSize = 0;
    std::int64_t testsRun = 0;
    bool finished = true; // false: the best so far, when it was stopped or ran out of time

    bool operator==(const MinimisedInput&) const = default;
};

enum class FindingStatus { New, Confirmed, Reported, Fixed, Dismissed };
constexpr auto wordsOf(FindingStatus)
{
    return words("new", "confirmed", "reported", "fixed", "dismissed");
}

struct FindingNote {
    std::string text;
    std::string author;
    std::string at;

    bool operator==(const FindingNote&) const = default;
};

// A person's verdict. It is shown beside Assay's, and changes nothing of that.
struct FindingOverride {
    std::optional<int> rung;
    std::optional<Party> blame;
    std::string reason;
    std::string author;
    std::string at;

    bool operator==(const FindingOverride&) const = default;
};

enum class RecheckOutcome { StillFaults, Fixed, FaultsDifferently, NotRun };
constexpr auto wordsOf(RecheckOutcome)
{
    return words("still_faults", "fixed", "faults_differently", "not_run");
}

struct FindingRecheck {
    RecheckOutcome outcome = RecheckOutcome::NotRun;
    Message account;
    std::string root; // of the sources that were tried
    std::string commit;
    std::string at;

    bool operator==(const FindingRecheck&) const = default;
};

struct FindingBisection {
    std::string commit; // that brought it in; empty if none could be named
    std::string subject;
    std::string author;
    std::string date;
    std::vector<std::string> candidates; // when commits that do not build hide the first
    Message account;
    std::string at;

    bool operator==(const FindingBisection&) const = default;
};

struct Finding {
    FindingId id = 0;
    std::string signature; // of its cause: 16 hexadecimal digits
    CrashRecord crash;     // of the first input
    FindingOrigin origin;  // likewise
    std::vector<Message> whyOneGroup;
    std::vector<FindingInput> inputs; // never empty; the smallest that can be replayed is first
    std::string firstSeen;

    std::optional<MinimisedInput> minimised;
    std::optional<Judgement> judgement; // none while it is only grouped

    FindingStatus status = FindingStatus::New;
    std::vector<FindingNote> notes;
    std::optional<FindingOverride> overridden;
    std::vector<FindingRecheck> rechecks; // the latest last
    std::optional<FindingBisection> bisection;

    // The minimised input, or else the first; relative to the project. None if it has only logs.
    std::optional<std::string> bestInput() const;

    bool operator==(const Finding&) const = default;
};

// An entry of the list of known bugs that the user imports. It matches on whatever it has.
struct KnownBug {
    std::string label;
    std::string signature;
    std::string inputSha256;
    std::string kind;
    std::string function; // the top frame

    bool operator==(const KnownBug&) const = default;
};

} // namespace assay
