// How a function must be called and what it promises, as facts that each name their source.
// A fact is never about the content of the data that the function parses.
#pragma once

#include "model/file/source_location.h"
#include "model/message/message.h"
#include "model/spelling.h"

#include <cstdint>

namespace assay {

// Weakest first. `Stated` is a fact written in a plan file that does not say how it is known.
enum class FactSource { Guessed, Stated, Documented, Tested, Inferred, Measured, Declared, User };
constexpr auto wordsOf(FactSource)
{
    return words("guessed", "stated", "documented", "tested", "inferred", "measured", "declared",
                 "user");
}

enum class Property {
    NulTerminated,
    NonNull,
    Nullable,
    TakenOver, // the callee owns it from now on
    Released,  // the callee destroys it
    Retained,  // the callee keeps the pointer without owning it
    Filled,    // the callee makes an object through it, which the caller must release
    FilePath,
    Format,
    TakenOnSuccess, // the callee owns it from now on, unless the call fails
    Referenced,     // the call adds a reference, which the caller must drop
    Descriptor,     // of an open file
    Overwritten,    // a buffer or string that the callee reads and may change in place
    Output,         // a buffer that the callee only fills
};
constexpr auto wordsOf(Property)
{
    return words("nul_terminated", "non_null", "nullable", "taken_over", "released", "retained",
                 "filled", "file_path", "format", "taken_on_success", "referenced", "descriptor",
                 "overwritten", "output");
}

// The result that means failure.
enum class Failure { Null, Negative, Zero, NonZero };
constexpr auto wordsOf(Failure)
{
    return words("null", "negative", "zero", "nonzero");
}

// What a library calls a callback for.
enum class CallbackUse {
    Observe, // to show it something, or to have it write something out
    Supply,  // to have it fill a buffer with input
    Allocate,
    Reallocate,
    Release,
    Escape, // to report a fatal error: it must not return
};
constexpr auto wordsOf(CallbackUse)
{
    return words("observe", "supply", "allocate", "reallocate", "release", "escape");
}

// Sizes count the elements that a buffer's type points to, and bytes for `void *`. A size that is
// passed by address is read, and then overwritten with how much was used.
namespace claim {
struct Has {
    std::string parameter;
    Property property{};
    bool operator==(const Has&) const = default;
};
struct Length { // the callee reads `length` elements of `buffer`
    std::string buffer;
    std::string length;
    bool operator==(const Length&) const = default;
};
struct Capacity { // the callee may write `capacity` elements of `buffer`
    std::string buffer;
    std::string capacity;
    bool operator==(const Capacity&) const = default;
};
struct Range {
    std::string parameter;
    std::int64_t min = 0;
    std::int64_t max = 0;
    bool operator==(const Range&) const = default;
};
struct ReturnsOwned {
    std::string releasedBy; // a function; empty if not known
    bool operator==(const ReturnsOwned&) const = default;
};
struct ReturnsBorrowed { // lives as long as the call's first resource argument, or for ever
    bool operator==(const ReturnsBorrowed&) const = default;
};
struct FailsWith {
    Failure failure{};
    bool operator==(const FailsWith&) const = default;
};
struct Internal {
    bool operator==(const Internal&) const = default;
};
struct MalformedPair { // from a plan file; kept for S2 to report
    std::vector<std::string> names;
    bool operator==(const MalformedPair&) const = default;
};
struct End { // the callee reads from `buffer` up to `end`
    std::string buffer;
    std::string end;
    bool operator==(const End&) const = default;
};
struct SizedBy { // `buffer` must hold as many bytes as the function with the key `query` returns
    std::string buffer;
    std::string query;
    bool operator==(const SizedBy&) const = default;
};
struct Among { // one of these constants, or any combination if they are flags
    std::string parameter;
    std::vector<std::string> constants;
    bool areFlags = false;
    bool operator==(const Among&) const = default;
};
struct CallsBack {
    std::string parameter;
    CallbackUse use{};
    bool operator==(const CallsBack&) const = default;
};
struct MayJump { // it reports errors by longjmp, or through a callback that must not return
    bool operator==(const MayJump&) const = default;
};
struct NeedsState { // it has a precondition that a plan does not know how to meet
    bool operator==(const NeedsState&) const = default;
};
struct Offset { // the callee starts at element `offset` of `buffer`
    std::string buffer;
    std::string offset;
    bool operator==(const Offset&) const = default;
};
struct Throws {            // on the JVM. Function::declaredExceptions names those that are refusals
    std::string exception; // a binary name: `a.b.Parser$Failure`
    std::vector<std::string> bases; // its superclasses, nearest first, up to java.lang.Throwable
    bool operator==(const Throws&) const = default;
};
} // namespace claim

using Claim =
    std::variant<claim::Has, claim::Length, claim::Capacity, claim::Range, claim::ReturnsOwned,
                 claim::ReturnsBorrowed, claim::FailsWith, claim::Internal, claim::MalformedPair,
                 claim::End, claim::SizedBy, claim::Among, claim::CallsBack, claim::MayJump,
                 claim::NeedsState, claim::Offset, claim::Throws>;

struct Fact {
    Claim claim;
    FactSource source = FactSource::Stated;
    std::optional<SourceLocation> seenAt;

    bool isGuess() const { return source == FactSource::Guessed; }
    bool operator==(const Fact&) const = default;
};

struct Contract {
    std::vector<Fact> facts;

    const Fact* find(const Claim& wanted) const;
    const Fact* find(std::string_view parameter, Property property) const;
    bool has(std::string_view parameter, Property property) const;
    std::optional<Failure> failure() const;

    template <class Kind>
    const Fact* first() const
    {
        for (const Fact& fact : facts) {
            if (std::holds_alternative<Kind>(fact.claim))
                return &fact;
        }
        return nullptr;
    }

    template <class Kind>
    std::vector<Kind> all() const
    {
        std::vector<Kind> found;
        for (const Fact& fact : facts) {
            if (const auto* kind = std::get_if<Kind>(&fact.claim))
                found.push_back(*kind);
        }
        return found;
    }

    // Replaces a fact on the same question, unless that one has a stronger source.
    void learn(Fact fact);

    bool operator==(const Contract&) const = default;
};

// The parameter that a claim is about; empty for the result or the whole function.
std::string subjectOf(const Claim& claim);

Message describe(const Claim& claim);
Message describeSource(const Fact& fact);

} // namespace assay
