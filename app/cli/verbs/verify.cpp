#include "engine/verify/verify.h"

#include "app/cli/output/evidence_page.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/verify.def"

namespace assay::cli {
namespace {

// An unset variable in `--key "$KEY"` must not switch the check off.
Flag pathFlag(const Invocation& invocation, const std::string& name, const std::string& value,
              Message help, Path& path)
{
    const auto take = [=, &invocation, &path](const std::string& given) {
        if (given.empty())
            throw invocation.missing(name + " " + value);
        path = given;
    };
    return {name, value, std::move(help), take};
}

VerifyRequest requestOf(const Invocation& invocation)
{
    VerifyRequest request;
    const Syntax syntax{
        {{"CERTIFICATE", text::helpVerifyCertificate(), into(request.certificate)}},
        {pathFlag(invocation, "--root", "DIR", text::helpVerifyRoot(), request.root),
         pathFlag(invocation, "--key", "FILE", text::helpVerifyKey(), request.publicKey),
         {"--rerun", "", text::helpVerifyRerun(), into(request.rerun)},
         {"--trust", "", text::helpVerifyTrust(), into(request.trust)}}};
    request.jobs = invocation.parse(syntax).jobs;
    if (request.certificate.empty())
        throw invocation.missing("CERTIFICATE");
    return request;
}

std::string_view verdictOf(const AnyCertificate& any)
{
    return wordFor(std::visit([](const auto& each) { return each.verdict(); }, any));
}

Json jsonOf(const Verification& result, const Path& file)
{
    const auto problemJson = [](const VerifyProblem& problem) -> Json {
        return {{"check", wordFor(problem.aspect)},
                {"subject", problem.subject},
                {"message", inWords(problem.message)}};
    };
    const auto checkJson = [](const AspectCheck& check) -> Json {
        return {{"id", wordFor(check.aspect)},
                {"verdict", wordFor(check.outcome)},
                {"detail", inWords(check.account)}};
    };
    return {{"valid", result.valid()},
            {"problems", arrayOf(result.problems, problemJson)},
            {"authenticated", result.outcome(Aspect::Signature) == Outcome::Pass},
            {"checks", arrayOf(result.checks, checkJson)},
            {"notes", arrayOf(result.notes, [](const Message& note) { return inWords(note); })},
            {"verdict", result.certificate ? Json(verdictOf(*result.certificate)) : Json()},
            {"certificate", pathJson(file)}};
}

Message subjectOf(const AnyCertificate& any)
{
    if (const auto* one = std::get_if<Certificate>(&any))
        return text::verifyOfHarness(one->plan, verdictOf(any));
    return text::verifyOfSuite(std::get<SuiteCertificate>(any).target, verdictOf(any));
}

Page pageOf(const Verification& result, bool verbose)
{
    Page page;
    page.line({result.valid() ? Span(text::verifyValid(), Tone::Good)
                              : Span(text::verifyNotValid(), Tone::Bad),
               result.certificate ? subjectOf(*result.certificate) : text::verifyUnreadable()});
    page.gap();
    std::vector<Row> rows;
    for (const AspectCheck& check : result.checks)
        rows.push_back({titleOf(check.aspect), outcomeSpan(check.outcome), check.account});
    page.table({{}, {}, {}}, std::move(rows), 2);

    const std::size_t limit = listLimit(verbose);
    if (!result.valid())
        page.heading(text::verifyProblems(result.problems.size()));
    for (const VerifyProblem& problem : firstOf(result.problems, limit))
        page.line({{titleOf(problem.aspect), Tone::Bad}, problem.message}, 2);
    page.noteCut(result.problems.size(), std::min(limit, result.problems.size()), 2);
    if (!result.notes.empty())
        page.heading(text::verifyNotes());
    for (const Message& note : firstOf(result.notes, limit))
        page.paragraph(note, 2);
    page.noteCut(result.notes.size(), std::min(limit, result.notes.size()), 2);
    return page;
}

} // namespace

Answer runVerify(const Invocation& invocation, const Backends& backends, const Job& job)
{
    const VerifyRequest request = requestOf(invocation);
    const Verification result = verify(request, backends, job);
    return {yesIf(result.valid()), jsonOf(result, request.certificate),
            pageOf(result, invocation.isVerbose())};
}

} // namespace assay::cli
