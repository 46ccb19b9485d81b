#include "engine/audit/bounds/settings.h"

#include "engine/run/lines.h"
#include "model/message/texts/build_bounds.def"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <map>

namespace assay::bounds {
namespace {

// What OSS-Fuzz runs with, unless it is told otherwise.
constexpr std::uint64_t usualSeconds = 25;
constexpr std::uint64_t usualMegabytes = 2560;

using Switches = std::map<std::string_view, Sentence<0>>;

const Switches whenOff{{"detect_leaks", text::hidesLeaks},
                       {"detect_odr_violation", text::hidesOdrViolations},
                       {"detect_stack_use_after_return", text::hidesUseAfterReturn},
                       {"detect_container_overflow", text::hidesContainerOverflow},
                       {"alloc_dealloc_mismatch", text::hidesMismatchedRelease},
                       {"new_delete_type_mismatch", text::hidesMismatchedRelease},
                       {"strict_memcmp", text::hidesComparedOverRead},
                       {"report_umrs", text::hidesUninitialisedReads},
                       {"halt_on_error", text::hidesErrorsPassedOver},
                       {"handle_segv", text::hidesSignalReports},
                       {"handle_sigbus", text::hidesSignalReports},
                       {"handle_sigill", text::hidesSignalReports},
                       {"handle_sigfpe", text::hidesSignalReports},
                       {"handle_abort", text::hidesSignalReports}};

const Switches whenOn{{"allocator_may_return_null", text::hidesHugeAllocations},
                      {"only_ascii", text::hidesOtherBytes}};

std::optional<Message> hiddenByLimit(std::string_view setting, const std::string& value)
{
    const std::optional<std::uint64_t> number = numberAfter(value, "");
    if (setting == "max_len" && number != 0)
        return number ? text::hidesLongInputs(*number) : text::hidesLongInputsUnknown();
    if (setting == "timeout" && number == 0)
        return text::hidesHangs();
    if (setting == "timeout" && number > usualSeconds)
        return text::hidesSlowInputs(usualSeconds, *number);
    if (setting == "rss_limit_mb" && number == 0)
        return text::hidesExhaustion();
    if (isAnyOf(setting, words("rss_limit_mb", "malloc_limit_mb")) && number > usualMegabytes)
        return text::hidesMemoryUse(usualMegabytes, *number);
    return std::nullopt;
}

} // namespace

std::optional<Message> whatIsHidden(std::string_view setting, const std::string& value)
{
    if (whenOff.contains(setting) && isAnyOf(lowered(value), words("0", "false", "no")))
        return whenOff.at(setting)();
    if (whenOn.contains(setting) && isAnyOf(lowered(value), words("1", "true", "yes")))
        return whenOn.at(setting)();
    if (value.empty())
        return std::nullopt;
    if (setting == "suppressions")
        return text::hidesSuppressed(value);
    if (setting == "-fno-sanitize" && !isAnyOf(value, words("fuzzer", "fuzzer-no-link")))
        return text::hidesChecks(value);
    return hiddenByLimit(setting, value);
}

bool switchesLeaksOff(std::string_view setting)
{
    return setting == "detect_leaks";
}

} // namespace assay::bounds
