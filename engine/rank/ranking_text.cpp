#include "engine/rank/ranking_text.h"

#include "model/message/texts/page.def"

#include <fmt/format.h>

namespace assay {
namespace {

Span dash()
{
    return {"-", Tone::Faint};
}

Span count(int value, Tone ifAny)
{
    return {std::to_string(value), value > 0 ? ifAny : Tone::Plain};
}

Span percentage(std::optional<double> share)
{
    return share ? Span(fmt::format("{:.0f}%", *share * 100)) : dash();
}

Span status(const Standing& row)
{
    if (!row.verdict) {
        return row.blocks > 0 ? Span(text::pageBlocked(), Tone::Bad)
                              : Span(text::pageUnmeasured(), Tone::Faint);
    }
    const Message verdict = verbatim(std::string(wordFor(*row.verdict)));
    if (row.stale)
        return {text::pageStale(verdict), Tone::Faint};
    return {row.shipped ? text::pageShipped(verdict) : verdict, toneOf(*row.verdict)};
}

std::vector<Column> columns()
{
    return {{text::pageColumnRank(), Align::Right},
            {text::pageColumnPlan()},
            {text::pageColumnBlocks(), Align::Right},
            {text::pageColumnWarnings(), Align::Right},
            {text::pageColumnEdges(), Align::Right},
            {text::pageColumnGrew()},
            {text::pageColumnRate(), Align::Right},
            {text::pageColumnKills(), Align::Right},
            {text::pageColumnSinks(), Align::Right},
            {text::pageColumnFaults(), Align::Right},
            {text::pageColumnStatus()}};
}

Row cells(const Standing& row, Span place)
{
    return {std::move(place),
            Span(row.name),
            count(row.blocks, Tone::Bad),
            count(row.warnings, Tone::Caution),
            row.edges ? Span(std::to_string(*row.edges)) : dash(),
            row.coverageGrew ? Span(*row.coverageGrew ? text::pageYes() : text::pageNo()) : dash(),
            row.executionsPerSecond ? Span(fmt::format("{:.0f}", *row.executionsPerSecond))
                                    : dash(),
            percentage(row.killRate),
            percentage(row.sinkFraction),
            row.faults ? count(*row.faults, Tone::Bad) : dash(),
            status(row)};
}

} // namespace

Tone toneOf(CertificateVerdict verdict)
{
    if (verdict == CertificateVerdict::Refused)
        return Tone::Bad;
    return verdict == CertificateVerdict::Certified ? Tone::Good : Tone::Caution;
}

void addRanking(Page& page, const Ranking& ranking, std::size_t maxRows)
{
    if (ranking.rows.empty()) {
        page.paragraph(text::pageNoPlans());
        return;
    }
    std::vector<Row> rows;
    for (std::size_t index = 0; index < std::min(ranking.rows.size(), maxRows); ++index) {
        const auto number = ranking.numberOf(index);
        const Span place = number ? Span(std::to_string(*number)) : dash();
        rows.push_back(cells(ranking.rows[index], place));
    }
    page.table(columns(), std::move(rows));
    page.noteCut(ranking.rows.size(), maxRows);
    page.paragraph({text::pageDashMeans(), Tone::Faint});
    page.gap();
    if (ranking.unranked)
        page.line({{text::pageUnranked(), Tone::Caution}, *ranking.unranked});
    else
        page.paragraph(text::pageWinner(ranking.winner()->name));
}

} // namespace assay
