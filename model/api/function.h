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

struct Parameter {
    std::string name;
    Type type;

    bool operator==(const Parameter&) const = default;
};

struct Function {
    std::string symbol;
    std::string header; // as an #include spells it
    std::vector<Parameter> parameters;
    Type returns;
    Lenient<Role> role = Role::Consume;
    Contract contract;
    bool variadic = false;
    bool isInline = false; // defined in the header, or a macro: a call leaves no symbol behind
    bool reentrant = true;
    ThreadAffinity threadAffinity = ThreadAffinity::Any;
    std::vector<std::string> declaredExceptions;

    const Parameter* parameter(std::string_view name) const;
    bool operator==(const Function&) const = default;
};

// `char *name` or `int (*name)(void)`.
std::string declarationOf(const Type& type, std::string_view name);
std::string signatureOf(const Function& function);

// `XML_ParserCreateNS` gives xml, parser, create, ns.
std::vector<std::string> wordsOfName(std::string_view identifier);

} // namespace assay
