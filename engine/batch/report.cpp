#include "engine/batch/report.h"

#include "engine/batch/doubt.h"
#include "engine/rank/ranking_text.h"
#include "model/message/texts/batch.def"

namespace assay {
namespace {

Message inBrief(const Fault& fault)
{
    return text::reportFault(fault.kind, fault.topFrame, fault.input);
}

void addList(Page& page, Sentence<1> heading, const std::vector<HeldBack>& plans, std::size_t limit)
{
    if (plans.empty())
        return;
    std::vector<Row> rows;
    for (const HeldBack& held : std::span(plans).first(std::min(limit, plans.size()))) {
        rows.push_back({Span(held.name), held.reason});
        for (const Fault& fault : held.faults) {
            if (isCrash(fault))
                rows.push_back({Span(""), {inBrief(fault), Tone::Faint}});
        }
    }
    page.heading(heading(plans.size()));
    page.table({{}, {}}, std::move(rows), 2);
    page.noteCut(plans.size(), limit, 2);
}

} // namespace

void addHeldBack(Page& page, const BatchResult& result, std::size_t limit)
{
    addList(page, text::reportRefused, result.refused, limit);
    addList(page, text::reportRedundant, result.redundant, limit);
    addList(page, text::reportUnmeasured, result.unmeasured, limit);
}

std::string reportOf(const BatchResult& result)
{
    Page page;
    page.heading(text::reportShipped(result.shipped.size()));
    for (const ShippedHarness& shipped : result.shipped) {
        page.line({Span(shipped.name), Span(wordFor(shipped.verdict)),
                   Span(shipped.harness.lexically_relative(result.project).string())},
                  2);
        for (const Fault& fault : shipped.faults)
            page.paragraph(inBrief(fault), 4);
    }
    addHeldBack(page, result, result.ranking.rows.size());
    page.gap();
    addRanking(page, result.ranking, result.ranking.rows.size());
    return page.text();
}

} // namespace assay
