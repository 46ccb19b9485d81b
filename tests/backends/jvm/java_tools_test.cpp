#include "backends/jvm/java_tools.h"

#include "backends/jvm/java_cache.h"
#include "model/file/digest.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"
#include "tests/support/shell_script.h"

#include <doctest/doctest.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace assay::test {
namespace {

// A machine with nothing on its PATH and nothing in its caches, until the test ends.
class BareMachine {
public:
    BareMachine()
    {
        for (const char* name : {"JAVA", "JAVAC", "JAVA_HOME", "JAZZER", "JAZZER_JAR", "JAZZER_API",
                                 "JAZZER_STANDALONE", "ASSAY_JARS_DIR", "ASSAY_OFFLINE"})
            set(name, "");
        set("PATH", folder / "bin");
        set("HOME", folder / "home");
        set("ASSAY_JAVA_CACHE", folder / "cache");
    }
    ~BareMachine()
    {
        for (const auto& [name, value] : m_before)
            value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
    }
    BareMachine(const BareMachine&) = delete;
    BareMachine& operator=(const BareMachine&) = delete;

    void set(const char* name, const std::string& value)
    {
        m_before.emplace(name, settingOf(name));
        setenv(name, value.c_str(), 1);
    }

    void addProgram(const Path& name, const std::string& script = "") const
    {
        writeShellScript(folder / name, "PATH=/usr/bin:/bin\n" + script);
    }

    // In place of Maven, it gives a copy of `file` as ASM.
    void addMavenThatGives(const Path& file) const
    {
        addProgram("bin/mvn", "into=repository/org/ow2/asm/asm/9.9; mkdir -p $into\n"
                              "cp '" +
                                  file.string() + "' $into/asm-9.9.jar\n");
    }

    ScratchFolder folder;

private:
    std::map<std::string, std::optional<std::string>> m_before;
};

std::string whyNoAsm()
{
    return failureOf([] { requireJars({Jar::Asm}, {}); });
}

TEST_CASE_FIXTURE(BareMachine, "no JDK, an old one and a runtime alone each have their message")
{
    CHECK(errorOf(findJdk).kind() == ErrorKind::CannotRun);
    CHECK(failureOf(findJdk) == Mentioning("No JDK was found"));

    addProgram("bin/java", "echo 'openjdk version \"1.8.0_392\"' >&2");
    CHECK(failureOf(findJdk) == Mentioning("is Java 1.8.0_392, and Assay needs release 17"));

    set("JAVA_HOME", folder / "jdk 21");
    CHECK(failureOf(findJdk) == Mentioning("which has no bin/java"));
    addProgram("jdk 21/bin/java");
    writeFile(folder / "jdk 21/release", "IMPLEMENTOR=\"\"\nJAVA_VERSION=\"21.0.2\"\n");
    CHECK(failureOf(findJdk) == Mentioning("a Java runtime and not a JDK"));
    addProgram("jdk 21/bin/javac");
    CHECK(findJdk().release == 21);

    set("JAVAC", "no-such-javac");
    CHECK(failureOf(findJdk) == Mentioning("JAVAC is no-such-javac"));
}

TEST_CASE_FIXTURE(BareMachine, "a jar that cannot be had says why, and a wrong one is never used")
{
    CHECK(whyNoAsm() == Mentioning("org.ow2.asm:asm:9.9, and there is no mvn"));
    addProgram("bin/mvn", "echo 'no route'; exit 1");
    CHECK(errorOf([] { requireJars({Jar::Asm}, {}); }).transcript().output == "no route\n");

    writeFile(folder / "other.jar", "PK other");
    addMavenThatGives(folder / "other.jar");
    CHECK(whyNoAsm() == Mentioning("has the SHA-256 " + sha256("PK other") + ", not the pinned"));
    CHECK_FALSE(lookForJar(Jar::Asm));

    set("ASSAY_OFFLINE", "1");
    CHECK(whyNoAsm() == Mentioning("ASSAY_OFFLINE forbids fetching"));

    writeFile(folder / "home/.m2/repository/org/ow2/asm/asm/9.9/asm-9.9.jar", "PK other");
    CHECK(whyNoAsm() == Mentioning("asm-9.9.jar has the SHA-256"));
}

TEST_CASE("a jar is fetched once, and is then in the cache" * doctest::skip(!hasJava()))
{
    const Path real = requireJars({Jar::Asm}, {}).front().file;
    BareMachine machine;
    machine.addMavenThatGives(real);
    const Path fetched = requireJars({Jar::Asm}, {}).front().file;
    CHECK(fetched == machine.folder / "cache/jars/asm-9.9.jar");
    machine.set("ASSAY_OFFLINE", "1");
    CHECK(requireJars({Jar::Asm}, {}).front().file == fetched);
}

TEST_CASE_FIXTURE(BareMachine, "the user's own Jazzer is known by its digest")
{
    set("JAZZER_JAR", folder / "release");
    CHECK(failureOf([] { lookForJar(Jar::Jazzer); }) == Mentioning("which is not a jar"));

    writeFile(folder / "release/jazzer_standalone.jar", "PK mine");
    const std::vector<FoundJar> jars = requireJars({Jar::Jazzer, Jar::JazzerApi}, {});
    CHECK(jars[0].version == "jazzer_standalone.jar (SHA-256 " + sha256("PK mine") + ")");
    CHECK(jars[1].file == jars[0].file);
}

TEST_CASE("a cached folder is made once however many want it, and never half")
{
    const ScratchFolder cache;
    const auto fail = [](const Path& draft) {
        writeFile(draft / "half", "");
        throw Cancelled();
    };
    CHECK_THROWS_AS(makeOnce(cache / "made", fail, {}), Cancelled);
    CHECK_FALSE(isThere(cache / "made"));

    std::atomic<int> fills = 0;
    const auto fill = [&](const Path& draft) { writeFile(draft / std::to_string(++fills), ""); };
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads)
        thread = std::jthread([&] { makeOnce(cache / "made", fill, {}); });
    threads.clear();
    CHECK(fills == 1);
    CHECK(isThere(cache / "made/1"));
}

} // namespace
} // namespace assay::test
