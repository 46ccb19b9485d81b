#include "engine/doctor/runtime_probe.h"

#include "engine/run/fuzzer.h"
#include "model/message/texts/doctor.def"

#include <algorithm>

namespace assay {
namespace {

constexpr const char* defectiveHarness = R"(#include <limits.h>
#include <stdlib.h>

static void *volatile held;
static volatile int number = INT_MAX;

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    if (size > 0 && data[0] == 'o')
        number = data[size];
    if (size > 0 && data[0] == 'u')
        number = number + 1;
    for (int turn = 0; size > 0 && data[0] == 'l' && turn < 8; ++turn)
        held = malloc(32);
    return 0;
}
)";

struct Check {
    std::string name;
    std::string input;
    std::optional<Harm> expected; // none: the input must run cleanly
    Message costIfAbsent;
};

bool passes(const Check& check, const Program& program, const Backends& backends, const Job& job)
{
    const Runnable runnable{*backends.device, program.file,
                            Knobs{.detectLeaks = check.expected == Harm::Leak},
                            program.file.parent_path()};
    try {
        const ReplayRun run =
            backends.fuzzer->replay(runnable, {&check.input, 1}, Seconds(20), job.stop);
        if (!check.expected)
            return run.times.size() == 1 && run.reports.empty();
        return std::ranges::count(run.reports, *check.expected, &Report::harm) > 0;
    } catch (const Error&) {
        return false;
    }
}

std::optional<Program> buildProbe(const Path& folder, const Backends& backends, const Job& job)
{
    try {
        const BuiltLibrary nothing =
            backends.toolchain->buildLibrary({}, Flavour::of({}), folder, 1, job);
        return backends.toolchain->buildProgram(nothing, {"harness.c", defectiveHarness},
                                                backends.fuzzer->driver(), folder, job.stop);
    } catch (const Error& error) {
        job.report(progress::Note{error.message()});
        return std::nullopt;
    }
}

} // namespace

std::vector<ToolStatus> probeRuntimes(const Backends& backends, const Job& job)
{
    const std::vector<Check> checks{
        {backends.fuzzer->name(), "-", std::nullopt, text::withoutFuzzer()},
        {"AddressSanitizer", "o", Harm::Overflow, text::withoutAddressSanitizer()},
        {"UndefinedBehaviorSanitizer", "u", Harm::Undefined, text::withoutUndefinedSanitizer()},
        {"LeakSanitizer", "l", Harm::Leak, text::withoutLeakSanitizer()}};

    const ScratchFolder folder;
    const std::optional<Program> program = buildProbe(folder.path(), backends, job);
    std::vector<ToolStatus> statuses;
    for (const Check& check : checks)
        statuses.push_back({.name = check.name,
                            .present = program && passes(check, *program, backends, job),
                            .required = true,
                            .package = "libclang-rt-19-dev",
                            .costIfAbsent = check.costIfAbsent});
    return statuses;
}

} // namespace assay
