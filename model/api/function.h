// A function of the library, with its contract.
#pragma once

#include "model/api/contract.h"
#include "model/api/type.h"

namespace assay {

enum class Role { Create, Consume, Destroy, Query, Reset };
constexpr auto wordsOf(Role)
{
    return words("create", "consume", "destroy", "query", "reset");
}

enum class ThreadAffinity { Any, Main, CreatingThread };
constexpr auto wordsOf(ThreadAffinity)
{
    return words("any", "main", "creating-thread");
}

// How a call is written. A static member function is Free, under its qualified name.
enum class CallForm {
    Free,
    Method,      // its first parameter points to the object; operators are methods too
    Constructor, // returns the class by value
    Destructor,  // its only parameter points to the object: `delete`, or the end of a local's life
};
constexpr auto wordsOf(CallForm)
{
    return words("free", "method", "constructor", "destructor");
}

struct Parameter {
    std::string name;
    Type type;
    bool hasDefault = false;
    bool isExtra = false; // one of the variable arguments, in one use of a variadic function

    bool operator==(const Parameter&) const = default;
};

struct Function {
    std::string symbol; // in C++ qualified, with any template arguments: `doc::Node::as<int>`
    std::string header; // as an #include spells it
    std::vector<Parameter> parameters;
    Type returns;
    Lenient<Role> role = Role::Consume;
    Contract contract;
    bool variadic = false;
    bool isInline = false; // defined in the header, or a macro: a call leaves no symbol behind
    bool reentrant = true;
    ThreadAffinity threadAffinity = ThreadAffinity::Any;
    std::vector<std::string> declaredExceptions; // the library's own, with which it refuses
    CallForm form = CallForm::Free;
    std::string overload; // tells overloads, or uses of a variadic function, apart: `(int)`
    std::string linkName; // where it is not `symbol`: mangled, or renamed by a macro

    // Unique in an API.
    std::string key() const { return symbol + overload; }
    const Parameter* parameter(std::string_view name) const;
    bool operator==(const Function&) const = default;
};

// `char *name` or `int (*name)(void)`.
std::string declarationOf(const Type& type, std::string_view name);
std::string signatureOf(const Function& function);

// `XML_ParserCreateNS` gives xml, parser, create, ns.
std::vector<std::string> wordsOfName(std::string_view identifier);

} // namespace assay
