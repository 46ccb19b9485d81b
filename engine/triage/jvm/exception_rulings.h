// Rules on the Java faults of one subject, knowing what the call that faulted declares.
#pragma once

#include "engine/jvm/class_reader.h"
#include "model/finding/crash_record.h"
#include "model/finding/exception_ruling.h"
#include "model/plan/plan.h"

#include <mutex>

namespace assay {

// The library's classes are read only when a ruling hangs on them, and once. Several threads may
// use it at once.
class ExceptionRulings {
public:
    // All three outlive it. `plan` is null for a hand-written harness, and `reader` may be.
    ExceptionRulings(const Target& target, const Plan* plan, const ClassReader* reader);

    ExceptionRuling on(const CrashRecord& fault, const std::stop_token& stop);

private:
    CrashRecord withHelpersAsHarness(CrashRecord crash, const std::stop_token& stop);
    const Function* calledIn(const CrashRecord& crash, const std::stop_token& stop);
    const ClassReading* classes(const std::stop_token& stop);

    const Target& m_target;
    const Plan* m_plan;
    const ClassReader* m_reader;

    std::mutex m_mutex;
    bool m_wasRead = false;
    std::optional<ClassReading> m_classes;
};

} // namespace assay
