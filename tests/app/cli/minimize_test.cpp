#include "tests/app/cli/workspace.h"
#include "tests/support/failure.h"
#include "tests/support/spawned.h"

#include <csignal>
#include <doctest/doctest.h>
#include <thread>

namespace assay::test {
namespace {

const std::string crash = "some words, a BUG, and more words";

class Minimising : public Workspace {
public:
    explicit Minimising(const std::string& body, const std::string& firstLine = "#!/bin/sh\n")
    {
        writeFile(*this / "test.sh", firstLine + body + "\n");
        std::filesystem::permissions(*this / "test.sh", std::filesystem::perms::owner_all);
        writeFile(*this / "crash", crash);
    }

    Reply with(const Words& flags = {}) const
    {
        Words words{"minimize", "test.sh", "crash", "--output", "small"};
        words.insert(words.end(), flags.begin(), flags.end());
        return ask(words);
    }

    std::string read(const Path& name = "small") const { return readBytes(*this / name); }
    bool has(const Path& name) const { return std::filesystem::exists(*this / name); }

    void await(const Path& name) const
    {
        for (int tries = 0; tries < 6000 && !has(name); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        REQUIRE(has(name));
    }
};

std::string refusalIn(const Reply& reply)
{
    CHECK(reply.exitCode == 2);
    return reply.json.value("error", "");
}

TEST_CASE("minimize shrinks a file in the user's folder and environment")
{
    Minimising folder("test -f crash && grep -q \"$WANTED\"");
    folder.environment["WANTED"] = "BUG";
    const Reply reply = folder.with({"--num-threads=3", "--stable"});
    CHECK(reply.exitCode == 0);
    CHECK(reply.json["size"] == 3);
    CHECK(reply.json["tests_run"] > 3);
    CHECK(reply.json["warnings"].empty());
    CHECK(folder.read() == "BUG");
    CHECK(folder.read("crash") == crash);

    CHECK(folder.run({"minimize", "test.sh", "crash"}).output == Mentioning("from 33 to 3 bytes"));
    CHECK(folder.read("halfempty.out") == "BUG");
    folder.run({"minimize", "-o", "other", "test.sh", "crash"});
    CHECK(folder.read("other") == "BUG");
}

TEST_CASE("minimize zeroes with the chosen byte, as finely as it is told")
{
    const Minimising folder("grep -q '^.....w'", "");
    folder.with({"--zero-char=0x2d"});
    CHECK(folder.read() == "-----w");
    folder.with({"--bisect-skip-multiplier", "1", "--zero-skip-multiplier=1"});
    CHECK(folder.read() == crash);
    CHECK(refusalIn(folder.with({"--zero-char=256"})) == Mentioning("--zero-char"));
}

TEST_CASE("minimize explains a script that always fails or always passes")
{
    const Minimising fails("echo 'no such program' >&2; exit 7");
    const Reply refusal = fails.with();
    CHECK(refusalIn(refusal) == Mentioning("exited with 7"));
    CHECK(refusal.errors == Mentioning("no such program"));
    CHECK_FALSE(fails.has("small"));

    const Reply unverified = fails.with({"--noverify"});
    CHECK(unverified.exitCode == 1);
    CHECK(unverified.json["warnings"].dump() == Mentioning("No test has passed"));

    const Reply empty = Minimising("exit 0").with();
    CHECK(empty.json["size"] == 0);
    CHECK(empty.json["warnings"].dump() == Mentioning("may always pass"));
}

TEST_CASE("minimize explains a script that cannot be run")
{
    const Minimising folder("true");
    std::filesystem::permissions(folder / "test.sh", std::filesystem::perms::owner_read);
    CHECK(refusalIn(folder.with()) == Mentioning("chmod +x"));
    CHECK(refusalIn(Minimising("true\r", "#!/bin/sh\r\n").with()) == Mentioning("line endings"));
    CHECK(refusalIn(Minimising("true", "#!/no/shell\n").with()) == Mentioning("names /no/shell"));
}

TEST_CASE("minimize never writes over the input or the script")
{
    const Minimising folder("grep -q BUG");
    std::filesystem::create_symlink("crash", folder / "link");
    std::filesystem::create_hard_link(folder / "crash", folder / "tree.dot");
    for (const char* output : {"crash", "new/../crash", "link", "test.sh", "tree"}) {
        CHECK(refusalIn(folder.ask({"minimize", "test.sh", "crash", "--generate-dot", "--output",
                                    output})) == Mentioning("never changed"));
    }
    CHECK(folder.read("crash") == crash);
}

TEST_CASE("a test that times out gets SIGALRM, which it may catch")
{
    CHECK(refusalIn(Minimising("sleep 100").with({"--timeout", "0.2"})) == Mentioning("timed out"));
    const Minimising hang("trap 'exit 0' ALRM; grep -q B && sleep 100; exit 1");
    writeFile(hang / "crash", "aB");
    const Reply reply = hang.with({"--timeout=2", "-P", "4"});
    CHECK(hang.read() == "B");
    CHECK(reply.json["warnings"].dump() == Mentioning("timed out"));
}

TEST_CASE("what a script leaves running is ended, and the user is told")
{
    const Minimising folder("sleep 100 & echo $! > sleeper; grep -q BUG");
    CHECK(folder.with({"-P1"}).json["warnings"].dump() == Mentioning("forked"));
    CHECK(kill(std::stoi(folder.read("sleeper")), 0) != 0);
}

TEST_CASE("a test that is not needed gets SIGTERM, unless --no-terminate")
{
    for (const bool terminates : {true, false}) {
        Minimising folder(R"sh(trap 'touch terminated; exit 1' TERM
case $(cat) in
ab) ;;
b) until test -f started; do sleep 0.01; done ;;
a) touch started; sleep $NAP & wait; touch finished; exit 1 ;;
*) exit 1 ;;
esac)sh");
        writeFile(folder / "crash", "ab");
        folder.environment["NAP"] = terminates ? "100" : "0.3";
        folder.with({"-P2", terminates ? "--noverify" : "--no-terminate"});
        CHECK(folder.read() == "b");
        CHECK(folder.has("terminated") == terminates);
        CHECK(folder.has("finished") == !terminates);
    }
}

