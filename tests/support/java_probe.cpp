#include "tests/support/java_probe.h"

#include "model/api/java_types.h"
#include "tests/support/planted_jar.h"

namespace assay::test {
namespace {

const std::string probePackage = "org.example.probe.";

constexpr std::string_view probeLog = R"java(package org.example.probe;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;

public final class Log {
    public enum Mode { FAST, SAFE, ODD }

    public static final int LOW = 1;
    public static final int HIGH = 64;
    private static final StringBuilder LOG = new StringBuilder();

    public static void start() { LOG.setLength(0); }

    public static String take() {
        String ascii = LOG.toString().replace('\n', '~').chars()
            .collect(StringBuilder::new, (to, each) -> to.append(each < 32 || each > 126
                ? "<" + each + ">" : String.valueOf((char) each)), StringBuilder::append).toString();
        System.out.println(ascii);
        return ascii;
    }

    static void add(String what, Object value) { LOG.append(what + "=" + value + ";"); }

    public static void show(boolean value) { add("boolean", value); }
    public static void show(byte value) { add("byte", value); }
    public static void show(char value) { add("char", (int) value); }
    public static void show(int value) { add("int", value); }
    public static void show(long value) { add("long", value); }
    public static void show(float value) { add("float", value); }
    public static void show(Integer value) { add("Integer", value); }
    public static void show(String value) { add("String", value); }
    public static void show(CharSequence value) { add("CharSequence", value); }
    public static void show(Object value) { add("Object", value); }
    public static void show(Mode value) { add("Mode", value); }
    public static void show(Class<?> value) { add("Class", value); }
    public static void show(String... values) { add("Strings", Arrays.toString(values)); }
    public static void show(ByteBuffer value) { add("ByteBuffer", value.remaining()); }
    public static void show(Reader value) throws IOException { add("Reader", value.read()); }
    public static void show(InputStream value) throws IOException { add("stream", value.read()); }
    public static void show(Writer value) throws IOException { add("Writer", value.append('x') != null); }
    public static void show(Path value) throws IOException { add("Path", Files.size(value)); }
    public static void show(SeekableByteChannel value) throws IOException { add("channel", value.size()); }
    public static void show(char[] value, int length) { add("chars", new String(value, 0, length)); }
    public static <T> void pair(Class<T> type, T value) { add(type.getSimpleName(), value); }

    public static void show(byte[] value) {
        add("bytes", new String(value, java.nio.charset.StandardCharsets.ISO_8859_1));
        Arrays.fill(value, (byte) '#');
    }
}
)java";

constexpr std::string_view probeDoc = R"java(package org.example.probe;

import java.util.*;

public class Doc extends ArrayList<String> implements AutoCloseable, java.util.function.Supplier<String> {
    public static class Refusal extends Exception {}
    public static class Truncated extends Refusal {}

    private final Iterator<Object> parts;

    public Doc(byte[] input) throws Refusal {
        if (input.length > 0 && input[0] == '!') {
            throw new Truncated();
        }
        List<Object> all = new ArrayList<>();
        for (byte each : input) {
            all.add(each >= '0' && each <= '9' ? (Object) (each - '0') : "" + (char) each);
        }
        parts = all.iterator();
    }

    public Object next() throws Refusal {
        Object part = parts.hasNext() ? parts.next() : null;
        if ("!".equals(part)) {
            throw new Refusal();
        }
        return part;
    }

    public String print() { return "doc" + this; }
    @Override public String get() { return print(); }
    @Override public void close() { Log.add("closed", size()); }
}
)java";

constexpr std::string_view probeTraps = R"java(package org.example.probe;

public final class Traps {
    private static volatile long turns;

    public static int spring(byte[] input) {
        String word = new String(input);
        if (word.equals("hang")) {
            while (turns >= 0) {
                turns++;
            }
        }
        if (word.equals("exit")) {
            System.exit(3);
        }
        if (word.equals("huge")) {
            return new long[Integer.MAX_VALUE - 8].length;
        }
        if (word.equals("deep")) {
            return spring(input) + 1;
        }
        return input[0];
    }

