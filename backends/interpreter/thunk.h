// A thunk is a small compiled function through which the interpreter calls or touches one thing of
// the library's. Its key says which thing, and is how a plan's parts find it.
#pragma once

#include "model/plan/plan.h"

namespace assay::interpreter {

struct Thunk {
    std::string key;
    std::string body;         // statements, on one line
    bool describes = false;   // it can tell the shape of its type or value
    std::string callee;       // the key of the function that it calls
    bool isEssential = false; // that function is unusable without it
    int stars = 0;            // of a field that is a pointer, where that is known
    std::string before;       // a definition that the body needs
};

// Where a call leaves an object that it makes.
enum class Placement { InPlace, OnHeap };

// A call as it is written, less the values of its arguments.
struct CallShape {
    const Function& function;
    std::size_t given = 0;     // parameters that are not left to their defaults
    std::vector<Type> untyped; // variable arguments that the function has no parameter for
    Placement placement = Placement::InPlace;

    std::size_t count() const { return given + untyped.size(); }
    const Type& typeAt(std::size_t index) const;
};

CallShape shapeOfCall(const Plan& plan, const Call& call, const Function& function);

// The arguments that have no parameter, in order.
std::vector<const Argument*> untypedArguments(const Call& call, const Function& function);

// How the struct or class behind a resource is spelled.
std::string recordBehind(const Resource& resource);

std::string callKey(const CallShape& call);
std::string typeKey(const std::string& spelling);
std::string constantKey(const std::string& expression);
std::string readKey(const std::string& record, const std::string& field);
std::string writeKey(const std::string& record, const std::string& field);
std::string addressKey(const std::string& record, const std::string& field);
std::string copyKey(const Type& type);
std::string destroyKey(const Type& type);
std::string upcastKey(const std::string& derived, const std::string& base);
std::string catchKey(const std::string& exception);
std::string trampolineKey(const Function& signature, int index);

} // namespace assay::interpreter
