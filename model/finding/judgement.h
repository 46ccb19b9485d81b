// What Assay made of one finding: its gates, the evidence that they gathered, and its rung.
#pragma once

#include "model/finding/crash_record.h"
#include "model/finding/exception_ruling.h"
#include "model/finding/finding_gate.h"

namespace assay {

enum class Party { Library, Harness, Unknown };
constexpr auto wordsOf(Party)
{
    return words("library", "harness", "unknown");
}

struct FindingBlame {
    Party party = Party::Unknown;
    Message why;

    bool operator==(const FindingBlame&) const = default;
};

struct Reproduction {
    int runs = 0;
    int hits = 0; // of the same fault
    int otherFaults = 0;

    double rate() const { return runs > 0 ? static_cast<double>(hits) / runs : 0; }
    bool operator==(const Reproduction&) const = default;
};

enum class Oracle { GuardPages, BoundsChecks, Valgrind, BytecodeInterpreter };
constexpr auto wordsOf(Oracle)
{
    return words("guard_pages", "bounds_checks", "valgrind", "xint");
}

// What another oracle saw, on a build with no sanitizer.
struct SecondOpinion {
    Oracle oracle{};
    Outcome outcome = Outcome::NotRun; // Pass: the same fault. Fail: none, or another
    Message account;
    std::string report;

    bool operator==(const SecondOpinion&) const = default;
};

// What changes about a fault when bytes of its input do. CodePointer and Neighbour are holds, for
// rung 5. Operand is the index, length, capacity or class that an exception names.
enum class Controlled { Address, Size, Value, CodePointer, Neighbour, Operand };
constexpr auto wordsOf(Controlled)
{
    return words("address", "size", "value", "code_pointer", "neighbour", "operand");
}

struct ControllingBytes {
    Controlled what{};
    std::int64_t offset = 0;
    std::int64_t length = 0;

    bool operator==(const ControllingBytes&) const = default;
};

// Measured on one input. Bytes that only decide whether it faults are not listed.
struct ByteControl {
    std::string inputSha256;
    std::vector<ControllingBytes> bytes; // by kind, then by offset; those of two kinds may overlap
    std::vector<Controlled> byLength;    // what changes when the input grows
    std::int64_t runs = 0;
    bool complete = true; // false: the budget ended before every byte was tried

    bool operator==(const ByteControl&) const = default;
};

// A person's demonstration. Assay keeps it and never runs or checks it.
struct AttachedEvidence {
    int rung = 5; // or 6
    std::string description;
    std::string fileName; // as the person named it; empty if there is only the description
    std::string kept;     // Assay's copy, relative to the project
    std::string author;
    std::string at;

    bool operator==(const AttachedEvidence&) const = default;
};

inline constexpr int topRung = 6;

// Rungs 3 to 5 claim other things of Java code. A crash in native code is native, even in a JVM.
enum class LadderKind { Native, Jvm };
constexpr auto wordsOf(LadderKind)
{
    return words("native", "jvm");
}

LadderKind ladderOf(const CrashRecord& crash);

struct RungStanding {
    int number = 0;
    bool reached = false;
    Message evidence; // what is held for it, even if a lower rung is missing; may be empty
    Message needs;    // empty once it is reached
    LadderKind ladder = LadderKind::Native;

    bool operator==(const RungStanding&) const = default;
};

// "The library violates memory safety"
Message claimOfRung(int rung, LadderKind ladder = LadderKind::Native);
Message nameOf(Oracle oracle);
Message nameOf(Controlled what);

struct Judgement {
    FindingGateResults gates; // F1 to F8
    FindingBlame blame;
    std::optional<ExceptionRuling> ruling;    // on the JVM's ladder
    std::optional<Reproduction> reproduction; // none if nothing could be replayed
    std::vector<SecondOpinion> opinions;
    std::vector<ByteControl> control; // one for each input that was probed, the minimised first
    Message whyControlUnmeasured;     // when `control` is empty
    std::vector<AttachedEvidence> attached;

    // These follow from the rest, as do F7 and F8: see engine/ladder/placement.h.
    int rung = 1;
    std::vector<RungStanding> rungs; // 0 to 6
    std::vector<Message> unproved;

    bool isReportable() const; // no gate blocks it, whatever its rung
    bool operator==(const Judgement&) const = default;
};

} // namespace assay