    public static int guarded(byte[] input) {
        if (input.length >= 4 && input[0] == 'k' && input[1] == 'e' && input[2] == 'y') {
            return 1 / (input[3] - '7');
        }
        return 0;
    }
}
)java";

} // namespace

Type probeType(const std::string& name)
{
    const bool isOwn = name.front() >= 'A' && name.front() <= 'Z';
    std::vector<std::string> bases;
    if (name == "Doc")
        bases = {"java.util.ArrayList", "java.util.List", "java.lang.AutoCloseable",
                 "java.util.function.Supplier"};
    return javaType(isOwn ? probePackage + name : name, bases);
}

Function probeFunction(const std::string& returns, const std::string& name,
                       const std::vector<std::pair<std::string, std::string>>& parameters)
{
    Function made{.symbol = name.starts_with("java.") ? name : probePackage + name,
                  .returns = probeType(returns)};
    made.header = made.symbol.substr(0, made.symbol.rfind('.'));
    for (const auto& [type, parameter] : parameters) {
        made.parameters.push_back({parameter, probeType(type)});
        made.overload += (made.overload.empty() ? "" : ",") + made.parameters.back().type.resolved;
    }
    made.overload = "(" + made.overload + ")";
    if (!parameters.empty() && parameters.front().second == javaSelf)
        made.form = CallForm::Method;
    if (name == "Doc.Doc") {
        made.form = CallForm::Constructor;
        made.role = Role::Create;
    }
    if (name == "Doc.close")
        made.role = Role::Destroy;
    if (name == "Doc.Doc" || name == "Doc.next") {
        made.declaredExceptions = {probePackage + "Doc$Refusal"};
        made.contract.facts = {{claim::Throws{made.declaredExceptions.front(),
                                              {"java.lang.Exception", "java.lang.Throwable"}}}};
    }
    return made;
}

CallBuilder JavaSketch::call(const std::string& id, const Function& function,
                             const std::vector<Value>& values)
{
    plan.functions.emplace(function.key(), function);
    return {id, function, values};
}

Step JavaSketch::show(const std::string& type, const Value& value)
{
    return call("show" + std::to_string(++m_shown),
                probeFunction("void", "Log.show", {{type, "value"}}), {value});
}

void JavaSketch::resource(const std::string& id, const std::string& type)
{
    plan.resources.push_back({id, probeType(type)});
}

JavaProbe::JavaProbe()
    : m_jar(buildJar(m_folder.path(), "probe",
                     {{"org/example/probe/Log.java", std::string(probeLog)},
                      {"org/example/probe/Doc.java", std::string(probeDoc)},
                      {"org/example/probe/Traps.java", std::string(probeTraps)}}))
{
}

const JavaProbe& JavaProbe::get()
{
    static const JavaProbe probe;
    return probe;
}

Plan JavaProbe::parsingPlan()
{
    const value::Resource conf{"conf"};
    JavaSketch sketch;
    sketch.plan.slices = {{.id = "input", .remainder = true}};
    sketch.resource("conf", "Doc");
    sketch.resource("text", "java.lang.String");
    sketch.plan.body = {attemptStep(
        "attempt",
        {sketch
             .call("parse", probeFunction("Doc", "Doc.Doc", {{"byte[]", "input"}}),
                   {value::Input{"input"}})
             .binds("conf"),
         sketch
             .call("print", probeFunction("java.lang.String", "Doc.print", {{"Doc", "self"}}),
                   {conf})
             .binds("text")
             .guardedBy("conf"),
         sketch.call("close", probeFunction("void", "Doc.close", {{"Doc", "self"}}), {conf})
             .destroys("conf")
             .guardedBy("conf")},
        {probePackage + "Doc$Refusal"})};
    return sketch.plan;
}

Plan JavaProbe::aimed(Plan plan) const
{
    plan.target.sources = {m_jar};
    return plan;
}

} // namespace assay::test
