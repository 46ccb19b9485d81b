#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/run/replayer.h"

#include <csignal>
#include <doctest/doctest.h>

namespace assay::test {
namespace {

constexpr std::string_view program = R"(
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char **words) {
  volatile char *block = malloc(13);
  switch (words[1][0]) {
  case 'o': return block[13];
  case 'u': return block[-1];
  case 'f': free((void *)block); return block[2];
  case 'd': free((void *)block); free((void *)block); return 0;
  case 'b': free((void *)(block + 1)); return 0;
  }
  for (int made = 0; made < 40000; made++)
    memset(malloc(24), 1, 24);
  char *text = realloc(strdup("kept"), 9000);
  return strcmp(text, "kept") || (uintptr_t)aligned_alloc(16384, 5) % 16384 ||
         calloc(SIZE_MAX / 2, 4) || *(char *)calloc(1, 1);
}
)";

RunResult runPreloaded(const std::string& what, const std::string& side = "after")
{
    static const ScratchFolder folder;
    if (!std::filesystem::exists(folder / "program")) {
        writeFile(folder / "guard.c",
                  wireBackends().replayer->sourceOf(Instrument::GuardPages).text);
        writeFile(folder / "program.c", program);
        const RunResult guard =
            runProcess({.arguments = {"clang-19", "-std=c99", "-Wall", "-Wextra", "-Werror", "-O2",
                                      "-shared", "-fPIC", "guard.c", "-o", "guard.so"},
                        .workFolder = folder.path()},
                       {});
        REQUIRE_MESSAGE(guard.succeeded(), guard.errors);
        REQUIRE(runProcess({.arguments = {"clang-19", "-w", "program.c", "-o", "program"},
                            .workFolder = folder.path()},
                           {})
                    .succeeded());
    }
    return runProcess(
        {.arguments = {folder / "program", what},
         .environment = {{"LD_PRELOAD", folder / "guard.so"}, {"ASSAY_GUARD_SIDE", side}},
         .workFolder = folder.path()},
        {});
}

TEST_CASE("preloaded guard pages name each misuse of the heap")
{
    CHECK(runPreloaded("o").errors ==
          "\nguard-pages: heap-buffer-overflow at offset 13 of a block of 13 bytes\n");
    CHECK(runPreloaded("o").code == SIGSEGV);
    CHECK(runPreloaded("u", "before").errors ==
          "\nguard-pages: heap-buffer-overflow at offset -1 of a block of 13 bytes\n");
    CHECK(runPreloaded("f").errors ==
          "\nguard-pages: heap-use-after-free at offset 2 of a block of 13 bytes\n");
    CHECK(runPreloaded("d").errors.starts_with("\nguard-pages: double-free"));
    CHECK(runPreloaded("b").errors == "\nguard-pages: bad-free\n");
}

TEST_CASE("a sound program runs under guard pages, even with more blocks than can be guarded")
{
    const RunResult result = runPreloaded("sound");
    CHECK(result.succeeded());
    CHECK(result.errors.empty());
}

} // namespace
} // namespace assay::test
