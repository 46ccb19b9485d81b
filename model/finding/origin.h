// What a finding was found in: enough to build it again and replay an input.
#pragma once

#include "model/certificate/certificate.h"
#include "model/target/target.h"

namespace assay {

enum class SubjectKind {
    Plan,
    Harness,   // a source file that defines LLVMFuzzerTestOneInput
    LibFuzzer, // a fuzzer that the user built
    Program,   // likewise, taking a file or standard input
    Log,       // nothing that can be run
};
constexpr auto wordsOf(SubjectKind)
{
    return words("plan", "harness", "libfuzzer", "program", "log");
}

struct FindingOrigin {
    SubjectKind kind = SubjectKind::Log;
    std::string name; // of the plan or the file
    std::string file; // absolute; empty for a plan that came from the project, or a pasted log
    std::string text; // the plan's file or the harness's source, as it was then
    std::vector<std::string> arguments; // of a program: `@@` is the input's file
    Target target;                      // a plan is built against this one, not its own
    Knobs knobs;

    std::optional<BuildRecord> build; // if Assay built it
    std::string programSha256;        // if the user did
    std::string platform;
    std::string assayVersion;
    std::optional<double> campaignSeconds; // that it took to find, if Assay ran the campaign

    bool operator==(const FindingOrigin&) const = default;
};

} // namespace assay
