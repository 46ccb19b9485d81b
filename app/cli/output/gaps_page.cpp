#include "app/cli/output/gaps_page.h"

#include "app/cli/output/evidence_page.h"
#include "model/file/files.h"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/cli.def"
#include "model/message/texts/detectors.def"

#include <fmt/format.h>

namespace assay::cli {
namespace {

constexpr std::size_t briefExhibits = 3;
constexpr std::size_t exhibitIndent = 7;

Message accountOf(const DetectorCheck& check)
{
    if (!check.libraryInstrumented)
        return check.account;
    return text::detectorAlso(check.account, *check.libraryInstrumented
                                                 ? text::libraryInstrumented()
                                                 : text::libraryNotInstrumented());
}

Row rowOf(const Exhibit& exhibit)
{
    Row row;
    if (const auto& at = exhibit.location)
        row.emplace_back(fmt::format("{}:{}", Path(at->file).filename().string(), at->line),
                         Tone::Faint);
    if (!exhibit.function.empty() && exhibit.function != inWords(exhibit.what))
        row.emplace_back(exhibit.function, Tone::Faint);
    row.emplace_back(exhibit.what, Tone::Faint);
    return row;
}

} // namespace

void addDetectors(Page& page, const std::vector<DetectorCheck>& checks)
{
    if (checks.empty())
        return;
    std::vector<Row> rows;
    for (const DetectorCheck& check : checks)
        rows.push_back({wordFor(check.detector), outcomeSpan(check.outcome), accountOf(check)});
    page.heading(text::detectorsHeading());
    page.table({{}, {}, {}}, std::move(rows), 2);
}

void addBlindSpots(Page& page, const std::vector<BlindSpot>& spots, bool verbose)
{
    for (const BlindSpot& spot : spots) {
        page.line({Span("-"), spot.text}, 2);
        const std::size_t shown =
            std::min(spot.exhibits.size(), verbose ? SIZE_MAX : briefExhibits);
        for (std::size_t index = 0; index < shown; ++index)
            page.line(rowOf(spot.exhibits[index]), exhibitIndent);
        if (const auto more = spot.leftOut + std::ssize(spot.exhibits) - std::int64_t(shown);
            more > 0)
            page.paragraph({text::gapMoreExhibits(more), Tone::Faint}, exhibitIndent);
        if (spot.remedy)
            page.paragraph(text::cliCloseGapWith(spot.remedy->advice, spot.id), exhibitIndent);
    }
}

} // namespace assay::cli
