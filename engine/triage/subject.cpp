#include "engine/triage/subject.h"

#include "engine/build/evidence.h"
#include "engine/certify/builds.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/platforms/foreign_program.h"
#include "engine/program/program_replayer.h"
#include "engine/triage/jvm/exception_rulings.h"
#include "engine/triage/jvm/java_harness.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/message/texts/triage.def"
#include "model/version.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay {
namespace {

std::string buildKey(const Flavour& flavour, const Driver& driver, const SourceFile& harness)
{
    std::vector<std::string> parts{
        fmt::format("{}|{}|{}|{}|{}|{}", fmt::join(flavour.sanitizers, ","), flavour.optimisation,
                    flavour.countsEdges, flavour.countsRegions, fmt::join(flavour.moreFlags, " "),
                    fmt::join(driver.linkFlags, " ")),
        harness.name, harness.text};
    for (const SourceFile& source : driver.sources)
        parts.push_back(source.text);
    return sha256OfParts(parts);
}

// A copy is compiled, and its frames are to name the user's own file.
SourceFile standingFor(SourceFile harness, const std::string& file)
{
    std::string quoted;
    for (const unsigned char byte : file)
        quoted += fmt::format("\\{:03o}", byte);
    harness.text.insert(0, "#line 1 \"" + quoted + "\"\n");
    return harness;
}

} // namespace

struct TriageSubject::Slot {
    std::mutex mutex;
    std::optional<ForeignProgram> foreign;
    std::optional<SubjectProgram> program;
    std::optional<Error> failure;
};

TriageSubject::TriageSubject(FindingOrigin origin, Backends backends, const Path& cacheFolder,
                             int workers)
    : m_origin(std::move(origin)),
      m_backends(backendsFor(std::move(backends), m_origin.target)),
      m_builds(std::make_unique<Builds>(m_origin.target, m_backends, cacheFolder, workers)),
      m_scratchParent(m_builds->newFolder())
{
    makeFolder(m_scratchParent);
    if (m_origin.kind == SubjectKind::Plan) {
        m_plan = parsePlan(m_origin.text, m_origin.name);
        m_plan->target = m_origin.target;
        m_emitted = emitPlan(*m_plan, m_backends);
        m_harness = m_emitted->harness;
    } else if (m_origin.kind == SubjectKind::Harness && isJvm(m_origin.target)) {
        m_harness = {m_origin.name, m_origin.text};
    } else if (m_origin.kind == SubjectKind::Harness) {
        m_harness = {
            harnessFileName({.language = Path(m_origin.name).extension() == ".c" ? Language::C
                                                                                 : Language::Cxx}),
            m_origin.text};
    }
    m_rulings = std::make_unique<ExceptionRulings>(
        m_origin.target, plan(),
        isJvm(m_origin.target) ? m_backends.jvm->classReader.get() : nullptr);
    const bool isLibFuzzer = m_origin.kind == SubjectKind::LibFuzzer;
    m_usersOwn = {{m_origin.file}, isLibFuzzer ? Feeding::LibFuzzer : Feeding::Arguments};
    if (const auto& program = m_origin.target.program) {
        m_backends.replayer = std::make_shared<ProgramReplayer>(
            ProgramSetting{m_origin.target, m_origin.knobs, m_backends, cacheFolder});
        if (program->kind == ProgramKind::Closed)
            m_usersOwn.feeding = Feeding::ForkServer;
    }
}

TriageSubject::~TriageSubject() = default;

const Plan* TriageSubject::plan() const
{
    return m_plan ? &*m_plan : nullptr;
}

const Emitted* TriageSubject::emitted() const
{
    return m_emitted ? &*m_emitted : nullptr;
}

const SourceFile* TriageSubject::harness() const
{
    return m_harness ? &*m_harness : nullptr;
}

Flavour TriageSubject::flavour() const
{
    Flavour flavour = Flavour::of(m_origin.knobs);
    flavour.countsEdges = false;
    return flavour;
}

