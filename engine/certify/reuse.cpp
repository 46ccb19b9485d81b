#include "engine/certify/reuse.h"

#include "engine/build/evidence.h"
#include "engine/certify/certify.h"
#include "engine/certify/recipe.h"
#include "engine/dynamic_gates/peers.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/device.h"
#include "engine/run/fuzzer.h"
#include "engine/seeds/seeds.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/version.h"

#include <fmt/ranges.h>

namespace assay {
namespace {

std::vector<std::string> optionWords(const CertifyRequest& request)
{
    std::vector<std::string> options{
        fmt::format("{} {} {} {}", request.campaignSeconds, request.options.seed, request.force,
                    request.positiveControl),
        sha256OfParts(request.platforms), sha256OfParts(request.validInputs)};
    for (const Detector profile : request.profiles)
        options.emplace_back(wordFor(profile));
    return options;
}

std::vector<std::string> machineOf(const Target& target, const Backends& backends,
                                   const std::stop_token& stop)
{
    const Device& device = *backends.device;
    std::vector<std::string> machine{
        std::string(assayVersion()), backends.fuzzer->name(), device.name(), device.platform(),
        fmt::format("{} {} {}", device.sandboxed(), backends.interpreter != nullptr,
                    backends.siteReader != nullptr)};
    if (isJvm(target))
        return machine; // the library's key has the JDK and Jazzer, which are slow to ask again
    for (const ToolStatus& tool : backends.toolchain->tools(stop))
        machine.push_back(fmt::format("{} {} {}", tool.name, tool.present, tool.version));
    return machine;
}

// The archive is named by all that its objects were made from, the system's headers included.
std::string keyOf(const BuiltLibrary& library)
{
    return assay::keyOf({library.compiler, sha256OfParts(library.flags),
                         library.archive.value_or(Path()).filename()},
                        library.inputs);
}

} // namespace

Reuse::Reuse(const StoredPlan& stored, const CertifyRequest& request, const Backends& backends,
             Project& project, const Job& job)
    : m_stored(stored), m_project(project)
{
    const Plan& plan = stored.plan;
    const InputSet seeds = inputSetOf(findValidInputs(plan.target, request.validInputs));
    const BuiltLibrary library = backends.toolchain->buildLibrary(
        plan.target, Flavour::of(plan.knobs), project.cacheFolder(), request.options.jobs, job);
    std::vector<std::string> peers;
    for (const Plan& peer : peersOf(plan, project))
        peers.push_back(planDigest(peer));
    m_note = project.cacheFolder() / "certified-1" /
             sha256OfParts({planDigest(plan), keyOf(library), seeds.sha256, sha256OfParts(peers),
                            sha256OfParts(optionWords(request)),
                            sha256OfParts(machineOf(plan.target, backends, job.stop))});
}

std::optional<StoredCertificate> Reuse::certificate() const
{
    if (std::error_code gone; !std::filesystem::is_regular_file(m_note, gone))
        return std::nullopt;
    std::optional<StoredCertificate> stored = m_project.certificate(m_stored.id);
    if (!stored || digestOfFile(stored->file) != readBytes(m_note) ||
        whyStale(stored->certificate, m_stored.plan))
        return std::nullopt;
    return stored;
}

void Reuse::remember(const Path& certificateFile) const
{
    writeFile(m_note, digestOfFile(certificateFile).value_or(""));
}

} // namespace assay
