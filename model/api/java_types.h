// How Java's types and members appear in the API model.
//
// A Type's `resolved` is its erased source name (`a.b.Outer.Inner`, `byte[]`), which is always safe
// for a variable or a cast. Its `name` keeps the type arguments, with each type variable replaced
// by its bound. `bases` has every supertype but java.lang.Object.
//
// A Function's `symbol` is its source name (`a.b.C.parse`, a constructor `a.b.C.C`), `overload` its
// erased parameter types, `header` the binary name of its class, and `linkName` what bytecode calls
// it: `a/b/C.parse(Ljava/lang/String;)V`. A method's first parameter is its object, `self`.
#pragma once

#include "model/api/function.h"

namespace assay {

enum class JavaShape {
    Void,
    Number, // a primitive or its box; a Scalar
    Enum,   // a Scalar, whose Enumeration names each constant in full: `a.b.Mode.STRICT`
    Text,   // String, CharSequence; a Buffer that isText, fed by a CString slice
    Buffer, // byte[], char[], ByteBuffer, CharBuffer; a Buffer, fed by a Bytes slice

    // The rest are Handles over a Record, with one indirection.
    Source, // InputStream, Reader, ReadableByteChannel: a Stream scratch with a slice can be one
    Sink,   // OutputStream, Writer, Appendable, WritableByteChannel: a Stream scratch with none
    File,   // java.io.File, java.nio.file.Path: a Path scratch
    Class,  // java.lang.Class, java.lang.reflect.Type: a constant such as `java.lang.Object.class`
    Array,  // any other array. As `T...` it is a parameter that hasDefault, and may be left out
    Object,
};

inline constexpr std::string_view javaObject = "java.lang.Object";
inline constexpr std::string_view javaSelf = "self";

// From a spelling such as `int`, `byte[]` or `java.util.List<java.lang.String>`.
Type javaType(std::string spelling, std::vector<std::string> bases = {});
Type javaEnumType(std::string name, std::vector<std::string> bases = {});

JavaShape javaShapeOf(const Type& type);

// `int` for int and for java.lang.Integer; empty unless the type is a Number.
std::string_view javaPrimitiveOf(const Type& type);

// Whether null is among its values.
bool isJavaReference(const Type& type);
bool isAutoCloseable(const Type& type);

// Whether a value of `given` may be passed as `wanted` with no cast.
bool isJavaAssignable(const Type& given, const Type& wanted);

// `java.util.Map<K, V>` gives K and V, as they are spelled.
std::vector<std::string> javaTypeArguments(const Type& type);

// `a.b.Outer$Inner` and `a/b/Outer$Inner` give `a.b.Outer.Inner`.
std::string javaSourceName(std::string_view binaryName);

// Of a binary name; empty for the unnamed package.
std::string javaPackageOf(std::string_view binaryName);

bool isJdkClass(std::string_view binaryName);

// Whether a binary name is one of these classes, is nested in one, or is in or below one of these
// packages. An empty list selects every class.
bool isSelectedClass(std::string_view binaryName, const std::vector<std::string>& selection);

// The parts of a linkName.
struct JavaMember {
    std::string owner;      // `a/b/Outer$Inner`
    std::string name;       // `<init>` for a constructor
    std::string descriptor; // `(I)V`, or a field's `La/b/C;`

    bool isField() const { return !descriptor.starts_with('('); }
    std::string linkName() const
    {
        return owner + "." + name + (isField() ? ":" : "") + descriptor;
    }
};
std::optional<JavaMember> javaMemberOf(std::string_view linkName);

// A constant object such as `StandardCharsets.UTF_8` is a Free function that is written with no
// parentheses. Its `overload` is empty, and its linkName is `a/b/C.NAME:La/b/C;`.
bool isJavaField(const Function& function);

// Whether a method gives back its own object, or another of its class, as a builder's setters do.
bool isFluent(const Function& function);

// `(java.lang.String, int)`, from its parameters.
std::string javaOverloadOf(const Function& function);

// `static a.b.Doc a.b.Parser.parse(java.lang.String text)`, with no `self`.
std::string javaSignatureOf(const Function& function);

// Throwable, Exception, RuntimeException and Error: to catch one is to swallow defects too.
bool isCatchAll(std::string_view exception);

// Whether the compiler makes a caller catch or declare it.
bool isChecked(const claim::Throws& thrown);

} // namespace assay
