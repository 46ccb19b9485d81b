// One way through a harness so far: what its variables hold, and what is known of its objects.
#pragma once

#include "engine/audit/harness_reader.h"
#include "model/plan/place.h"
#include "model/plan/plan.h"

#include <deque>
#include <set>

namespace assay::lifting {

// How much of the input a value depends on.
enum class Taint { None, Size, Bytes };

// A term, which is a number that is not known, plus a constant. Term 0 is zero.
struct Amount {
    int term = 0;
    std::int64_t offset = 0;

    bool operator==(const Amount&) const = default;
};

struct Range {
    static constexpr std::int64_t far = std::int64_t{1} << 60;

    std::int64_t low = -far;
    std::int64_t high = far;
    bool isFirm = false; // some input reaches each end, since no test that was not read bounds it
    bool excludesZero = false;

    bool isZero() const { return low == 0 && high == 0; }
    bool isNotZero() const { return excludesZero || low > 0 || high < 0; }
    bool operator==(const Range&) const = default;
};

struct Term {
    Range range;
    std::optional<Value> value;   // as a plan says it
    std::vector<int> sources;     // the terms that it was worked out from
    std::vector<int> taken;       // the objects that its call took over, if it did not fail
    std::vector<int> siblings;    // the objects that the same call made
    int object = -1;              // whose address it is
    bool isEnvironmental = false; // from a call whose outcome no input decides
    bool isTruth = false;         // zero if its call failed
};

enum class Sort { Unset, Number, Pointer, Text, Function };

struct Held {
    Sort sort = Sort::Unset;
    Amount amount; // the number, or how many bytes into its object a pointer is
    int object = -1;
    std::string field; // of the object: `.next`, `[2].name`
    std::string text;  // a literal, or the name of a constant
    Taint taint = Taint::None;
    int cleared = -1; // for a NULL, the object that was here before
    const parsed::Node* function = nullptr;

    bool isConstant() const { return sort == Sort::Number && amount.term == 0; }
    bool isNull() const { return isConstant() && amount.offset == 0; }
    bool operator==(const Held&) const = default;
};

inline Held numberOf(Amount amount, Taint taint = Taint::None)
{
    return {.sort = Sort::Number, .amount = amount, .taint = taint};
}

inline Held pointerAt(int object)
{
    return {.sort = Sort::Pointer, .object = object};
}

enum class ObjectKind {
    Variable,
    Buffer,  // memory that needs no release: the input, or a string or container
    Made,    // by a call
    Foreign, // behind a pointer that nothing is known of
};

enum class Maker { Library, Malloc, New, NewArray, Stream, Descriptor };

// What is the same on every route.
struct Object {
    ObjectKind kind = ObjectKind::Variable;
    std::string name;
    Type type;
    Maker maker = Maker::Library;
    Storage storage = Storage::Handle;
    int term = 0;        // its address or descriptor, if that may be missing
    std::string origin;  // the function that made it, and through which argument
    std::string deleter; // what its smart pointer releases it with
    std::string id;      // in the plan, once it is there
    int parent = -1;     // what it is borrowed from, or for a stream its descriptor
    Held path;           // of a file
    std::set<int> twins; // what one variable may hold in its place
    int creator = -1;    // the step
    bool isOwned = false;
    bool isError = false;     // made only when its call fails
    bool oftenFails = false;  // so that using it untested is a fault
    bool isTemporary = false; // the name of a file that only the harness knows
};

enum class Life {
    Held,
    Closed, // perhaps released
    Released,
    Kept, // by something that is not followed, or lost
};

struct Status {
    Life life = Life::Held;
    std::optional<Amount> capacity; // in bytes
    Taint taint = Taint::None;
    bool isUnterminated = false;
    bool isBlank = false;     // nothing has been written to it
    bool isInDoubt = false;   // a test may have shown that it was not made
    bool isTaken = false;     // by a call whose result has not been tested
    bool isProven = false;    // it has been used since, so it was made
    bool isExposed = false;   // the library may have changed or kept it
    bool isShared = false;    // another object may hold a reference
    bool isManaged = false;   // by a smart pointer or a clean-up attribute
    bool isUnflushed = false; // input was written to this stream, and is not yet in its file
    bool isAtEnd = false;     // of what was written to a stream, or of a provider's bytes
    std::string givenTo;      // a function that may have taken it over
    int wrapper = -1;         // what a constructor made when it was last given this
    std::string releasedBy;   // the function of the library that did so
    std::optional<Place> untestedUse;

    bool operator==(const Status&) const = default;
};

enum class Jump { None, Break, Continue, Return, Goto };

using Cell = std::pair<int, std::string>; // an object and a field

struct Route {
    int arm = 0; // of the plan, where its next step goes
    std::map<Cell, Held> cells;
    std::map<int, Status> statuses;
    std::map<int, Range> ranges;          // by term, where they are narrower than at first
    std::map<std::string, bool> outcomes; // of tests
    std::map<std::string, Taint> files;   // by literal name
    std::vector<Held> stack;
    std::vector<int> turns; // the arms that it has taken
    Jump jump = Jump::None;
    std::string label;
    bool isRare = false;             // only a failure that no input causes leads here
    bool followsEnvironment = false; // in its last test

    void push(Held held) { stack.push_back(std::move(held)); }
    Held pop();
    std::vector<Held> pop(std::size_t count);
};

using Routes = std::vector<Route>;

void append(Routes& routes, Routes more);

// The terms and objects of all routes.
class World {
public:
    std::deque<Term> terms{Term{.range = {0, 0, true}}};
    std::deque<Object> objects;

    int addTerm(Term term = {});
    int termNamed(const std::string& key); // the same one each time
    int addObject(Object object);
    Held unknown(Taint taint = Taint::None) { return numberOf({addTerm()}, taint); }

    Range rangeOf(const Route& route, Amount amount) const;

    // After a test that is not understood, the ends of a range may be out of reach.
    void blur(Route& route, int term) const;

    bool isMissing(const Route& route, int object) const;
    bool isPresent(const Route& route, int object) const;

    // Whether the harness has yet to release it.
    bool isOwed(const Route& route, int object) const;

    // The object that a call made, if it points to the start of one. Else -1.
    int madeBy(const Held& held) const;

    // Of the value and all that it leads to.
    Taint taintOf(const Route& route, const Held& held, int depth = 3) const;

private:
    std::map<std::string, int> m_named;
};

// Whether it is a NULL in the place of an object that has been destroyed.
bool isCleared(const Route& route, const Held& held);

// The cells of an object, or of one field of it with those inside that.
std::vector<std::pair<Cell, Held>> cellsIn(const Route& route, int object,
                                           const std::string& field = {});

} // namespace assay::lifting