TEST_CASE("limits reach the script")
{
    const Minimising folder("test $(ulimit -n) = 64 && test $(ulimit -t) = 9 && grep -q BUG");
    CHECK(folder.with({"--limit", "RLIMIT_NOFILE=0x40", "--limit=RLIMIT_CPU=9"}).json["size"] == 3);
    CHECK(refusalIn(folder.with({"--limit", "RLIMIT_LUCK=1"})) == Mentioning("RLIMIT_STACK"));
    CHECK(refusalIn(folder.with({"--limit", "RLIMIT_CPU=ten"})) == Mentioning("is not a limit"));
}

TEST_CASE("a script's output is shown only on request, and never among the JSON")
{
    const Minimising folder("echo to-output; echo to-errors >&2; grep -q BUG");
    CHECK(folder.with().errors.empty());
    const RunResult shown = folder.run({"minimize", "test.sh", "crash", "--inherit-stdout"});
    CHECK(shown.output == Mentioning("to-output"));
    CHECK(shown.errors.empty());
    const Reply both = folder.with({"--inherit-stdout", "--inherit-stderr"});
    CHECK(both.json["size"] == 3);
    CHECK(both.errors == Mentioning("to-errors"));
}

TEST_CASE("a script need not read all of a large input")
{
    const Minimising folder("test \"$(head -c 1)\" = x");
    writeFile(folder / "crash", "x" + std::string(2 * mebibyte, '-'));
    CHECK(folder.with().json["size"] == 1);
}

TEST_CASE("the DOT file keeps the input's name as text")
{
    const Minimising folder("grep -q BUG");
    writeFile(folder / "a\"<b>", crash);
    const Reply reply = folder.ask({"minimize", "test.sh", "a\"<b>", "--generate-dot"});
    const std::string dot = readBytes(reply.json["dot"].get<std::string>());
    CHECK(dot == Mentioning("label=<a&#34;&#60;b&#62;>"));
    CHECK(dot == Mentioning("3 bytes, passed"));
}

TEST_CASE("Ctrl-C keeps the best so far, and --gen-intermediate has saved it already")
{
    for (const bool savesEach : {false, true}) {
        const Minimising folder(R"(bytes=$(cat)
case $bytes in *BUG*) ;; *) exit 1 ;; esac
test ${#bytes} -gt 10 || { touch "${0%/*}/stuck"; sleep 100; })");
        Spawned command(
            assayCommand({"minimize", folder / "test.sh", folder / "crash", "-P1", "--output",
                          folder / "small", savesEach ? "--gen-intermediate" : "--stable"}),
            folder / "log");
        folder.await("stuck");
        CHECK(folder.has("small") == savesEach);
        command.send(SIGINT);
        CHECK(command.wait().exitCode == 130);
        CHECK(folder.read() == "some words, a BUG");
        CHECK(folder.read("log") == Mentioning("best so far"));
    }
}

TEST_CASE("with no display --monitor says so, and the work is done all the same")
{
    Minimising folder("grep -q BUG");
    folder.environment.insert({{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"QT_QPA_PLATFORM", ""}});
    const Reply reply = folder.with({"--monitor"});
    CHECK(reply.errors == Mentioning("no display"));
    CHECK(reply.json["size"] == 3);
}

} // namespace
} // namespace assay::test
