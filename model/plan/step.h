// The body of a plan: a tree of sequences, loops, choices and exits, with calls at its leaves.
#pragma once

#include "model/file/source_location.h"
#include "model/plan/value.h"
#include "model/spelling.h"

#include <functional>

namespace assay {

struct Step;
using Sequence = std::vector<Step>;

struct Argument {
    std::string parameter;
    Value value;

    bool operator==(const Argument&) const = default;
};

struct Call {
    std::string function; // a key of Plan::functions
    std::vector<Argument> arguments;
    std::string binds;                // the resource that it creates, if any
    std::string destroys;             // the resource that it ends, if any
    std::vector<std::string> guards;  // it is skipped unless all these resources were created
    std::vector<std::string> markers; // Harness Forge's notes on a lifted call: `__branch:1`
    std::vector<std::string> alsoDestroys;

    // Resources that no longer count as created once the callee has taken them, as its contract
    // says: always, or unless it fails. A guarded release after the call is then always right.
    std::vector<std::string> handsOver;
    bool once = false; // process-wide start-up: only the first execution to get here runs it

    const Argument* argument(std::string_view parameter) const;
    bool operator==(const Call&) const = default;
};

// Sets a field of a resource.
struct Assign {
    value::Field target;
    Value value;

    bool operator==(const Assign&) const = default;
};

enum class Comparison { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
constexpr auto wordsOf(Comparison)
{
    return words("==", "!=", "<", "<=", ">", ">=");
}

namespace condition {
struct Created { // the test that a guard makes
    std::string resource;
    bool operator==(const Created&) const = default;
};
struct NotCreated {
    std::string resource;
    bool operator==(const NotCreated&) const = default;
};
struct Compare {
    Value left;
    Comparison comparison = Comparison::Equal;
    Value right;
    bool operator==(const Compare&) const = default;
};
// Holds for about one input in `oneIn`, by a draw that changes whenever any loop starts a turn.
struct Sometimes {
    int oneIn = 2;
    std::uint32_t salt = 0;
    bool operator==(const Sometimes&) const = default;
};
} // namespace condition

using Condition = std::variant<condition::Created, condition::NotCreated, condition::Compare,
                               condition::Sometimes>;

struct Choice {
    Condition when;
    Sequence then;
    Sequence otherwise;

    bool operator==(const Choice&) const;
};

// Runs its body until an Exit leaves it, and never more than `maxTurns` times.
struct Loop {
    int maxTurns = 1;
    Sequence body;
    std::optional<Value> turns; // a further limit, which is read before the first turn

    bool operator==(const Loop&) const;
};

// Runs its body, which an error may abandon at any call: by one of these C++ exceptions, or else by
// a longjmp. Its result is 1 if that happened. An Escape stub jumps to the innermost Attempt.
struct Attempt {
    Sequence body;
    std::vector<std::string> catches;
    std::optional<Value> jumpBuffer; // points to the library's own jmp_buf, if it jumps to that

    bool operator==(const Attempt&) const;
};

// Sets a size or pointer scratch, or makes a handle a borrowed copy of another pointer.
struct Put {
    Value target; // a value::Scratch or value::Resource
    Value value;

    bool operator==(const Put&) const = default;
};

// Makes a Piece slice the next `count` bytes of its source, or what is left if that is less. Its
// result is 1 if none are left after those.
struct Advance {
    std::string piece;
    Value count;

    bool operator==(const Advance&) const = default;
};

// Leaving the harness frees its slices and scratch, and no resource.
enum class ExitScope { Loop, Harness };
constexpr auto wordsOf(ExitScope)
{
    return words("loop", "harness");
}

struct Exit {
    ExitScope scope = ExitScope::Harness;

    bool operator==(const Exit&) const = default;
};

struct Step {
    std::string id; // unique in its plan
    std::variant<Call, Assign, Choice, Loop, Exit, Attempt, Put, Advance> action;
    std::optional<SourceLocation> location; // in the harness or test that it was lifted from

    const Call* call() const { return std::get_if<Call>(&action); }
    Call* call() { return std::get_if<Call>(&action); }
    bool operator==(const Step&) const = default;
};

// The sequences directly inside a step: a loop's or attempt's body, or a choice's two arms.
std::vector<const Sequence*> childrenOf(const Step& step);
std::vector<Sequence*> childrenOf(Step& step);

// The values that a step itself reads, not those of the steps inside it.
std::vector<const Value*> valuesOf(const Step& step);

// Whether it is a choice that only some inputs take, by a draw.
bool isOptional(const Step& step);

// In source order, a parent before its children.
std::vector<const Step*> allSteps(const Sequence& sequence);
void forEachStep(Sequence& sequence, const std::function<void(Step&)>& visit);

} // namespace assay
