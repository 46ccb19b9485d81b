#include "engine/run/replayer.h"

#include "app/wiring/wiring.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>
#include <thread>

namespace assay::test {
namespace {

// The first byte of the input chooses what goes wrong.
constexpr std::string_view harness = R"(
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static volatile int sink, ready, asked, answered;
static char *volatile kept;
static void *answer(void *unused) { while (!asked) usleep(1000); answered = 1; return unused; }
int LLVMFuzzerInitialize(int *argc, char ***argv) {
  pthread_t thread;
  puts("a banner");
  fflush(stdout);
  if (getenv("SET_UP_FAILS")) abort();
  if (getenv("SET_UP_THREAD")) pthread_create(&thread, NULL, answer, NULL);
  kept = malloc(7);
  kept = NULL;
  ready++;
  return 0;
}
__attribute__((noinline)) static void spin(void) { for (;;) sink++; }
__attribute__((noinline)) static void store(int *volatile where) { *where = 1; }
__attribute__((noinline)) static int descend(int depth) { sink = descend(depth + 1); return sink; }
__attribute__((noinline)) static void lose(void) { kept = malloc(33); kept = NULL; }
int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  if (ready++ != 1) abort();
  switch (size ? data[0] : 0) {
  case 'a': abort();
  case 'b': kept = malloc(300 << 20); break;
  case 'c': *(volatile unsigned char *)data = 0; break;
  case 'e': exit(3);
  case 'E': _exit(0);
  case 'f': if (fork() == 0) { setsid(); pause(); } break;
  case 'h': spin();
  case 'k': kill(getppid(), SIGKILL); pause();
  case 'l': lose(); break;
  case 'm': for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20);
  case 'n': store(NULL); break;
  case 'o': sink = data[size]; break;
  case 'r': descend(0); break;
  case 't': for (asked = 1; !answered;) usleep(1000); break;
  case 'u': kept = malloc(4); if (kept[1]) sink++; break;
  case 'w':
    for (int line = 0; line < 2000; ++line) { fprintf(stderr, "%2000d\n", line); puts("noise"); }
    store(NULL);
  }
  return 0;
}
)";

class Built {
public:
    explicit Built(std::vector<std::string> sanitizers, Feeding feeding = Feeding::ForkServer)
        : m_feeding(feeding)
    {
        const Toolchain& toolchain = *m_backends.toolchain;
        const Driver driver = feeding == Feeding::ForkServer
                                  ? m_backends.replayer->driver()
                                  : Driver{.linkFlags = {"-fsanitize=fuzzer"}};
        m_knobs.sanitizers = std::move(sanitizers);
        const BuiltLibrary library =
            toolchain.buildLibrary({}, Flavour::of(m_knobs), m_folder / "cache", 1, {});
        m_program = toolchain.buildProgram(library, {"harness.c", std::string(harness)}, driver,
                                           m_folder / "program", {});
    }

    std::unique_ptr<ReplaySession> open(std::map<std::string, std::string> environment = {}) const
    {
        return m_backends.replayer->open(
            {.runnable = {*m_backends.device, m_program.file, m_knobs, m_folder.path()},
             .feeding = m_feeding,
             .environment = std::move(environment)});
    }

    // The functions of its stack, each followed by a space.
    std::string functionsOf(const Report& report) const
    {
        std::string names;
        for (const std::vector<Frame>& frames : m_backends.toolchain->symbolise(report.stack, {})) {
            for (const Frame& frame : frames)
                names += frame.function + " ";
        }
        return names;
    }

private:
    Backends m_backends = wireBackends();
    ScratchFolder m_folder;
    Feeding m_feeding;
    Knobs m_knobs{.rssLimitMb = 128};
    Program m_program;
};

const Built& sanitized()
{
    static const Built built({"address", "undefined"});
    return built;
}

const Built& plain()
{
    static const Built built({});
    return built;
}

Report onlyReport(ReplaySession& session, std::string_view input, const ReplayOptions& options = {})
{
    const Replayed run = session.run(input, options, {});
    INFO(input, ": ", run.errors);
    REQUIRE(run.reports.size() == 1);
    return run.reports.front();
}

bool isHarmless(ReplaySession& session, std::string_view input)
{
    const Replayed run = session.run(input, {}, {});
    return run.reports.empty() && run.ending == Ending::Exited && run.code == 0;
}

TEST_CASE("each input starts from the state that LLVMFuzzerInitialize left")
{
    const auto session = sanitized().open();
    CHECK(isHarmless(*session, ""));
    CHECK(isHarmless(*session, "-"));
    CHECK(isHarmless(*session, std::string(3 * mebibyte, '-')));
}

TEST_CASE("a read one byte past the input is seen, at the same address each time")
{
    const auto session = sanitized().open();
    const auto headline = [&] {
        const std::string text = onlyReport(*session, "over").text;
        return text.substr(text.find("ERROR"), text.find('\n') - text.find("ERROR"));
    };
    const std::string first = headline();
    CHECK(first == Mentioning("heap-buffer-overflow on address"));
    CHECK(isHarmless(*session, std::string(100000, '-')));
    CHECK(headline() == first);
}

