// How the plan's types are spelled in a harness, and when a value needs a cast.
#pragma once

#include "model/api/type.h"
#include "model/target/target.h"

namespace assay::source {

// A C expression that has no side effect, unless it is a call into the library.
struct Operand {
    std::string text;
    std::optional<Type> type; // none if only the compiler knows, as for a macro or a field
};

bool isArray(const Type& type);
bool holdsPointer(const Type& type); // an array counts, since it is passed as one
bool holdsNumber(const Type& type);
bool holdsObject(const Type& type); // a struct or class, by value
bool isUnsigned(const Type& type);

// Of a value of this type: tidily spaced, assignable, and with an array or reference turned into a
// pointer.
std::string spellingOf(const Type& type);

std::string declarationOfValue(const Type& type, std::string_view name);
std::string declarationOfObject(const Type& type, std::string_view name); // an array stays one
std::string zeroOf(const Type& type);                                     // as an initialiser

// Of the local whose address is passed as `parameter`; none if its size is not known.
std::optional<Type> outTypeOf(const Type& parameter);
Type asPointer(const Type& type); // a reference, as the pointer that stands for it; else unchanged

std::string dereferenced(const std::string& pointer);                     // `&a` gives `a`
std::string memberOf(const std::string& object, std::string_view member); // `*a` gives `a->member`

// In parentheses, if an operator beside it could bind to a part of it.
std::string parenthesised(const std::string& expression);
std::string cast(std::string_view type, const std::string& expression);

// With a cast only if the compiler would otherwise warn.
std::string converted(const Operand& operand, const Type& wanted);

// C++ converts little by itself, so there it is cast unless it has that very type.
std::string converted(const Operand& operand, const Type& wanted, Language language);

} // namespace assay::source
