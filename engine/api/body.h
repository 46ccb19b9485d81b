// A function's body, reduced to how values flow through it. Order and branching are left out:
// contracts are inferred from what a function may do to its parameters on any path.
#pragma once

#include "model/api/type.h"
#include "model/file/source_location.h"

#include <cstdint>
#include <variant>
#include <vector>

namespace assay {

// A variable or temporary, numbered from 0 with the parameters first. Of a constant only the sign
// matters, so three negative numbers stand for all of them.
using Slot = int;
inline constexpr Slot unknownSlot = -1;
inline constexpr Slot zeroSlot = -2;
inline constexpr Slot positiveSlot = -3;
inline constexpr Slot negativeSlot = -4;
inline constexpr Slot staticSlot = -5; // the address of a global, a literal or a function

namespace flow {
struct Copy {
    Slot to;
    Slot from;
};
struct Offset { // pointer arithmetic or indexing
    Slot to;
    Slot pointer;
    Slot amount;
};
struct AddressOf {
    Slot to;
    Slot variable;
};
struct Load {
    Slot to;
    Slot pointer;
    std::string field; // `record.member` or a global's name; empty for a plain dereference
};
struct Store {
    Slot pointer;
    std::string field;
    Slot value;
    bool storesPointer;
    bool counts = false; // it adds to the old value, or takes from it
};
struct Invoke {
    Slot to;
    std::string callee;    // a Body::key, or the name of the pointer that is called
    std::string signature; // of that pointer; empty for a direct call
    Slot target;
    std::vector<Slot> arguments;
};
struct Return {
    Slot value;
    bool isMainExit; // the first one that no condition guards
};
enum class TestKind { ForNull, RejectsNull, Asserted, Bounded };
struct Test {
    Slot value;
    TestKind kind;
};
struct Match { // against named constants
    Slot value;
    bool bitwise;
    std::vector<std::string> names;
};
enum class Relation { AtLeast, AtMost, Equal, Unequal };
enum class Firmness {
    Compared, // the function only behaves differently on the other side
    Enforced, // it refuses or replaces a value on the other side
    Asserted,
};
struct Limit {             // what holds of a parameter, a field or a callback's result
    Slot variable;         // the parameter, or the one whose field it is
    std::string field;     // as in Load
    std::string signature; // of the callback
    Relation relation;
    std::int64_t constant;
    Firmness firmness;
};
struct Extra { // the type that a va_arg takes
    std::string name;
    std::string resolved;
    TypeKind kind;
    BaseType base;
    int indirection;
    bool isConst;
};
struct Option { // the variable arguments that go with these values of a parameter
    Slot parameter;
    std::vector<std::string> names;
    std::vector<Extra> extras;
};
} // namespace flow

using Operation =
    std::variant<flow::Copy, flow::Offset, flow::AddressOf, flow::Load, flow::Store, flow::Invoke,
                 flow::Return, flow::Test, flow::Match, flow::Limit, flow::Option>;

// A `throw` is a call of this, then the type and each of its ancestors, on lines of their own.
inline constexpr std::string_view throwPrefix = "throw ";

struct Body {
    std::string key; // its name, after its file's if it is static
    std::string signature;
    SourceLocation location;
    std::vector<std::string> parameters;
    int slots = 0;
    int statements = 0;
    std::vector<Operation> operations;
    int lastLine = 0;
};

} // namespace assay
