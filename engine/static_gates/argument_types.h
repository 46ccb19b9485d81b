// Which values a parameter's type admits. The gates judge by it and the editor offers by it.
#pragma once

#include "model/plan/plan.h"

namespace assay {

// A name from a hand-written plan, which may be a typedef of anything.
bool isUnresolved(const Type& type);

// The harness holds the object itself and passes its address, rather than holding a pointer.
bool isHeldInPlace(const Resource& resource);

// The callee gets the address of the harness's pointer, and so can set it.
bool passesAddressOfPointer(const Resource& resource, const Type& parameter);

// The first parameter that the callee makes an object through.
const Parameter* filledParameterOf(const Function& function);
Resource resourceFilledThrough(const Type& parameter, std::string id);

// `Possible` is for types that convert, like `void *`, or that too little is known about.
enum class Fit { Wrong, Possible, Exact };

Fit fitOf(const Resource& resource, const Type& parameter);
Fit fitOf(const Slice& slice, const Type& parameter);
Fit fitOf(const Scratch& scratch, const Type& parameter); // passed by value
Fit fitOf(const Stub& stub, const Type& parameter);

// The best way to pass this scratch, if there is one.
std::optional<Value> scratchArgument(const Scratch& scratch, const Type& parameter);

// NULL or 0.
Value neutralValue(const Type& parameter);

bool isNullLiteral(const Value& value);
std::optional<std::int64_t> integerIn(std::string_view digits);
std::optional<std::int64_t> integerIn(const Value& value);

} // namespace assay
