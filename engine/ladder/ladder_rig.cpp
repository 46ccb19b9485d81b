#include "engine/ladder/ladder_rig.h"

#include "engine/api/library.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/ladder.def"

namespace assay {
namespace {

bool asksForSanitizer(const std::string& flag)
{
    return flag.starts_with("-fsanitize");
}

// Returns whether it had any.
bool dropSanitizerFlags(Target& target)
{
    std::size_t dropped = std::erase_if(target.cflags, asksForSanitizer) +
                          std::erase_if(target.linkLibs, asksForSanitizer);
    for (auto& [source, flags] : target.sourceFlags)
        dropped += std::erase_if(flags, asksForSanitizer);
    return dropped > 0;
}

TargetRequest requestToRead(const Target& target, const std::vector<std::string>& headers)
{
    return {.name = target.name,
            .headers = headers,
            .sources = target.sources,
            .includeDirs = target.includeDirs,
            .cflags = target.cflags,
            .language = target.language == Language::Cxx ? target.language.known() : std::nullopt};
}

} // namespace

Flavour plainFlavour(std::string optimisation, std::vector<std::string> moreFlags)
{
    return {.optimisation = std::move(optimisation),
            .countsEdges = false,
            .moreFlags = std::move(moreFlags)};
}

LadderRig::LadderRig(TriageSubject& subject, IgnoredFrames ignored)
    : m_subject(subject), m_ignored(std::move(ignored))
{
}

bool LadderRig::hasSanitizer(std::string_view name) const
{
    return isBuiltByAssay() && usesSanitizer({.sanitizers = m_subject.flavour().sanitizers}, name);
}

bool LadderRig::isSame(const CrashRecord& one, const CrashRecord& other) const
{
    return isSameFault(one, other, m_ignored);
}

LadderBuild LadderRig::first(const Job& job)
{
    return ready(m_subject, m_subject.program(job));
}

LadderBuild LadderRig::build(const Flavour& flavour, const Job& job,
                             const std::optional<Driver>& driver,
                             const std::optional<SourceFile>& harness)
{
    if (!isBuiltByAssay())
        throw Error(ErrorKind::CannotRun, text::ladderNeedsSources());
    TriageSubject& subject = flavour.sanitizers.empty() ? withoutSanitizerFlags(job) : m_subject;
    const ProgramOrWhyNot program = subject.programIn(flavour, job, driver, harness);
    if (const auto* why = std::get_if<Message>(&program))
        throw Error(ErrorKind::CannotRun, *why);
    return ready(subject, *std::get<const SubjectProgram*>(program));
}

Driver LadderRig::driverWith(Instrument instrument, std::string_view more) const
{
    Driver driver = backends().replayer->driver();
    driver.sources.push_back(backends().replayer->sourceOf(instrument));
    driver.sources.back().text += more;
    return driver;
}

const Api* LadderRig::apiOf(const std::vector<std::string>& headers, const Job& job)
{
    const std::scoped_lock lock(m_apisMutex);
    if (!m_apis.contains(headers)) {
        try {
            const TargetRequest request = requestToRead(m_subject.origin().target, headers);
            m_apis[headers] = readLibrary(request, 0, backends(), {job.stop}).api;
        } catch (const Error&) {
            m_apis[headers] = std::nullopt;
        }
    }
    const std::optional<Api>& api = m_apis.at(headers);
    return api ? &*api : nullptr;
}

LadderBuild LadderRig::ready(TriageSubject& subject, const SubjectProgram& program)
{
    const std::scoped_lock lock(m_mutex);
    const auto namer =
        m_namers.try_emplace(&program, *backends().toolchain, program.program, subject.emitted());
    return {program, subject.replayTarget(program), namer.first->second};
}

TriageSubject& LadderRig::withoutSanitizerFlags(const Job& job)
{
    FindingOrigin origin = m_subject.origin();
    if (!dropSanitizerFlags(origin.target))
        return m_subject;
    const Path cache = m_subject.program(job).library->cacheFolder;
    const std::scoped_lock lock(m_mutex);
    if (!m_bare)
        m_bare = std::make_unique<TriageSubject>(std::move(origin), backends(), cache, 0);
    return *m_bare;
}

} // namespace assay
