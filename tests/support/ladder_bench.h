// Takes one input to a judged finding, as triage would, on builds that the tests share.
#pragma once

#include "engine/ladder/ladder.h"

namespace assay::test {

class LadderBench {
public:
    explicit LadderBench(FindingOrigin origin);
    LadderBench(FindingOrigin origin, const Backends& backends);

    // Not yet judged. Its minimised input is `smaller`, or else the input itself. Throws if the
    // input does not crash.
    Finding findingOf(const std::string& input, std::optional<std::string> smaller = {});

    Finding judged(Finding finding);
    Finding judged(const std::string& input) { return judged(findingOf(input)); }
    FindingGateResults audit(const std::vector<Finding>& findings);

    FindingInput keep(const std::string& input) const;

private:
    ScratchFolder m_folder;
    TriageSubject m_subject;
    Ladder m_ladder;
    FindingId m_lastId = 0;
};

// A C harness whose `body` sees `data` and `size`, for a library that is written into `folder`.
FindingOrigin writtenSubject(const Path& folder, std::string_view header, std::string_view source,
                             std::string_view body);

Outcome outcomeOf(const FindingGateResults& results, FindingGate gate);
std::vector<std::string> codesOf(const FindingGateResults& results, FindingGate gate);

// The offsets of the bytes that control it, in any input that was probed.
std::vector<std::int64_t> bytesControlling(const Finding& finding, Controlled what);

} // namespace assay::test
