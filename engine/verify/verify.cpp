#include "engine/verify/verify.h"

#include "engine/verify/files_check.h"
#include "engine/verify/integrity.h"
#include "engine/verify/rerun.h"
#include "model/message/texts/verify.def"

namespace assay {
namespace {

VerifyRequest withAbsolutePaths(VerifyRequest request)
{
    request.certificate = absolutePath(request.certificate);
    if (request.root.empty())
        return request;
    request.root = absolutePath(request.root);
    if (std::error_code ignored; !std::filesystem::is_directory(request.root, ignored))
        throw Error(ErrorKind::BadInput, text::verifyNoRoot(request.root));
    return request;
}

void add(Verification& verification, const AspectReport& report)
{
    verification.checks.push_back(report.check);
    std::ranges::copy(report.problems, std::back_inserter(verification.problems));
    std::ranges::copy(report.notes, std::back_inserter(verification.notes));
}

void skip(Verification& verification, Aspect aspect, Message why)
{
    verification.checks.push_back({aspect, Outcome::NotRun, std::move(why)});
}

} // namespace

Message titleOf(Aspect aspect)
{
    const std::array titles{text::aspectSeal(), text::aspectSignature(), text::aspectSources(),
                            text::aspectShipped(), text::aspectRerun()};
    return titles.at(static_cast<std::size_t>(aspect));
}

Outcome Verification::outcome(Aspect aspect) const
{
    const auto check = std::ranges::find(checks, aspect, &AspectCheck::aspect);
    return check == checks.end() ? Outcome::NotRun : check->outcome;
}

Verification verify(const VerifyRequest& request, const Backends& backends, const Job& job)
{
    const VerifyRequest settled = withAbsolutePaths(request);
    Integrity integrity = checkIntegrity(settled.certificate, settled.publicKey);
    Verification result{.certificate = std::move(integrity.certificate)};
    add(result, integrity.seal);
    add(result, integrity.signature);
    if (!result.certificate) {
        for (const Aspect aspect : {Aspect::Sources, Aspect::Shipped, Aspect::Rerun})
            skip(result, aspect, text::verifyUnreadable());
        return result;
    }
    add(result, checkSources(*result.certificate, settled, job));
    add(result, checkShipped(*result.certificate, settled.certificate));
    if (!settled.rerun)
        skip(result, Aspect::Rerun, text::rerunNotAsked());
    else if (!result.valid())
        skip(result, Aspect::Rerun, text::rerunNotValid());
    else
        add(result, rerunGates(*result.certificate, settled, backends, job));
    return result;
}

std::vector<std::string> commandFor(const VerifyRequest& request)
{
    std::vector<std::string> words{"assay", "verify", absolutePath(request.certificate)};
    if (!request.root.empty())
        words.insert(words.end(), {"--root", absolutePath(request.root)});
    if (!request.publicKey.empty())
        words.insert(words.end(), {"--key", absolutePath(request.publicKey)});
    if (request.rerun)
        words.emplace_back("--rerun");
    if (request.trust)
        words.emplace_back("--trust");
    if (request.jobs != 0)
        words.insert(words.end(), {"--jobs", std::to_string(request.jobs)});
    return words;
}

} // namespace assay
