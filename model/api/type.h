// A type, as it is spelled and as it turns out once typedefs are followed. For Java's, see
// java_types.h.
#pragma once

#include "model/spelling.h"

#include <vector>

namespace assay {

enum class TypeKind { Scalar, Pointer, Buffer, Handle, Callback, Void };
constexpr auto wordsOf(TypeKind)
{
    return words("scalar", "pointer", "buffer", "handle", "callback", "void");
}

// What is left under all pointers and typedefs. A typedef of void that stands for an object is a
// Record of that name, so that two such handles are never confused.
enum class BaseType { Unknown, Void, Byte, Bool, Integer, Enum, Floating, Record, Function };
constexpr auto wordsOf(BaseType)
{
    return words("unknown", "void", "byte", "bool", "integer", "enum", "floating", "record",
                 "function");
}

struct Type {
    std::string name = "void"; // as spelled: `const XML_Char *`
    TypeKind kind = TypeKind::Void;
    BaseType base = BaseType::Void;
    int indirection = 0;  // pointer levels, those inside typedefs included
    bool isConst = false; // of the base
    std::string resolved; // the base with no qualifier: `char`, `struct cJSON`; may be unknown
    std::string pointee;  // spelling of what a pointer points to, when `name` hides the star

    // The outermost pointer level is a C++ reference. A const reference to a number is a number.
    bool isReference = false;
    std::vector<std::string> bases; // all public ancestors of a class, as `resolved` spells them

    bool isVoid() const { return base == BaseType::Void && indirection == 0; }
    bool isPointer() const { return indirection > 0; }
    bool isBytePointer() const; // one level over a character type or void
    bool isText() const;        // one level over plain char, or Java's String
    bool isInteger() const;     // by value; characters, booleans and enums too

    bool operator==(const Type&) const = default;
};

// For a type that no compiler has seen: from a hand-written plan, or typed in the editor.
// `resolved` is what its typedef comes to, if that is known.
Type typeFromSpelling(std::string name, std::string resolved = {});

// The type that a variable needs for its address to be passed as `pointer`, without const.
Type pointeeOf(const Type& pointer);

// Whether both have the same thing under their pointers.
bool sameBase(const Type& left, const Type& right);

// Whether what is under `given` is what is under `wanted`, or a class that descends from it.
bool isKindOf(const Type& given, const Type& wanted);

Type pointerTo(const Type& type);

} // namespace assay
