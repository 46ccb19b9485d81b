// Says what a fault of Java code is: a defect, the harness's doing, or the library's way to refuse.
#pragma once

#include "engine/run/stack_names.h"
#include "model/finding/exception_ruling.h"

namespace assay {

// Of a report of Reporter::Jvm or Reporter::Jazzer: an exception, a detector's finding or a hang.
// `declared` are the exceptions that the calls declare or document, by binary or source name. An
// exception is judged by its root cause, and by the innermost frame outside the runtime.
ExceptionRuling judgeException(const CrashRecord& crash,
                               std::span<const std::string> declared = {});
ExceptionRuling judgeException(const Report& report, const Stack& stack,
                               std::span<const std::string> declared = {});

// The JDK's classes that show a defect (NullPointerException), and those that refuse an input
// (IllegalArgumentException, IOException).
bool isDefectClass(std::string_view name);
bool isRefusalClass(std::string_view name);

} // namespace assay
