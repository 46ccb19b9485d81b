// What became of one file that was audited: how well it was read, its plan, and what is wrong.
#pragma once

#include "model/file/files.h"
#include "model/plan/plan.h"
#include "model/verdict/verdict.h"

namespace assay {

enum class AuditStatus { Graded, NotAHarness, DoesNotParse, TooLarge, Unreadable };
constexpr auto wordsOf(AuditStatus)
{
    return words("graded", "not_a_harness", "does_not_parse", "too_large", "unreadable");
}

enum class SourceEncoding { Utf8, Utf16, Latin1 };
constexpr auto wordsOf(SourceEncoding)
{
    return words("utf-8", "utf-16", "latin-1");
}

// High only if every statement that touches a resource or the input was understood.
enum class Fidelity { Low, High };
constexpr auto wordsOf(Fidelity)
{
    return words("low", "high");
}

// Something to say of one line.
struct LineNote {
    SourceLocation location;
    Message what;

    bool operator==(const LineNote&) const = default;
};

struct LocatedViolation {
    Gate gate{};
    Violation violation;     // its path has locations, and its fix is advice on the source
    SourceLocation location; // in the harness, or in a header of helpers that it includes
    std::string subject;     // the variable or function: with the code, it survives moved lines

    bool operator==(const LocatedViolation&) const = default;
};

// All after `encoding` is empty unless the file was graded.
struct HarnessAudit {
    Path file;
    AuditStatus status = AuditStatus::NotAHarness;
    Message reason; // why it was not graded, with the remedy
    SourceEncoding encoding = SourceEncoding::Utf8;

    int entryLine = 0;
    Fidelity fidelity = Fidelity::Low;
    std::vector<LineNote> notUnderstood; // what makes the fidelity low
    std::vector<LineNote> guesses;
    std::vector<std::string> missingHeaders; // as its #include lines spell them
    Plan plan;                               // every step has a location

    // By line. Those of a low-fidelity lift are unverified: none blocks, and none is a defect.
    std::vector<LocatedViolation> violations;

    // The same by gate, for a certificate. With low fidelity no gate counts as run.
    GateResults gates;

    bool isTrusted() const { return status == AuditStatus::Graded && fidelity == Fidelity::High; }
    bool operator==(const HarnessAudit&) const = default;
};

} // namespace assay
