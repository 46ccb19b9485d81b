// Turns constants, numbers and bytes into the type that a parameter wants. A function gives nothing
// if Java has no such conversion.
#pragma once

#include "backends/jvm/lowering/routine.h"
#include "model/api/type.h"

namespace assay::java {

// Whether text from a plan is what it claims to be, and so cannot change the source around it.
bool isQualifiedName(std::string_view text); // `a.b.C`
bool isErasedType(std::string_view text);    // `a.b.C[]`, `int`

std::string erasureOf(const Type& type);
std::string primitiveOf(const std::string& type); // also of a box; empty for any other type
bool isPrimitive(const std::string& type);
bool isFloating(const std::string& type);
std::string elementOf(const std::string& type); // empty unless it is an array

std::optional<JavaTerm> numberTerm(std::string_view digits);

// A number, `true`, `false`, `null`, `a.b.C.FIELD` or `a.b.C.class`.
std::optional<JavaTerm> constantTerm(const std::string& spelling);

// A String that holds each byte as one character, for the helper `bytes`.
JavaTerm byteCharacters(std::string_view bytes);

// To a primitive or a box, or to a supertype of the number's own box.
std::optional<JavaTerm> numberAs(const std::string& type, JavaTerm number);

// To an array, a buffer, text or something to read. The result shares nothing that can be changed.
std::optional<JavaTerm> bytesAs(const std::string& type, JavaTerm bytes);
std::optional<JavaTerm> literalTextAs(const std::string& type, const std::string& text);
bool countsCharacters(const std::string& type);

std::optional<JavaTerm> sinkAs(const std::string& type);
std::optional<JavaTerm> fileAs(const std::string& type, JavaTerm bytes);
std::optional<JavaTerm> bufferAs(const std::string& type, std::int32_t capacity);

} // namespace assay::java
