#include "tests/support/ladder_bench.h"

#include "app/wiring/wiring.h"
#include "engine/triage/crash_namer.h"
#include "model/file/digest.h"

#include <fmt/format.h>
#include <stdexcept>

namespace assay::test {
namespace {

constexpr int mostAttempts = 40;

const Path& sharedCache()
{
    static const ScratchFolder folder;
    return folder.path();
}

const FindingGateResult& required(const FindingGateResults& results, FindingGate gate)
{
    const FindingGateResult* result = resultOf(results, gate);
    if (result == nullptr)
        throw std::logic_error("no result for " + std::string(wordFor(gate)));
    return *result;
}

} // namespace

LadderBench::LadderBench(FindingOrigin origin) : LadderBench(std::move(origin), wireBackends()) {}

LadderBench::LadderBench(FindingOrigin origin, const Backends& backends)
    : m_subject(std::move(origin), backends, sharedCache(), 1), m_ladder(m_subject)
{
}

FindingInput LadderBench::keep(const std::string& input) const
{
    const std::string digest = sha256(input);
    writeFile(m_folder / digest, input);
    return {digest, std::ssize(input), digest};
}

Finding LadderBench::findingOf(const std::string& input, std::optional<std::string> smaller)
{
    const SubjectProgram& program = m_subject.program({});
    const auto session = m_subject.backends().replayer->open(m_subject.replayTarget(program));
    const Seconds time(m_subject.origin().knobs.timeoutSeconds);
    Replayed run;
    for (int attempt = 0; attempt < mostAttempts && run.reports.empty(); ++attempt)
        run = session->run(input, {time}, {});
    if (run.reports.empty())
        throw std::logic_error("no crash on " + input);

    CrashNamer namer(*m_subject.backends().toolchain, program.program, m_subject.emitted());
    const CrashRecord crash = namer.recordOf(*mainReport(run.reports), {});
    const FindingInput least = keep(smaller.value_or(input));
    return {.id = ++m_lastId,
            .signature = causeOf(crash).signature,
            .crash = crash,
            .origin = m_subject.recordedOrigin({}),
            .inputs = {keep(input)},
            .minimised = MinimisedInput{least.sha256, least.size, least.kept, std::ssize(input)}};
}

Finding LadderBench::judged(Finding finding)
{
    finding.judgement = m_ladder.judge(finding, {m_folder.path()}, {});
    return finding;
}

FindingGateResults LadderBench::audit(const std::vector<Finding>& findings)
{
    return m_ladder.audit(findings, m_folder.path(), {});
}

FindingOrigin writtenSubject(const Path& folder, std::string_view header, std::string_view source,
                             std::string_view body)
{
    constexpr std::string_view includes = "#include <assert.h>\n#include <stdint.h>\n"
                                          "#include <stdlib.h>\n#include <string.h>\n";
    writeFile(folder / "lib.h", fmt::format("#include <stddef.h>\n{}\n", header));
    writeFile(folder / "lib.c", fmt::format("{}#include \"lib.h\"\n{}\n", includes, source));
    return {.kind = SubjectKind::Harness,
            .name = "fuzz.c",
            .text = fmt::format("{}#include \"lib.h\"\n"
                                "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {{\n"
                                "{}\nreturn 0;\n}}\n",
                                includes, body),
            .target = {.name = "lib", .includeDirs = {folder}, .sources = {folder / "lib.c"}}};
}

Outcome outcomeOf(const FindingGateResults& results, FindingGate gate)
{
    return required(results, gate).outcome();
}

std::vector<std::string> codesOf(const FindingGateResults& results, FindingGate gate)
{
    std::vector<std::string> codes;
    for (const Violation& violation : required(results, gate).checked().violations)
        codes.push_back(violation.code);
    return codes;
}

std::vector<std::int64_t> bytesControlling(const Finding& finding, Controlled what)
{
    std::vector<std::int64_t> offsets;
    for (const ByteControl& control : finding.judgement.value().control) {
        for (const ControllingBytes& bytes : control.bytes) {
            for (std::int64_t at = 0; bytes.what == what && at < bytes.length; ++at)
                offsets.push_back(bytes.offset + at);
        }
    }
    return offsets;
}

} // namespace assay::test
