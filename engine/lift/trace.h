// What one function of a test does to the library, with its helpers inlined, its variables replaced
// by what they hold, and its handling of errors reduced to checks.
#pragma once

#include "model/api/function.h"
#include "model/plan/value.h"

#include <functional>

namespace assay::usage {

enum class Holds {
    Unknown,
    Null,
    Default,
    Literal, // a number or a constant
    Text,
    Function,
    Object,   // a struct of the test's, or its address
    Memory,   // an array or an allocation; its part is its size in bytes
    Address,  // of any other variable; its part is what that held
    Stream,   // `text` is its mode
    Result,   // of an event
    Written,  // by an event, through the parameter that `text` names
    Field,    // of its part, which is one of the library's structs
    Operator, // `text` spells it
};

struct Term {
    Holds holds = Holds::Unknown;
    std::string text; // for an object, memory or address: a name that is unique in the trace
    Value literal;
    std::int64_t number = 0;
    int event = 0;
    bool isPointer = false; // of what a call returned or wrote
    std::vector<Term> parts;
};

enum class Happening {
    Call,
    Store,  // its second term into its first, a field
    Check,  // the test goes on only if its term holds
    Until,  // the loop goes on only if its term holds
    Branch, // on its term
    Loop,   // its term may be the number of turns
    Jump,   // setjmp on its term
    Try,    // its term's text is what it catches
};

struct Event {
    Happening happening = Happening::Call;
    int id = 0;
    const Function* function = nullptr;
    std::vector<Term> terms;      // of a call: its arguments
    std::vector<Type> extraTypes; // of its variable arguments
    std::vector<Event> body;
    std::vector<Event> otherwise;
    SourceLocation location;
};

struct Trace {
    std::string routine;
    std::string file;
    std::vector<Event> events;
};

// In order, a parent before its children.
std::vector<const Event*> allEvents(const std::vector<Event>& events);

// A pointer that the library gave, or that the test allocated, is taken not to be null. With
// `assumed`, the result of that event is that number.
std::optional<std::int64_t> evaluate(const Term& term,
                                     std::optional<std::pair<int, std::int64_t>> assumed = {});

// Unknown if it would have more than 64 parts in all.
Term operatorTerm(std::string spelling, std::vector<Term> parts);

Term numberTerm(std::int64_t number);

// The name that all terms for one object, buffer or result share. Empty for any other term.
std::string identityOf(const Term& term);
std::string identityOfResult(int event);
std::string identityOfWritten(int event, const std::string& parameter);

// The identities of what a call releases.
std::vector<std::string> releasedBy(const Event& call);

} // namespace assay::usage
