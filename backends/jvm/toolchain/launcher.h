// How a JVM is started on a harness, by its launcher or by Assay itself.
#pragma once

#include "backends/jvm/java_tools.h"
#include "backends/jvm/toolchain/jvm_program.h"
#include "engine/run/device.h"
#include "model/plan/knobs.h"

namespace assay {

inline constexpr const char* jazzerMainClass = "com.code_intelligence.jazzer.Jazzer";

// What stands between Jazzer and a harness, and replays inputs.
JavaPart runnerPart();

// For any JVM that runs a harness.
std::vector<std::string> harnessJvmOptions();

// Jazzer's own arguments. It counts the edges of the library, or of a harness that has none.
std::vector<std::string> jazzerArguments(const JvmProgram& program, const std::string& runnerClass,
                                         bool countsEdges);

// A shell script that takes libFuzzer's flags and files.
std::string jazzerLauncher(const JvmProgram& program, const std::stop_token& stop);

// One that runs a class with no Jazzer.
std::string plainLauncher(const JvmProgram& program, const std::string& mainClass,
                          const std::stop_token& stop);

// The backstop, over a heap that the JVM itself limits.
std::size_t jvmMemoryLimit(const Knobs& knobs);

// Throws Error(CannotRun) for another machine: only this one's JDK and jars are known.
void requireDeviceWithJvm(const Device& device);

// Why a harness ran no input, from what its JVM said.
Error whyHarnessDidNotStart(const JvmProgram& program, Transcript transcript);

} // namespace assay
