#include "engine/jvm/judge_exception.h"

#include "engine/run/lines.h"
#include "engine/run/logs/java_trace.h"
#include "model/message/texts/jvm_findings.def"

#include <algorithm>

namespace assay {
namespace {

// The JVM throws these itself, at an operation that the code did not guard.
constexpr auto defectExceptions =
    words("java.lang.NullPointerException", "java.lang.IndexOutOfBoundsException",
          "java.lang.ArrayIndexOutOfBoundsException", "java.lang.StringIndexOutOfBoundsException",
          "java.lang.NegativeArraySizeException", "java.lang.ClassCastException",
          "java.lang.ArithmeticException", "java.lang.ArrayStoreException",
          "java.lang.AssertionError", "java.lang.IllegalAccessError", "java.lang.NoSuchMethodError",
          "java.lang.VerifyError", "java.lang.ClassFormatError");

// By convention these turn an argument or an input down.
constexpr auto refusingExceptions =
    words("java.lang.IllegalArgumentException", "java.lang.UnsupportedOperationException",
          "java.lang.IllegalStateException", "java.io.UncheckedIOException",
          "java.nio.BufferUnderflowException", "java.util.NoSuchElementException");

// The compiler makes a method declare these.
constexpr auto checkedExceptions = words("java.io.IOException", "java.text.ParseException");

constexpr auto linkErrors =
    words("java.lang.NoClassDefFoundError", "java.lang.UnsatisfiedLinkError");

// A trace does not give an exception's superclass. These are the JDK's that parsers meet.
constexpr std::pair<std::string_view, std::string_view> superclasses[] = {
    {"java.io.CharConversionException", "java.io.IOException"},
    {"java.io.EOFException", "java.io.IOException"},
    {"java.io.FileNotFoundException", "java.io.IOException"},
    {"java.io.InvalidClassException", "java.io.IOException"},
    {"java.io.StreamCorruptedException", "java.io.IOException"},
    {"java.io.UTFDataFormatException", "java.io.IOException"},
    {"java.io.UnsupportedEncodingException", "java.io.IOException"},
    {"java.net.MalformedURLException", "java.io.IOException"},
    {"java.nio.channels.ClosedChannelException", "java.io.IOException"},
    {"java.nio.charset.MalformedInputException", "java.io.IOException"},
    {"java.nio.charset.UnmappableCharacterException", "java.io.IOException"},
    {"java.nio.file.NoSuchFileException", "java.io.IOException"},
    {"java.util.zip.ZipException", "java.io.IOException"},
    {"java.lang.NumberFormatException", "java.lang.IllegalArgumentException"},
    {"java.nio.charset.IllegalCharsetNameException", "java.lang.IllegalArgumentException"},
    {"java.nio.charset.UnsupportedCharsetException", "java.lang.IllegalArgumentException"},
    {"java.nio.file.InvalidPathException", "java.lang.IllegalArgumentException"},
    {"java.util.regex.PatternSyntaxException", "java.lang.IllegalArgumentException"},
    {"java.lang.ArrayIndexOutOfBoundsException", "java.lang.IndexOutOfBoundsException"},
    {"java.lang.StringIndexOutOfBoundsException", "java.lang.IndexOutOfBoundsException"},
    {"java.time.format.DateTimeParseException", "java.time.DateTimeException"},
    {"java.util.InputMismatchException", "java.util.NoSuchElementException"},
};

// The exception's own name, if the table has none for it.
std::string_view superclassOf(std::string_view name)
{
    for (const auto& [subclass, superclass] : superclasses) {
        if (subclass == name)
            return superclass;
    }
    return name;
}

bool isKindOfAny(std::string_view name, std::span<const std::string_view> classes)
{
    return isAnyOf(name, classes) || isAnyOf(superclassOf(name), classes);
}

std::string sourceNameOfException(std::string name)
{
    std::ranges::replace(name, '$', '.');
    return name;
}

// `throws Exception` says nothing of a NullPointerException, so only a near superclass counts.
bool isDeclaredIn(const std::string& name, std::span<const std::string> declared)
{
    return std::ranges::any_of(declared, [&](const std::string& each) {
        return sourceNameOfException(each) == sourceNameOfException(name) ||
               each == superclassOf(name);
    });
}

bool isJdksException(std::string_view name)
{
    return startsWithAny(name, words("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.xml.sax.",
                                     "org.w3c.dom.", "org.opentest4j."));
}

ExceptionRuling rulingByClass(const std::string& name, const OwnedFrame* top)
{
    using enum ExceptionVerdict;
    if (isDefectClass(name))
        return top != nullptr
                   ? ExceptionRuling{Defect, text::rulingDefect(name, top->frame.function)}
                   : ExceptionRuling{Unknown, text::rulingNoFrame(name)};
    if (isKindOfAny(name, checkedExceptions))
        return {Contract, text::rulingChecked(name), true};
    if (isRefusalClass(name))
        return {Contract, text::rulingConvention(name)};
    if (!isJdksException(name))
        return {Contract, text::rulingOwnType(name), true};
    return {Unknown, text::rulingUnknown(name)};
}

} // namespace

bool isDefectClass(std::string_view name)
{
    return isAnyOf(name, defectExceptions);
}

bool isRefusalClass(std::string_view name)
{
    return isKindOfAny(name, refusingExceptions) || isKindOfAny(name, checkedExceptions);
}

ExceptionRuling judgeException(const CrashRecord& crash, std::span<const std::string> declared)
{
    using enum ExceptionVerdict;
    const Stack stack{crash.stack};
    const OwnedFrame* top = stack.top();
    if (crash.faultClass == FaultClass::Sink)
        return {Defect, text::rulingSink(crash.kind)};
    if (contains(crash.kind, ".FuzzerSecurityIssue"))
        return {Defect, text::rulingSecurityIssue(crash.detail)};

    // Stack and time run out wherever the run happens to be, which may be in a callback.
    const bool isExhaustion = crash.faultClass != FaultClass::Exception;
    const bool libraryRuns =
        std::ranges::count(crash.stack, Owner::Library, &OwnedFrame::owner) > 0;
    if (top != nullptr && top->owner == Owner::Harness && !(isExhaustion && libraryRuns))
        return {Harness, text::rulingHarness(crash.kind, top->frame.function)};
    if (isExhaustion)
        return {Exhaustion, text::rulingExhaustion(crash.kind)};

    // A library that wraps an exception in one that it declares has refused the input.
    std::vector<std::string> chain = logs::exceptionChainIn(crash.report);
    chain.push_back(crash.kind);
    for (const std::string& name : {chain.back(), chain.front()}) {
        if (isDeclaredIn(name, declared))
            return {Contract, text::rulingDeclared(name), true};
    }
    for (const std::string& name : chain) {
        if (isAnyOf(name, linkErrors))
            return {Unknown, text::rulingNotLinked(crash.detail)};
    }
    return rulingByClass(crash.kind, top);
}

ExceptionRuling judgeException(const Report& report, const Stack& stack,
                               std::span<const std::string> declared)
{
    return judgeException({.kind = report.kind,
                           .faultClass = report.faultClass(),
                           .detail = report.detail,
                           .stack = stack.frames,
                           .report = report.text},
                          declared);
}

} // namespace assay
