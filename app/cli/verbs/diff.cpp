#include "engine/verify/diff.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/verify.def"

#include <cmath>

namespace assay::cli {
namespace {

Json jsonOf(const CertificateDiff& diff)
{
    const auto changeJson = [](const CertificateChange& change) -> Json {
        return {{"kind", wordFor(change.kind)}, {"subject", change.subject},
                {"old", orNull(change.before)}, {"new", orNull(change.after)},
                {"dropped", change.dropped},    {"message", inWords(change.message)}};
    };
    return {{"dropped", diff.dropped()},
            {"changes", arrayOf(diff.changes, changeJson)},
            {"notes", arrayOf(diff.notes, [](const Message& note) { return inWords(note); })}};
}

Page pageOf(const CertificateDiff& diff, bool verbose)
{
    Page page;
    page.paragraph(diff.dropped() ? Span(text::diffSaysDropped(), Tone::Bad)
                                  : Span(text::diffSaysHeld(), Tone::Good));
    std::vector<Row> rows;
    for (const CertificateChange& change : firstOf(diff.changes, listLimit(verbose))) {
        rows.push_back({change.dropped ? Span(text::diffDropped(), Tone::Bad)
                                       : Span(wordFor(change.kind), Tone::Faint),
                        change.message});
    }
    const std::size_t shown = rows.size();
    page.gap();
    page.table({{}, {}}, std::move(rows), 2);
    page.noteCut(diff.changes.size(), shown, 2);
    for (const Message& note : diff.notes) {
        page.gap();
        page.paragraph({note, Tone::Caution});
    }
    return page;
}

} // namespace

Answer runDiff(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    DiffRequest request;
    invocation.parse({{{"OLD", text::helpDiffOld(), into(request.before)},
                       {"NEW", text::helpDiffNew(), into(request.after)}},
                      {numberFlag("--tolerance", "PERCENT",
                                  text::helpDiffTolerance(std::lround(usualTolerancePercent)),
                                  request.tolerancePercent, 0.0, 100.0)}});
    if (request.before.empty() || request.after.empty())
        throw invocation.missing(request.before.empty() ? "OLD" : "NEW");
    const CertificateDiff diff = diffCertificates(request);
    return {yesIf(!diff.dropped()), jsonOf(diff), pageOf(diff, invocation.isVerbose())};
}

} // namespace assay::cli
