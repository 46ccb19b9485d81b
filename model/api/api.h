// What Assay understood of a library's public headers.
#pragma once

#include "model/api/function.h"

#include <map>

namespace assay {

struct ApiFunction {
    Function function;
    SourceLocation declaredAt;
    std::optional<SourceLocation> definedAt;
    std::string documentation;
    bool deprecated = false;
    std::optional<int> reach;          // statements that a call can lead to; needs the sources
    std::optional<Message> uncallable; // why no proposed plan calls it

    bool operator==(const ApiFunction&) const = default;
};

struct NamedConstant {
    std::string name;
    std::int64_t value = 0;

    bool operator==(const NamedConstant&) const = default;
};

struct NamedText {
    std::string name;
    std::string text;

    bool operator==(const NamedText&) const = default;
};

struct Enumeration {
    std::string name; // as Type::resolved spells it
    std::vector<NamedConstant> constants;

    bool operator==(const Enumeration&) const = default;
};

// A struct or union whose definition is public, so that a caller can allocate it. A C++ class that
// needs a constructor is not one: its constructors are among the functions.
struct Record {
    std::string name; // as Type::resolved spells it
    std::vector<Parameter> fields;
    Contract contract; // about its fields, as if they were parameters
    std::map<std::string, std::string> documentation; // by field

    bool operator==(const Record&) const = default;
};

struct Api {
    std::vector<ApiFunction> functions; // in the headers' order
    std::vector<Enumeration> enumerations;
    std::vector<Record> records;
    std::vector<NamedConstant> macros; // those that are integer constants, in the headers' order
    std::vector<NamedText> texts;      // macros that are string literals

    // The signature of each type of function pointer that a parameter or field has. Its symbol is
    // the type's Type::resolved, and its contract is what the library promises the callback.
    std::vector<Function> callbacks;

    const ApiFunction* function(std::string_view key) const;
    const Function* callback(const Type& type) const;
    const Enumeration* enumeration(const Type& type) const;
    const Record* record(const Type& type) const;

    bool operator==(const Api&) const = default;
};

} // namespace assay
