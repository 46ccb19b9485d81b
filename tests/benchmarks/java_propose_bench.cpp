// `assay propose` on a jar of 1,000 classes, timed as a whole process.
#include "backends/process/process.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/planted_jar.h"
#include "tests/support/spawned.h"

#include <fmt/format.h>
#include <iostream>

namespace assay::bench {
namespace {

constexpr int javaPackages = 40;
constexpr int classesInPackage = 25; // an interface, an exception, an enum, and formats

// Each calls the one before it, so that the call graph is deep and most of it is shared.
constexpr std::string_view formatClass = R"java(package p{0};
import java.io.*;
import java.util.*;
public class Format{1} implements Format, Closeable {{
    private final List<String> fields = new ArrayList<>();
    private final InputStream in;
    private Mode mode = Mode.STRICT;
    public Format{1}(InputStream in) {{ this.in = Objects.requireNonNull(in); }}
    public static Format{1} parse(byte[] data) throws IOException {{
        Format{1} format = new Format{1}(new ByteArrayInputStream(data));
        while (format.next() != null) {{}}
        return format;
    }}
    public Format{1} mode(Mode mode) {{ this.mode = mode; return this; }}
    public String next() throws IOException {{
        int tag = in.read();
        if (tag < 0) return null;
        if (tag == {1} && mode == Mode.STRICT) throw new Malformed("tag {0}.{1}");
        byte[] body = in.readNBytes(tag);
        fields.add(decode(body, 0, body.length));
        return fields.get(fields.size() - 1);
    }}
    public static String decode(byte[] data, int offset, int length) {{
        for (int at = offset; at < offset + length; ++at) {{
            if (data[at] == '\\') return {2}(data, at + 1, offset + length - at - 1);
        }}
        return new String(data, offset, length);
    }}
    public List<String> fields() {{ return fields; }}
    public int merge(Format other) throws IOException {{ return other.next().length(); }}
    public void close() throws IOException {{ in.close(); }}
}}
)java";

Path jarOfManyClasses(const Path& folder)
{
    std::map<std::string, std::string> sources;
    std::string before = "new String";
    for (int package = 0; package < javaPackages; ++package) {
        const auto add = [&](const std::string& name, const std::string& source) {
            sources[fmt::format("p{}/{}.java", package, name)] = source;
        };
        const std::string head = fmt::format("package p{}; public ", package);
        add("Format", head + "interface Format { String next() throws java.io.IOException; }");
        add("Mode", head + "enum Mode { STRICT, LENIENT }");
        add("Malformed", head + "class Malformed extends java.io.IOException {"
                                "public Malformed(String why) { super(why); } }");
        for (int number = 3; number < classesInPackage; ++number) {
            add(fmt::format("Format{}", number), fmt::format(formatClass, package, number, before));
            before = fmt::format("p{}.Format{}.decode", package, number);
        }
    }
    return test::buildJar(folder, "formats", sources);
}

void measureJavaPropose(const Path& assay)
{
    const ScratchFolder folder;
    const Path jar = jarOfManyClasses(folder.path());
    std::vector<double> megabytes;
    const auto propose = [&] {
        const Path project = folder / std::to_string(megabytes.size());
        const auto ended =
            test::Spawned({assay, "propose", "--classpath", jar, "-o", project}).wait();
        if (ended.exitCode != 0)
            throw std::runtime_error("propose exited with " + std::to_string(ended.exitCode));
        megabytes.push_back(static_cast<double>(ended.peakBytes) / 1e6);
    };
    propose(); // the first run on a machine compiles the reader
    printFigure("propose on a jar of 1,000 classes", timeRuns(3, propose), {5000, "ms"});

    // The JVM and Assay are alive together, and neither is larger than the peak.
    for (double& each : megabytes)
        each *= 2;
    printFigure("the same, twice the peak of its largest process", megabytes, {1000, "MB"});
}

} // namespace
} // namespace assay::bench

int main()
{
    if (!assay::test::hasJava()) {
        std::cout << "propose on a jar: not run, for want of a JDK\n";
        return 0;
    }
    try {
        assay::bench::measureJavaPropose(assay::companionProgram("assay"));
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
