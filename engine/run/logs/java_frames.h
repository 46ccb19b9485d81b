// The frames of a Java stack. They come with their names, and the name says whose code each is.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

// The method that a Jazzer harness defines.
inline constexpr std::string_view javaEntryPoint = "fuzzerTestOneInput";

struct JavaFrame {
    Frame frame; // `a.b.Outer$Inner.parse`, in `a/b/Outer.java`
    bool isOfJdk = false;
};

// `at java.base/java.util.Arrays.copyOf(Arrays.java:3537)`; none for any other line.
std::optional<JavaFrame> javaFrameIn(std::string_view line);

// Appends them to the report's stack, as far out as the harness's entry point. Of a very deep
// stack only the two ends are kept.
void addJavaFrames(std::span<const JavaFrame> frames, Report& report);

// None unless addJavaFrames made the address. The JDK, Jazzer, JUnit and Assay's own classes are
// the runtime; the class that has the entry point is the harness.
std::optional<Owner> ownerOfJavaFrame(const CodeAddress& address);

// `a.b.Outer$Inner` for `a.b.Outer$Inner.parse`.
std::string_view classOfJavaMethod(std::string_view function);

} // namespace assay::logs
