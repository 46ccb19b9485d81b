#include "tests/support/java_traps.h"

#include "app/wiring/wiring.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"

namespace assay::test {
namespace {

constexpr std::string_view javaTrapsSource = R"java(package traps;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public final class Traps {
    public static final class Refusal extends Exception {}

    private static final List<Object> KEPT = new ArrayList<>();
    private static int calls;
    private static int lastLength;

    public static int sound(byte[] data) throws Refusal {
        if (data.length > 0 && data[0] == '?')
            throw new Refusal();
        byte[] copy = new byte[data.length];
        System.arraycopy(data, 0, copy, 0, data.length);
        int depth = 0;
        for (int at = 0; at < copy.length; at++) {
            if (copy[at] == '(')
                depth++;
            else if (copy[at] == ')' && depth > 0)
                depth--;
        }
        return depth;
    }

    public static int shy(byte[] data) {
        return data.length == 77_777 ? data[7] : 0;
    }

    public static int failsOnValid(byte[] data) {
        return data.length == 5 ? data[5] : 0;
    }

    public static int lengthOf(byte[] data, String label) {
        return label.length() + data.length;
    }

    public static StringBuilder sometimesNull(byte[] data) {
        return ++calls % 4 == 0 ? null : new StringBuilder();
    }

    public static int sizeOf(StringBuilder text) {
        return text.length();
    }

    public static void sleeps(byte[] data) throws InterruptedException {
        Thread.sleep(600_000);
    }

    public static int hoards(byte[] data) throws IOException {
        KEPT.add(new byte[2048]);
        if (++calls % 16 == 0)
            KEPT.add(new FileInputStream("/dev/null"));
        boolean isAsBefore = data.length == lastLength;
        lastLength = data.length;
        return isAsBefore ? "again".trim().strip().intern().length() : data.clone().length;
    }

    public static int dies(byte[] data) {
        if (data.length == 2)
            Runtime.getRuntime().halt(9);
        return data.length > 0 ? data[data.length - 1] : 0;
    }

    static native int checksum(byte[] data);
}
)java";

struct JavaTraps {
    JavaTraps()
        : jar(buildJar(folder / "the café", "traps",
                       {{"traps/Traps.java", std::string(javaTrapsSource)}}))
    {
        for (const ApiFunction& each :
             wireBackends().jvm->classReader->read(target, {}).api.functions)
            functions.push_back(each.function);
        writeFile(folder / "valid/word", "valid");
        writeFile(folder / "valid/nested", "((a)(b))");
        writeFile(folder / "valid/refused", "?unknown word");
    }

    ScratchFolder folder;
    Path jar;
    Target target{.name = "traps",
                  .language = Language::Jvm,
                  .sources = {jar},
                  .seedDirs = {folder / "valid"}};
    std::vector<Function> functions;
};

const JavaTraps& javaTraps()
{
    static const JavaTraps traps;
    return traps;
}

} // namespace

const Path& javaTrapsJar()
{
    return javaTraps().jar;
}

CallBuilder javaTrap(const std::string& method, const std::vector<Value>& values)
{
    return {method,
            *std::ranges::find(javaTraps().functions, "traps.Traps." + method, &Function::symbol),
            values};
}

Plan javaTrapPlan(Sequence body)
{
    return javaPlanOf(javaTraps().target, javaTraps().functions, std::move(body));
}

Certified runJavaTrap(const Plan& plan, CertifyOptions options, const Backends& backends)
{
    const auto project =
        backends.openProject(javaTraps().folder / "project", OpenMode::CreateIfMissing);
    options.force = true;
    options.workers = 2;
    return Rig(plan.target, plan.knobs, {}, {}, backends, *project, {}).certify(plan, options, {});
}

} // namespace assay::test
