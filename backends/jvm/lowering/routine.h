// What a plan means on the JVM, as a small subset of Java. The emitter prints it and the
// interpreter runs it, so the two cannot read a plan differently.
#pragma once

#include "model/api/contract.h"
#include "model/plan/place.h"

#include <functional>
#include <set>

namespace assay::java {

// Types are erased source names. resources/jvm/interpreter has each operation and act by its word.
enum class Operation {
    Literal, // `text` is a number, `true`, `false`, or a String's characters in UTF-8
    Null,
    ClassLiteral, // of `owner`
    Local,
    Field,     // the static one named `text` of `owner`
    Static,    // `owner.text(operands)`
    Method,    // likewise, on the first operand
    Construct, // `new owner(operands)`
    Helper,    // a method of resources/jvm/interpreter/Helpers.java
    Cast,
    Narrow,   // the operand if it is an instance of the type, else null
    NewArray, // of the operand's length
    ArrayOf,
    Spread, // an ArrayOf, as variable arguments
    Element,
    Length,
    Binary, // `text` is `+`, `|`, `&&` or a comparison
    Not,
};
constexpr auto wordsOf(Operation)
{
    return words("LITERAL", "NULL", "CLASS", "LOCAL", "FIELD", "STATIC", "METHOD", "CONSTRUCT",
                 "HELPER", "CAST", "NARROW", "NEW_ARRAY", "ARRAY_OF", "SPREAD", "ELEMENT", "LENGTH",
                 "BINARY", "NOT");
}

// The operands of a library's function have exactly its parameters' types, which picks the
// overload.
struct JavaTerm {
    Operation operation = Operation::Null;
    std::string type; // empty for a constant whose type the plan does not give
    std::string text;
    std::vector<JavaTerm> operands;
    std::string owner;
    std::string descriptor; // of a function, if the plan has its link name
    int local = -1;
};

enum class Act {
    Do,
    Set, // `local` to the value
    If,
    Loop,    // counts `local` up from 0 while the value holds
    Try,     // `otherwise` runs after one of `catches`
    Closing, // closes `local` after the body, however that ends. Its step is the call of close()
    Finally, // the value is evaluated after the body, however that ends
    Break,
    Return,
};
constexpr auto wordsOf(Act)
{
    return words("DO", "SET", "IF", "LOOP", "TRY", "CLOSING", "FINALLY", "BREAK", "RETURN");
}

struct JavaStatement;
using JavaBlock = std::vector<JavaStatement>;

struct JavaStatement {
    Act act = Act::Do;
    JavaTerm value;
    int local = -1;
    JavaBlock body;
    JavaBlock otherwise;
    std::vector<std::string> catches;

    std::string step;               // that runs when it does; an optional one, when its body does
    std::vector<Place> places;      // the parts of the plan that it stands for
    std::optional<Failure> failure; // the value with which its call has failed
    bool isOptional = false;
    bool declares = false;            // its `local`
    bool isCatchable = false;         // the compiler is known to accept `catches` in a catch clause
    std::vector<std::string> skipped; // the calls that are left out when a guard's value is false
};

struct JavaLocal {
    std::string id; // what to name it after
    std::string type;
    std::optional<Place> place;
    JavaTerm start;
    bool isConstant = false; // nothing changes it or what it refers to, so it may be made again
};

inline constexpr int inputLocal = 0; // the fuzzer's bytes

struct JavaRoutine {
    std::vector<JavaLocal> locals;
    JavaBlock body;
};

inline const std::string bytesType = "byte[]";
inline const std::string stringType = "java.lang.String";
inline const std::string objectType = "java.lang.Object";
inline const std::string classType = "java.lang.Class";

JavaTerm intTerm(std::int32_t number);
JavaTerm longTerm(std::int64_t number);
JavaTerm booleanTerm(bool truth);
JavaTerm nullTerm(std::string type);
JavaTerm helperTerm(std::string type, std::string name, std::vector<JavaTerm> operands = {});
JavaTerm binaryTerm(std::string type, JavaTerm left, std::string sign, JavaTerm right);
JavaTerm lengthTerm(JavaTerm array);
JavaTerm castTo(const std::string& type, JavaTerm term); // the term itself, if it is of that type
JavaTerm negated(JavaTerm test);

JavaStatement doing(JavaTerm value);
JavaStatement setting(int local, JavaTerm value);
JavaStatement testing(JavaTerm test, JavaBlock body, JavaBlock otherwise = {});
void extend(JavaBlock& block, JavaBlock more);

// A parent before its children.
void forEachTerm(const JavaTerm& term, const std::function<void(const JavaTerm&)>& visit);
void forEachWithin(const JavaStatement& statement,
                   const std::function<void(const JavaStatement&)>& visit);

// Those that are read or set, at any depth.
using Locals = std::set<int>;
Locals localsOf(const JavaTerm& term);
Locals localsOf(const JavaStatement& statement);

// As the compiler sees it, which refuses a statement that cannot be reached.
bool canComplete(const JavaBlock& block);

} // namespace assay::java
