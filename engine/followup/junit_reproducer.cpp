#include "engine/followup/junit_reproducer.h"

#include "engine/followup/other_sources.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_limits.h"
#include "engine/run/lines.h"
#include "engine/run/logs/java_frames.h"
#include "engine/triage/jvm/java_harness.h"
#include "model/append.h"
#include "model/file/shell_words.h"
#include "model/message/texts/followup.def"
#include "model/message/texts/jvm_findings.def"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::string_view testClass = "ReproduceTest";

constexpr std::string_view testPattern = R"java(
/** Fails with {kind} for as long as the fault is there. */
public class ReproduceTest {{
    private static final String INPUT = String.join("",{input});

{annotations}
    void handlesTheInput({parameter}) throws Throwable {{
        main(new String[0]);
    }}
{jazzerEntry}
    public static void main(String[] arguments) throws Throwable {{
        byte[] data = INPUT.getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
{calls}    }}
}}
)java";

constexpr std::string_view jazzerEntry = R"java(
    public static void fuzzerTestOneInput(byte[] unused) throws Throwable {
        main(new String[0]);
    }
)java";

// Under JUnit, Jazzer watches no jar unless it is told to.
constexpr std::string_view sinkAnnotations = R"java(    @org.junit.jupiter.api.BeforeAll
    static void watchTheLibrary() {{
        System.setProperty("jazzer.instrument", "{}");
    }}

    @com.code_intelligence.jazzer.junit.FuzzTest)java";

// The paths that Assay's own runs take for a traversal: see resources/jvm/runner/Detectors.java.
constexpr std::string_view traversalRule =
    R"java(        com.code_intelligence.jazzer.api.BugDetectors.setFilePathTraversalAllowPath(
            path -> !path.toString().matches("(?s)(/|([.][.]/)+)jazzer-traversal.*"));
)java";

// How a harness is called.
struct JavaEntry {
    std::string className; // binary
    bool takesProvider = false;
    std::optional<std::string> initialiserArguments;

    std::string package() const { return className.substr(0, className.rfind('.') + 1); }
};

// A plan's harness is always of the simplest form. Another's class says what it is.
JavaEntry entryOf(TriageSubject& subject, const Job& job)
{
    const FindingOrigin& origin = subject.origin();
    const std::string stem = Path(subject.harness()->name).stem();
    if (origin.kind == SubjectKind::Plan)
        return {stem};
    Target holder{.language = Language::Jvm, .sources = origin.target.linkLibs};
    if (isCompiledHarness(origin))
        append(holder.sources, origin.target.sources);
    else
        holder.sources = {subject.program(job).program.harnessObject};

    JavaEntry entry;
    const auto code = subject.backends().jvm->classReader->readCode(holder, job.stop);
    for (const MappedMethod& method : code->methods) {
        const bool isHarness = isCompiledHarness(origin)
                                   ? method.className == origin.name
                                   : ("." + method.className).ends_with("." + stem);
        if (isHarness && method.name == logs::javaEntryPoint) {
            const std::string_view takes = textAfter(method.linkName, "(").value_or("");
            entry.takesProvider = takes.ends_with("/FuzzedDataProvider;)V");
            if (entry.takesProvider || takes == "[B)V")
                entry.className = method.className;
        } else if (isHarness && method.name == "fuzzerInitialize") {
            entry.initialiserArguments = contains(method.linkName, "()") ? "" : "arguments";
        }
    }
    if (entry.className.empty())
        throw Error(ErrorKind::BadInput, text::junitNoEntry(origin.name));
    return entry;
}

// A char for each byte. One constant holds at most 64 KiB, so a long input is several arguments.
std::string javaLiteralsOf(std::string_view input)
{
    constexpr std::size_t lineWidth = 76;
    constexpr std::size_t linesInConstant = 200;
    std::vector<std::string> lines(1);
    for (const unsigned char byte : input) {
        if (lines.back().size() >= lineWidth)
            lines.emplace_back();
        const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        lines.back() +=
            isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    std::string literals;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view joint = index % linesInConstant == 0 ? "," : " +";
        literals += fmt::format("{}\n        \"{}\"", index == 0 ? "" : joint, lines[index]);
    }
    return literals;
}

// A pattern of Jazzer's for the package of a method's class.
std::string classesAround(std::string_view method)
{
    const std::string_view name = logs::classOfJavaMethod(method);
    return contains(name, ".") ? fmt::format("{}.**", name.substr(0, name.rfind('.')))
                               : std::string(name);
}

std::string annotationsFor(const Finding& finding)
{
    if (finding.crash.faultClass == FaultClass::Sink)
        return fmt::format(sinkAnnotations, classesAround(finding.crash.topFrame));
    std::string annotations = "    @org.junit.jupiter.api.Test";
    if (finding.crash.faultClass == FaultClass::Timeout)
        annotations += fmt::format("\n    @org.junit.jupiter.api.Timeout(value = {}, threadMode = "
                                   "org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD)",
                                   finding.origin.knobs.timeoutSeconds);
    return annotations;
}

