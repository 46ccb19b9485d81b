#include "engine/minimise/minimise_crash.h"

#include "app/wiring/wiring.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// Most cuts that lose the overflow still crash, on a null pointer.
constexpr std::string_view harness = R"(
#define _GNU_SOURCE
#include <string.h>
int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  static volatile int sink;
  static int *volatile nowhere;
  if (memmem(data, size, "open", 4) && memmem(data, size, "shut", 4)) sink = data[size];
  if (memmem(data, size, "open", 4)) sink = *nowhere;
  return 0;
}
)";

TEST_CASE("a crash is minimised to the same fault, and not to a smaller one")
{
    const Backends backends = wireBackends();
    const ScratchFolder folder;
    const Toolchain& toolchain = *backends.toolchain;
    const BuiltLibrary library = toolchain.buildLibrary({}, {{"address"}}, folder / "cache", 1, {});
    const Program program = toolchain.buildProgram(library, {"harness.c", std::string(harness)},
                                                   backends.replayer->driver(), folder / "out", {});
    const std::string padding(300, '.');
    const std::string input = padding + "open" + padding + "shut" + padding;
    CrashToMinimise crash{
        .target = {{*backends.device, program.file, {}, folder.path()}},
        .input = input,
        .hasSameFault = [](const Replayed& run) { return run.reports[0].harm == Harm::Overflow; }};

    for (const int workers : {1, 3}) {
        crash.workers = workers;
        const MinimisedCrash result = minimiseCrash(*backends.replayer, crash, {});
        CHECK(result.input == "openshut");
        CHECK(result.reproduced);
        CHECK(result.finished);
    }

    crash.input = "open, and nothing more";
    const MinimisedCrash other = minimiseCrash(*backends.replayer, crash, {});
    CHECK_FALSE(other.reproduced);
    CHECK(other.input == crash.input);

    std::stop_source stop;
    stop.request_stop();
    CHECK_FALSE(minimiseCrash(*backends.replayer, crash, {stop.get_token()}).finished);
}

} // namespace
} // namespace assay::test
