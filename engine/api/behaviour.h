// What a function may do with its parameters and result, its callees included.
#pragma once

#include "model/api/contract.h"

#include <algorithm>
#include <bitset>
#include <set>

namespace assay {

enum class Use {
    Dereferenced, // with no test for null
    Read,
    Written,
    Initialised,   // written before anything reads it
    WrittenInside, // something that it points to is written
    Indexed,
    ReadAsText,
    Path,
    Format,
    Descriptor,
    Freed,
    FreedInside,
    Filled,      // new memory is stored in it
    KeptByOther, // stored in another parameter's object
    KeptByResult,
    Tested, // against null or zero
    NullRejected,
    Asserted,
    AssertedInside, // the function itself, and no callee, asserts something of the object's state
    Bounded,        // compared with a limit
    Measures,       // an index, an offset or a number of bytes
    Closed,         // as a stream or a descriptor
    Referenced,     // its count of references goes up
    Adopted,        // stored in a field that the library frees or closes
    Counted,        // a field that the library steps up or down
    Count,
};

// The least and the most that some conditions allow of a number.
struct Interval {
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;

    void narrow(const Interval& other);
    void widen(const Interval& other);
};

struct NumberLimits {
    Interval asserted;
    Interval enforced; // a number outside is refused or replaced
    Interval compared; // spans every constant that it is compared with

    void add(const NumberLimits& other);
};

// The ways in which one parameter, or one field of a struct, is used.
struct Usage {
    std::bitset<static_cast<std::size_t>(Use::Count)> uses;
    std::set<std::string> bitNames;  // constants that it is masked with
    std::set<std::string> caseNames; // constants that it is compared with
    NumberLimits limits;

    bool has(Use use) const { return uses.test(static_cast<std::size_t>(use)); }
    void add(Use use) { uses.set(static_cast<std::size_t>(use)); }

    void addNamesOf(const Usage& other)
    {
        bitNames.insert(other.bitNames.begin(), other.bitNames.end());
        caseNames.insert(other.caseNames.begin(), other.caseNames.end());
    }
};

struct ParameterBehaviour : Usage {
    std::set<int> measuredBy; // parameters that say how far it is read or written
    std::set<int> storedIn;   // fields, by number
};

// Where a value may have come from.
struct Origin {
    enum class Kind {
        Parameter,
        Inside, // loaded, through any number of pointers, from a parameter
        Fresh,  // allocated during this call
        Stack,
        Static,
        Field,  // loaded from this field of some object
        Sign,   // a constant that is -1, 0 or 1 in sign
        Status, // the result of a function that fails with this Failure
    };

    Kind kind{};
    int index = 0;

    auto operator<=>(const Origin&) const = default;
};

using Origins = std::set<Origin>;

// A pointer that a function leaves in memory which outlives the call.
struct Deposit {
    Origin into; // Parameter, Inside or Static
    int field = 0;
    Origin value; // Parameter, Inside or Fresh

    auto operator<=>(const Deposit&) const = default;
};

struct Behaviour {
    std::vector<ParameterBehaviour> parameters;
    Origins returns;
    std::optional<Failure> failure; // of an integer result
    std::set<Deposit> deposits;

    bool mayReturn(Origin::Kind kind) const
    {
        return std::ranges::find(returns, kind, &Origin::kind) != returns.end();
    }
};

} // namespace assay
