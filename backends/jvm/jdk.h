// The Java Development Kit that compiles and runs everything on the JVM.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"

#include <map>

namespace assay {

inline constexpr int oldestJavaRelease = 17;

struct Jdk {
    Path java;
    Path javac;
    std::string version; // `17.0.15`
    int release = 0;     // 17
};

// What JAVA and JAVAC name, else what is in JAVA_HOME, else what is on the PATH. Throws
// Error(CannotRun) if there is none, if it is a runtime with no compiler, or if it is too old.
Jdk findJdk();

// What a JVM needs to take arguments and file names as UTF-8.
std::map<std::string, std::string> javaEnvironment();

} // namespace assay
