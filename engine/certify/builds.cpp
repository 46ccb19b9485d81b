#include "engine/certify/builds.h"

namespace assay {
namespace {

// A program that was killed leaves its scratch folder behind. None in use is this old.
Path sweptScratchParent(const Path& cacheFolder)
{
    namespace fs = std::filesystem;
    Path parent = cacheFolder / "scratch";
    const auto tooOld = fs::file_time_type::clock::now() - std::chrono::days(7);
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
        if (entry.last_write_time(ignored) < tooOld)
            fs::remove_all(entry.path(), ignored);
    }
    return parent;
}

} // namespace

Builds::Builds(Target target, Backends backends, const Path& cacheFolder, int workers)
    : m_target(std::move(target)),
      m_backends(std::move(backends)),
      m_cacheFolder(cacheFolder),
      m_workers(workers),
      m_folder(sweptScratchParent(cacheFolder))
{
}

const BuiltLibrary& Builds::library(const Flavour& flavour, const Job& job)
{
    const std::scoped_lock lock(m_librariesMutex);
    if (!m_libraries.contains(flavour))
        m_libraries[flavour] =
            m_backends.toolchain->buildLibrary(m_target, flavour, m_cacheFolder, m_workers, job);
    return m_libraries.at(flavour);
}

const BuiltHarness& Builds::harness(const BuiltLibrary& library, const Emitted& emitted,
                                    const Job& job)
{
    std::unique_lock lock(m_harnessesMutex);
    for (const BuiltHarness& built : m_harnesses) {
        if (&built.library == &library && built.emitted.harness.text == emitted.harness.text &&
            std::ranges::equal(built.emitted.spans, emitted.spans, {}, &LineSpan::place,
                               &LineSpan::place))
            return built;
    }
    lock.unlock();

    Program program = m_backends.toolchain->buildProgram(
        library, emitted.harness, m_backends.fuzzer->driver(), newFolder(), job.stop);
    lock.lock();
    m_harnesses.push_back({library, emitted, std::move(program)});
    return m_harnesses.back();
}

const Stage& Builds::stage(const BuiltHarness& built, const Plan& plan, const Job& job)
{
    std::unique_lock lock(m_stagesMutex);
    if (const auto known = m_stages.find(&built); known != m_stages.end())
        return *known->second;
    lock.unlock();

    const Api none;
    std::unique_ptr<Stage> made = m_backends.interpreter->prepare(
        built.library, {none, {&plan, 1}}, newFolder(), m_backends, Job{job.stop});
    lock.lock();
    return *m_stages.emplace(&built, std::move(made)).first->second;
}

Path Builds::newFolder()
{
    return m_folder / std::to_string(++m_folders);
}

} // namespace assay
