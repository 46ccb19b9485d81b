#include "engine/run/logs/kinds.h"

#include "engine/run/lines.h"

#include <algorithm>

namespace assay::logs {
namespace {

// Linux maps nothing below this, so a member of a null pointer lies there.
constexpr std::uint64_t lowestMappedAddress = 65536;

struct Meaning {
    std::string_view kind;
    FaultClass faultClass;
    Harm harm = Harm::Other;
};

constexpr Meaning meanings[] = {
    {"heap-buffer-overflow", FaultClass::Overflow, Harm::Overflow},
    {"stack-buffer-overflow", FaultClass::Overflow, Harm::Overflow},
    {"stack-buffer-underflow", FaultClass::Overflow, Harm::Overflow},
    {"dynamic-stack-buffer-overflow", FaultClass::Overflow, Harm::Overflow},
    {"global-buffer-overflow", FaultClass::Overflow, Harm::Overflow},
    {"unknown-crash", FaultClass::Overflow, Harm::Overflow}, // it straddles the end of a buffer
    {"container-overflow", FaultClass::Overflow},
    {"intra-object-overflow", FaultClass::Overflow},
    {"negative-size-param", FaultClass::Overflow},
    {"out-of-bounds-index", FaultClass::Overflow},
    {"insufficient-object-size", FaultClass::Overflow},
    {"stack-smashing", FaultClass::Overflow},
    {"buffer-overflow", FaultClass::Overflow},
    {"allocation-tail-overwritten", FaultClass::Overflow},
    {"stack-use-after-return", FaultClass::UseAfterFree, Harm::UseAfterFree},
    {"stack-use-after-scope", FaultClass::UseAfterFree, Harm::UseAfterFree},
    {"heap-use-after-free", FaultClass::UseAfterFree, Harm::UseAfterFree},
    {"use-after-poison", FaultClass::UseAfterFree},
    {"double-free", FaultClass::DoubleFree, Harm::UseAfterFree},
    {"bad-free", FaultClass::BadFree, Harm::BadFree},
    {"alloc-dealloc-mismatch", FaultClass::BadFree, Harm::BadFree},
    {"new-delete-type-mismatch", FaultClass::BadFree},
    {"SEGV", FaultClass::WildAccess},
    {"BUS", FaultClass::WildAccess},
    {"tag-mismatch", FaultClass::WildAccess},
    {"null-pointer-use", FaultClass::NullAccess},
    {"use-of-uninitialized-value", FaultClass::Uninitialised},
    {"uninitialised-value", FaultClass::Uninitialised},
    {"overwrites-const-input", FaultClass::InputOverwritten, Harm::InputOverwritten},
    {"FPE", FaultClass::Arithmetic},
    {"integer-divide-by-zero", FaultClass::Arithmetic},
    {"ABRT", FaultClass::Assertion},
    {"ILL", FaultClass::Assertion},
    {"TRAP", FaultClass::Assertion},
    {"uncaught-exception", FaultClass::Assertion},
    {"stack-overflow", FaultClass::StackExhaustion},
    {"timeout", FaultClass::Timeout, Harm::Exhaustion},
    {"out-of-memory", FaultClass::OutOfMemory, Harm::Exhaustion},
    {"allocation-size-too-big", FaultClass::OutOfMemory},
    {"calloc-overflow", FaultClass::OutOfMemory},
    {"rss-limit-exceeded", FaultClass::OutOfMemory},
    {"memory-leak", FaultClass::Leak, Harm::Leak},
    {"java.lang.StackOverflowError", FaultClass::StackExhaustion},
    {"java.lang.OutOfMemoryError", FaultClass::OutOfMemory, Harm::Exhaustion},
    // Windows' exceptions, as model/platform/exit_status.h names them.
    {"access-violation", FaultClass::WildAccess},
    {"in-page-error", FaultClass::WildAccess},
    {"array-bounds-exceeded", FaultClass::Overflow},
    {"integer-overflow", FaultClass::Arithmetic},
    {"illegal-instruction", FaultClass::Assertion},
    {"breakpoint", FaultClass::Assertion},
    {"invalid-parameter", FaultClass::Assertion},
    {"stack-buffer-overrun", FaultClass::Assertion}, // every __fastfail has this code, abort's too
};

// Headlines that do not start with their kind. UBSan's never do, and it names its check in the
// summary only when it is asked to.
constexpr std::pair<std::string_view, std::string_view> phrases[] = {
    {"attempting double-free", "double-free"},
    {"attempting free on address", "bad-free"},
    {"requested allocation size", "allocation-size-too-big"},
    {"out of memory", "out-of-memory"},
    {"calloc parameters overflow", "calloc-overflow"},
    {"error: signed integer overflow", "signed-integer-overflow"},
    {"error: negation of", "signed-integer-overflow"},
    {"error: unsigned integer overflow", "unsigned-integer-overflow"},
    {"error: division by zero", "integer-divide-by-zero"},
    {"error: shift exponent", "invalid-shift-exponent"},
    {"error: left shift of", "invalid-shift-base"},
    {"out of bounds for type", "out-of-bounds-index"},
    {"with insufficient space", "insufficient-object-size"},
    {"misaligned address", "misaligned-pointer-use"},
    {"null pointer passed as argument", "invalid-null-argument"},
    {"applying zero offset", "nullptr-with-offset"},
    {"applying non-zero offset", "nullptr-with-nonzero-offset"},
    {"null pointer of type", "null-pointer-use"},
    {"error: pointer index expression", "pointer-overflow"},
    {"outside the range of representable values", "float-cast-overflow"},
    {"through pointer to incorrect function type", "function-type-mismatch"},
    {"reached an unreachable program point", "unreachable-call"},
};

constexpr std::pair<std::string_view, Reporter> reporters[] = {
    {": runtime error: ", Reporter::Ubsan}, {"UndefinedBehaviorSanitizer", Reporter::Ubsan},
    {"AddressSanitizer", Reporter::Asan},   {"MemorySanitizer", Reporter::Msan},
    {"LeakSanitizer", Reporter::Lsan},      {"ThreadSanitizer", Reporter::Tsan},
    {"libFuzzer", Reporter::LibFuzzer},
};

const Meaning* meaningOf(std::string_view kind)
{
    const auto* found = std::ranges::find(meanings, kind, &Meaning::kind);
    return found == std::end(meanings) ? nullptr : found;
}

// libFuzzer's kinds are phrases; a sanitizer's are one word, with a place after it.
std::string kindIn(std::string_view line)
{
    if (const auto phrase = textAfter(line, "libFuzzer: ")) {
        std::string kind(phrase->substr(0, std::min(phrase->find(" ("), phrase->find(" after "))));
        std::ranges::replace(kind, ' ', '-');
        return kind;
    }
    const std::string_view rest = textAfter(line, "Sanitizer: ").value_or("undefined-behavior");
    return std::string(rest.substr(0, rest.find_first_of(" :")));
}

// Valgrind has one word for every bad access, and tells them apart by the memory that was hit.
FaultClass classOfHarm(const Report& report)
{
    switch (report.harm) {
    case Harm::Overflow:
        return FaultClass::Overflow;
    case Harm::UseAfterFree:
        return report.access.kind == AccessKind::Free ? FaultClass::DoubleFree
                                                      : FaultClass::UseAfterFree;
    case Harm::BadFree:
        return FaultClass::BadFree;
    case Harm::Undefined:
        return FaultClass::Undefined;
    default:
        break;
    }
    if (report.reporter == Reporter::Jvm)
        return FaultClass::Exception;
    if (report.reporter == Reporter::Jazzer)
        return FaultClass::Sink;
    if (report.kind == "deadly-signal" && !report.detail.empty())
        return FaultClass::Assertion;
    return report.kind.starts_with("invalid-") ? FaultClass::WildAccess : FaultClass::Other;
}

} // namespace

std::string kindOf(std::string_view headline, std::string_view lastLine)
{
    const bool hasSummary = lastLine.starts_with("SUMMARY: ");
    std::string kind = kindIn(hasSummary ? lastLine : headline);
    if (hasSummary && kind != "undefined-behavior")
        return kind;
    for (const auto& [phrase, word] : phrases) {
        if (contains(headline, phrase))
            return std::string(word);
    }
    return kind;
}

std::string kindOfTagFault(std::string_view kind, std::string_view report)
{
    // It lists every cause that it can think of, the likeliest first.
    const std::string_view cause = textAfter(report, "Cause: ").value_or("");
    const bool wasFreed = cause.starts_with("use-after-free");
    if (kind == "invalid-free")
        return wasFreed ? "double-free" : "bad-free";
    if (kind != "tag-mismatch")
        return std::string(kind);
    if (cause.starts_with("heap-buffer-overflow"))
        return "heap-buffer-overflow";
    if (cause.starts_with("global-overflow"))
        return "global-buffer-overflow";
    return wasFreed ? "heap-use-after-free" : "tag-mismatch";
}

Reporter reporterOf(std::string_view headline)
{
    for (const auto& [name, reporter] : reporters) {
        if (contains(headline, name))
            return reporter;
    }
    return Reporter::Signal;
}

Harm harmOfKind(std::string_view kind)
{
    const Meaning* meaning = meaningOf(kind);
    return meaning != nullptr ? meaning->harm : Harm::Other;
}

FaultClass classOf(const Report& report)
{
    const Meaning* meaning = meaningOf(report.kind);
    const FaultClass named = meaning != nullptr ? meaning->faultClass : classOfHarm(report);
    // On either side of it: the sum wraps for a negative offset.
    const bool nearNull = report.access.address &&
                          *report.access.address + lowestMappedAddress < 2 * lowestMappedAddress;
    if (report.harm == Harm::NullAccess || (named == FaultClass::WildAccess && nearNull))
        return FaultClass::NullAccess;
    return named;
}

} // namespace assay::logs
