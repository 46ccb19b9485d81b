#include "model/verdict/wording.h"

#include "model/match.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/page.def"

#include <fmt/format.h>

namespace assay::wording {

Message of(Outcome outcome)
{
    constexpr std::array words{text::cliPass, text::cliFail, text::cliNotRun,
                               text::cliNotApplicable};
    return words.at(static_cast<std::size_t>(outcome))();
}

Message of(const Place& place)
{
    if (place.kind == PlaceKind::Plan)
        return text::cliWholePlan();
    const Message part = text::cliPlace(wordFor(place.kind), place.id);
    return place.parameter.empty() ? part : text::cliArgumentPlace(part, place.parameter);
}

Message of(const SourceLocation& location)
{
    return verbatim(fmt::format("{}:{}", location.file, location.line));
}

Message of(const Fault& fault)
{
    return fault.topFrame.empty() ? verbatim(fault.kind)
                                  : text::cliFaultIn(fault.kind, fault.topFrame);
}

Message of(Detector detector)
{
    constexpr auto names =
        words("AddressSanitizer", "UndefinedBehaviorSanitizer", "LeakSanitizer", "MemorySanitizer",
              "Valgrind", "JVM checking", "Jazzer's sink detection");
    return asArgument(names.at(static_cast<std::size_t>(detector)));
}

Message yesOrNo(bool yes)
{
    return yes ? text::pageYes() : text::pageNo();
}

Message valueOf(const Measurement& measurement)
{
    return match(
        measurement.value, [](std::int64_t count) { return asArgument(count); },
        [](double number) {
            return verbatim(number < 100 ? fmt::format("{:.3g}", number)
                                         : fmt::format("{:.0f}", number));
        },
        [](bool yes) { return yesOrNo(yes); },
        [](const std::string& words) { return verbatim(words); });
}

Message meaningOf(CertificateVerdict verdict)
{
    constexpr std::array meanings{text::cliMeansCertified, text::cliMeansProvisional,
                                  text::cliMeansRefused};
    return meanings.at(static_cast<std::size_t>(verdict))();
}

std::vector<const Exhibit*> worstFirst(const std::vector<Exhibit>& exhibits)
{
    using enum Outcome;
    std::vector<const Exhibit*> ordered;
    for (const Outcome outcome : {Fail, NotRun, NotApplicable, Pass}) {
        for (const Exhibit& exhibit : exhibits) {
            if (exhibit.outcome == outcome)
                ordered.push_back(&exhibit);
        }
    }
    return ordered;
}

} // namespace assay::wording