TEST_CASE("a leak is reported only when it is looked for")
{
    const auto session = sanitized().open();
    const Report leak = onlyReport(*session, "l");
    CHECK(leak.harm == Harm::Leak);
    CHECK(sanitized().functionsOf(leak) == Mentioning("lose "));
    CHECK(session->run("l", {.looksForLeaks = false}, {}).reports.empty());
}

TEST_CASE("a fault has its kind and its stack, with a sanitizer or without")
{
    struct Case {
        std::string input, kind, function;
    };
    for (const Built* built : {&sanitized(), &plain()}) {
        const auto session = built->open();
        for (const Case& each : {Case{"n", "SEGV", "store "}, Case{"w", "SEGV", "store "},
                                 Case{"a", "ABRT", "LLVMFuzzerTestOneInput "},
                                 Case{"r", "stack-overflow", "descend descend "},
                                 Case{"e", "exit-3", "LLVMFuzzerTestOneInput "},
                                 Case{"m", "out-of-memory", "LLVMFuzzerTestOneInput "}}) {
            const Report report = onlyReport(*session, each.input);
            CHECK(report.kind == each.kind);
            CHECK(built->functionsOf(report) == Mentioning(each.function));
        }
        const Report hang = onlyReport(*session, "h", {.time = Seconds(0.5)});
        CHECK(hang.kind == "timeout");
        CHECK(built->functionsOf(hang) == Mentioning("spin "));
        CHECK(onlyReport(*session, "n").harm == Harm::NullAccess);
        CHECK(onlyReport(*session, "E").kind == "exit-0");
        CHECK(onlyReport(*session, "c").harm == Harm::InputOverwritten);
        CHECK(isHarmless(*session, "-"));
    }
}

TEST_CASE("one allocation past the limit is out of memory")
{
    CHECK(sanitized().open()->run("b", {}, {}).ending == Ending::OutOfMemory);
}

TEST_CASE("MemorySanitizer sees the target's fault, and none in the server")
{
    const Built built({"memory"});
    const auto session = built.open();
    CHECK(isHarmless(*session, "-"));
    CHECK(onlyReport(*session, "u").kind == "use-of-uninitialized-value");
    CHECK(onlyReport(*session, "e").kind == "exit-3");
}

TEST_CASE("what a target forks is ended, and a server that dies is started again")
{
    const auto session = plain().open();
    CHECK(session->run("f", {}, {}).forked);
    CHECK_FALSE(session->run("-", {}, {}).forked);
    CHECK_FALSE(isHarmless(*session, "k"));
    CHECK(isHarmless(*session, "-"));
}

TEST_CASE("a thread that the set-up starts is there in each run")
{
    const auto session = plain().open({{"SET_UP_THREAD", "1"}});
    CHECK(isHarmless(*session, "t"));
    CHECK(isHarmless(*session, "t"));
}

TEST_CASE("a set-up that fails is no input's fault")
{
    const auto session = plain().open({{"SET_UP_FAILS", "1"}});
    CHECK(failureOf([&] { session->run("-", {}, {}); }) == Mentioning("before it ran any input"));
}

TEST_CASE("a stop ends a hang, and the session goes on")
{
    const auto session = plain().open();
    CHECK(isHarmless(*session, "-"));
    std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        stop.request_stop();
    });
    CHECK_THROWS_AS(session->run("h", {.time = Seconds(500)}, stop.get_token()), Cancelled);
    CHECK(onlyReport(*session, "a").kind == "ABRT");
}

TEST_CASE("a libFuzzer program that the user built is run for each input")
{
    const Built built({"address"}, Feeding::LibFuzzer);
    const auto session = built.open();
    CHECK(session->run("-", {.looksForLeaks = false}, {}).reports.empty());
    CHECK(onlyReport(*session, "o").kind == "heap-buffer-overflow");
}

TEST_CASE("any other program gets a file or standard input, and may refuse it")
{
    const Backends backends = wireBackends();
    const ScratchFolder folder;
    const auto open = [&](const Path& program, std::vector<std::string> arguments) {
        return backends.replayer->open({.runnable = {*backends.device, program, {}, folder.path()},
                                        .feeding = Feeding::Arguments,
                                        .arguments = std::move(arguments)});
    };
    for (const auto& session : {open("/bin/sh", {"@@"}), open("/bin/sh", {})}) {
        CHECK(session->run("exit 4", {}, {}).reports.empty());
        CHECK(onlyReport(*session, "kill -SEGV $$").kind == "SEGV");
        CHECK(onlyReport(*session, "sleep 100", {.time = Seconds(0.1)}).kind == "timeout");
    }
    CHECK(failureOf([&] { open(folder / "missing", {}); }) == Mentioning("is not a program"));
}

} // namespace
} // namespace assay::test