const SubjectProgram& TriageSubject::program(const Job& job)
{
    if (m_harness)
        return build(flavour(), m_backends.replayer->driver(), *m_harness, job);
    if (m_origin.kind == SubjectKind::Log)
        throw Error(ErrorKind::BadInput, text::subjectIsLog());
    if (std::error_code ignored; !std::filesystem::exists(m_origin.file, ignored))
        throw Error(ErrorKind::BadInput, text::subjectGone(m_origin.file));
    return m_usersOwn;
}

ProgramOrWhyNot TriageSubject::programIn(const Flavour& flavour, const Job& job,
                                         const std::optional<Driver>& driver,
                                         const std::optional<SourceFile>& harness)
{
    if (!m_harness)
        return m_origin.kind == SubjectKind::Log ? text::subjectIsLog()
                                                 : text::subjectIsBuilt(m_origin.name);
    try {
        return &build(flavour, driver ? *driver : m_backends.replayer->driver(),
                      harness ? *harness : *m_harness, job);
    } catch (const Error& error) {
        return error.message();
    }
}

ReplayTarget TriageSubject::replayTarget(const SubjectProgram& program) const
{
    if (program.abroad != nullptr)
        return *program.abroad;
    Knobs knobs = m_origin.knobs;
    if (program.library != nullptr)
        knobs.sanitizers = program.library->flavour.sanitizers;
    return {.runnable = {*m_backends.device, program.program.file, knobs, m_scratchParent},
            .feeding = program.feeding,
            .arguments = m_origin.arguments};
}

FindingOrigin TriageSubject::recordedOrigin(const Job& job)
{
    FindingOrigin recorded = m_origin;
    recorded.assayVersion = assayVersion();
    if (m_origin.kind == SubjectKind::Log)
        return recorded;
    const SubjectProgram& built = program(job);
    const Device& device = *m_backends.device;
    if (built.abroad == nullptr)
        recorded.platform = device.platform();
    if (!m_harness) {
        recorded.programSha256 = digestOfFile(m_origin.file).value_or("");
        return recorded;
    }
    std::vector<FileDigest> inputs = built.library->inputs;
    inputs.insert(inputs.end(), built.program.inputs.begin(), built.program.inputs.end());
    recorded.build = {.compiler = built.library->compiler,
                      .flags = built.library->flags,
                      .inputs = sortedByPath(std::move(inputs)),
                      .harnessSha256 = sha256(m_harness->text),
                      .device = device.name(),
                      .sandboxed = device.sandboxed()};
    return recorded;
}

const SubjectProgram& TriageSubject::build(const Flavour& flavour, const Driver& driver,
                                           const SourceFile& harness, const Job& job)
{
    std::unique_lock slotsLock(m_mutex);
    std::unique_ptr<Slot>& found = m_slots[buildKey(flavour, driver, harness)];
    if (!found)
        found = std::make_unique<Slot>();
    Slot& slot = *found;
    slotsLock.unlock();

    const std::scoped_lock lock(slot.mutex);
    if (slot.failure)
        throw Error(*slot.failure);
    if (slot.program)
        return *slot.program;
    try {
        const bool isUsersOwn =
            m_origin.kind == SubjectKind::Harness && harness.text == m_origin.text;
        const bool isUsersFile = isUsersOwn && !m_origin.file.empty() && !isJvm(m_origin.target);
        if (isOfOtherPlatform(m_origin, m_backends)) {
            const CrossSources sources{harness, m_builds->cacheFolder(), m_builds->newFolder()};
            slot.foreign.emplace(m_origin, flavour, driver, sources, m_backends, job);
            return slot.program.emplace(slot.foreign->program());
        }
        const BuiltLibrary& library = m_builds->library(flavour, job);
        Program program = m_backends.toolchain->buildProgram(
            library, isUsersFile ? standingFor(harness, m_origin.file) : harness, driver,
            m_builds->newFolder(), job.stop);
        if (isUsersFile)
            program.harnessSource = m_origin.file;
        else if (isUsersOwn && isJvm(m_origin.target))
            program.harnessSource = sourceOfJavaHarness(m_origin);
        return slot.program.emplace(
            SubjectProgram{std::move(program), Feeding::ForkServer, &library});
    } catch (const Error& error) {
        slot.failure = error;
        throw;
    }
}

} // namespace assay
