// Decides who broke the contract, from all that is known of the subject. Who allocated the memory
// decides nothing by itself.
#pragma once

#include "engine/ladder/blame/call_trace.h"

namespace assay {

FindingBlame decideBlame(const FindingTrial& trial);

// What the stacks alone show, where no knowledge of the calls could overturn it.
std::optional<FindingBlame> blameOfHarnessCode(const CrashRecord& crash);

// With the arguments out of sight, the library is blamed only for what they could hardly cause.
FindingBlame blameByStacks(const CrashRecord& crash, const std::string& harnessName);

// None if the call that faulted was not traced.
std::optional<FindingBlame> blameByCalls(const FindingTrial& trial, const CallTrace& trace);

// Parts of that.
FindingBlame blameOverflow(const FindingTrial& trial, const CallTrace& trace);
std::optional<FindingBlame> blameLeak(const CallTrace& trace);
bool releasesSomething(const Function& function);

// Whether the memory that was touched is the harness's or the fuzzer's. None if that is not known.
std::optional<bool> isLentMemory(const CrashRecord& crash, const std::string& harnessName);

// The experiment: whether the input is harmless once a NUL follows it.
bool isCuredByTerminator(const FindingTrial& trial);

} // namespace assay
