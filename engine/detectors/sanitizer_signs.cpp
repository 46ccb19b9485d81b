#include "engine/detectors/sanitizer_signs.h"

#include "engine/run/lines.h"

#include <algorithm>

namespace assay {
namespace {

// What -fsanitize=undefined stands for, with the groups that overlap it.
constexpr auto undefinedChecks = words(
    "undefined", "integer", "bounds", "shift", "alignment", "array-bounds", "bool", "builtin",
    "enum", "float-cast-overflow", "function", "integer-divide-by-zero", "nonnull-attribute",
    "null", "object-size", "pointer-overflow", "return", "returns-nonnull-attribute", "shift-base",
    "shift-exponent", "signed-integer-overflow", "unreachable", "vla-bound", "vptr");

constexpr std::pair<Detector, std::string_view> settings[] = {
    {Detector::Address, "__asan_default_options"},
    {Detector::Address, "__asan_default_suppressions"},
    {Detector::Undefined, "__ubsan_default_options"},
    {Detector::Leak, "__lsan_default_options"},
    {Detector::Leak, "__lsan_default_suppressions"},
    {Detector::Leak, "__lsan_is_turned_off"},
    {Detector::Leak, "__lsan_disable"},
    {Detector::Leak, "__lsan_ignore_object"},
    {Detector::Memory, "__msan_default_options"},
    {Detector::Memory, "__msan_unpoison"},
    {Detector::Memory, "__msan_scoped_disable_interceptor_checks"},
};

} // namespace

std::string_view markOfInstrumented(Detector detector)
{
    constexpr auto marks = words("__asan_init", "__ubsan_handle_", "", "__msan_init", "");
    return marks.at(static_cast<std::size_t>(detector));
}

bool isSettingOf(Detector detector, std::string_view symbol)
{
    return std::ranges::count(settings, std::pair(detector, symbol)) > 0;
}

bool exemptsFrom(Detector detector, std::string_view sanitizer)
{
    return sanitizer == "all" || sanitizer == wordFor(detector) ||
           (detector == Detector::Undefined && isAnyOf(sanitizer, undefinedChecks));
}

bool switchesOff(Detector detector, std::string_view flag)
{
    for (auto rest = textAfter(flag, "-fno-sanitize="); rest; rest = textAfter(*rest, ",")) {
        if (exemptsFrom(detector, rest->substr(0, rest->find(','))))
            return true;
    }
    return false;
}

bool mayWeaken(Detector detector, std::string_view flag)
{
    if (startsWithAny(flag, words("-fsanitize-ignorelist=", "-fsanitize-blacklist=")))
        return true;
    if (detector == Detector::Address)
        return startsWithAny(flag, words("-asan-", "-fno-sanitize-address-use-after-scope",
                                         "-fsanitize-address-use-after-return=never"));
    return detector == Detector::Memory &&
           startsWithAny(flag, words("-msan-", "-fno-sanitize-memory-"));
}

bool isAssembly(const std::string& source)
{
    return isAnyOf(Path(source).extension().string(), words(".s", ".S", ".asm"));
}

bool linksForeignCode(const std::string& linkerWord)
{
    if (!linkerWord.starts_with('-'))
        return true;
    return linkerWord.starts_with("-l") &&
           !isAnyOf(linkerWord, words("-lm", "-lpthread", "-ldl", "-lrt", "-lstdc++", "-lc++"));
}

// Those that only throw or end the program write nothing that is read afterwards.
bool isCallIntoCxxLibrary(const Symbol& symbol)
{
    return !symbol.address && startsWithAny(symbol.name, words("_ZSt", "_ZNS", "_ZNKS")) &&
           !containsAny(symbol.name, words("__throw_", "terminate", "nothrow"));
}

} // namespace assay
