// Every method of a library on the JVM, public or not: where it is, and what it calls.
#pragma once

#include "model/file/source_location.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace assay {

// A call that leaves the library, for the JDK or a dependency.
struct OutsideCall {
    std::string linkName; // as the instruction has it: `java/io/File.<init>(Ljava/lang/String;)V`
    int line = 0;
    std::string text; // the string constant that is its last argument, if that is one
};

struct MappedMethod {
    std::string linkName;   // as Function::linkName
    std::string className;  // binary: `a.b.Outer$Inner`
    std::string name;       // as a stack trace has it: `parse`, `<init>`, `lambda$parse$0`
    std::string sourceFile; // from the root of the packages: `a/b/Outer.java`; empty if stripped
    int firstLine = 0;      // of its code; 0 if the class has no line numbers
    int lastLine = 0;
    int statements = 0; // its lines of code, or an estimate from its instructions
    bool isNative = false;

    // Indices of methods. A virtual call on one of the library's types leads to each override. What
    // the JVM or outside code calls is put down to its cause: a lambda to the method that makes it,
    // an override of an outside method to the class's constructors, and a static initialiser to
    // whatever uses the class.
    std::vector<int> callees;
    std::vector<OutsideCall> outsideCalls;

    std::vector<std::string> texts;    // its string constants in UTF-8, and its byte[] literals
    std::vector<std::int64_t> numbers; // that it compares with or switches on, and wide constants

    std::string displayName() const { return className + "." + name; }
};

struct NativeLoad {
    int method = 0; // which calls System.loadLibrary, System.load or their twins in Runtime
    int line = 0;
    std::string library; // empty if it is worked out at run time
};

struct CodeMap {
    std::vector<MappedMethod> methods;    // sorted by linkName. Abstract ones lead to overrides
    std::vector<std::string> nativeFiles; // shared libraries that the jars hold: `lib/libx.so`

    std::optional<int> find(std::string_view linkName) const;

    // Sorted, and with the roots themselves.
    std::vector<int> reachableFrom(const std::vector<int>& roots) const;

    // For each method, those that call it.
    std::vector<std::vector<int>> callers() const;

    // Those whose code spans a line. `file` may be a longer path that ends in their sourceFile.
    std::vector<int> methodsAt(const SourceLocation& location) const;

    std::vector<NativeLoad> nativeLoads() const;
};

} // namespace assay