std::string callsOfEntry(const JavaEntry& entry)
{
    std::string name = entry.className.substr(entry.package().size());
    std::ranges::replace(name, '$', '.');
    std::string calls;
    if (entry.initialiserArguments)
        calls =
            fmt::format("        {}.fuzzerInitialize({});\n", name, *entry.initialiserArguments);
    return calls + fmt::format("        {}.{}({});\n", name, logs::javaEntryPoint,
                               entry.takesProvider
                                   ? "\n            com.code_intelligence.jazzer.driver."
                                     "FuzzedDataProviderImpl.withJavaData(data)"
                                   : "data");
}

// A file has one public class, and that is to be the test.
std::string withoutPublicClass(std::string source, const std::string& name)
{
    constexpr std::string_view modifier = "public ";
    for (const std::string_view kind : words("class ", "final class ", "abstract class ")) {
        const std::size_t at = source.find(fmt::format("{}{}{}", modifier, kind, name));
        if (at != std::string::npos)
            source.erase(at, modifier.size());
    }
    return source;
}

std::string testSourceOf(const Finding& finding, std::string_view input, const SourceFile& harness,
                         const JavaEntry& entry)
{
    const std::string package = entry.package();
    std::string source = withoutPublicClass(harness.text, Path(harness.name).stem());
    if (source.empty() && !package.empty())
        source = fmt::format("package {};\n", package.substr(0, package.size() - 1));
    const bool isSink = finding.crash.faultClass == FaultClass::Sink;
    const std::string rule(finding.crash.kind == "file-path-traversal" ? traversalRule : "");
    return source + fmt::format(testPattern, fmt::arg("kind", finding.crash.kind),
                                fmt::arg("input", javaLiteralsOf(input)),
                                fmt::arg("annotations", annotationsFor(finding)),
                                fmt::arg("parameter", isSink ? "byte[] unused" : ""),
                                fmt::arg("jazzerEntry", isSink ? jazzerEntry : ""),
                                fmt::arg("calls", rule + callsOfEntry(entry)));
}

// Where the classes that the harness uses from beside it are looked for.
Path sourceRootOf(const Path& harness, const JavaEntry& entry)
{
    Path root = harness.parent_path();
    for (auto depth = std::ranges::count(entry.className, '.'); depth > 0; --depth)
        root = root.parent_path();
    return root;
}

// The test's annotations are left out of the copy that it compiles, so it needs no JUnit.
std::string javaCommandFor(const Finding& finding, const JavaEntry& entry,
                           const std::vector<Path>& jazzer, const Path& root)
{
    const FindingOrigin& origin = finding.origin;
    std::vector<std::string> sources;
    std::vector<std::string> entries(jazzer.begin(), jazzer.end());
    for (const std::string& each : origin.target.sources)
        (each.ends_with(".java") ? sources : entries).push_back(movedWord(each, root, "."));
    append(entries, origin.target.linkLibs);
    if (origin.kind == SubjectKind::Harness && !isCompiledHarness(origin))
        append(sources, {"-sourcepath", sourceRootOf(origin.file, entry)});
    std::string classPath = R"("$here/classes")";
    for (const std::string& each : entries)
        classPath += ":" + shellQuoted(each);

    const std::string name = shellQuoted(entry.package() + std::string(testClass));
    const std::string run =
        finding.crash.faultClass != FaultClass::Sink
            ? name
            : fmt::format(R"(com.code_intelligence.jazzer.Jazzer --target_class={} -runs=1 )"
                          R"(--reproducer_path="$here/classes" -artifact_prefix="$here/classes/")",
                          name);
    const std::string patience =
        finding.crash.faultClass == FaultClass::Timeout
            ? fmt::format("timeout --verbose {} ", origin.knobs.timeoutSeconds)
            : "";
    return fmt::format(
        R"(mkdir -p "$here/classes" && )"
        R"(sed -e '/^ *@org\.junit\./d' -e '/^ *@com\.code_intelligence\./d' "$here/{0}.java" )"
        R"(> "$here/classes/{0}.java" && ${{JAVAC:-javac}} -g -proc:none -encoding UTF-8 -cp {1} )"
        R"(-d "$here/classes" "$here/classes/{0}.java" {2} && )"
        R"({3}${{JAVA:-java}} -ea -Xss{4}k -Xmx{5}m -cp {1} {6})",
        testClass, classPath, shellLine(sources), patience, jvmStackKb, jvmHeapMb(origin.knobs),
        run);
}

} // namespace

Reproducer junitReproducerOf(const Finding& finding, std::string input, TriageSubject& subject,
                             const Job& job)
{
    if (input.size() > maxEmbeddedInputBytes)
        throw Error(ErrorKind::BadInput,
                    text::reproducerTooLarge(input.size(), maxEmbeddedInputBytes));
    const JavaEntry entry = entryOf(subject, job);
    const SourceFile source{std::string(testClass) + ".java",
                            testSourceOf(finding, input, *subject.harness(), entry)};
    const bool needsJazzer = contains(source.text, "com.code_intelligence.jazzer.");
    const std::vector<Path> jazzer =
        needsJazzer ? subject.backends().jvm->jazzerClassPath(job.stop) : std::vector<Path>();
    const Path root = libraryFolderOf(finding.origin);
    return {std::move(input), source, root, javaCommandFor(finding, entry, jazzer, root)};
}

} // namespace assay
