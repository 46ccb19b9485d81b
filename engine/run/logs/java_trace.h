// Reads Java's stack traces, as Jazzer and the JVM print them.
#pragma once

#include "engine/run/report.h"

namespace assay::logs {

enum class JavaTraces {
    Findings, // after `== Java Exception: `; a library may log traces of its own
    All,
};

// A report is of the root cause, and its kind is that exception's class. One from a detector of
// Jazzer's has the detector's name for a kind: `file-path-traversal`.
std::vector<Report> readJavaTraces(std::string_view text, JavaTraces wanted);

// The classes of the exceptions in a report's text, from the one that escaped to its root cause.
std::vector<std::string> exceptionChainIn(std::string_view reportText);

// Under Jazzer, libFuzzer's reports list the JVM's threads in place of a stack. This gives such a
// report the stack of the thread that ran the harness, and leaves any other alone.
void addJavaThread(std::span<const std::string_view> lines, Report& report);

} // namespace assay::logs
