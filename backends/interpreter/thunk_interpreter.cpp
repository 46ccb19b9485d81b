#include "backends/interpreter/thunk_interpreter.h"

#include "backends/interpreter/batch.h"
#include "backends/interpreter/lowering.h"
#include "model/message/texts/interpret.def"

namespace assay {
namespace {

using namespace interpreter;

class ThunkStage final : public Stage {
public:
    ThunkStage(ThunkProgram program, Path folder, Backends backends)
        : m_program(std::move(program)),
          m_folder(std::move(folder)),
          m_backends(std::move(backends))
    {
    }

    const std::map<std::string, Message>& unusable() const override { return m_program.unusable; }
    std::size_t edgeCount() const override { return m_program.description.edge_count; }
    const Program& program() const override { return m_program.program; }

    std::vector<Tryout> tryOut(std::span<const Candidate> candidates,
                               std::span<const std::string> inputs,
                               const std::stop_token& stop) const override
    {
        return tryBatch(m_program, candidates, inputs, *m_backends.device, m_folder, stop);
    }

    FuzzRun fuzz(const Plan& plan, const FuzzRequest& request,
                 const std::stop_token& stop) const override
    {
        const ScratchFolder folder(m_folder);
        FuzzRun run = m_backends.fuzzer->fuzz(runnableOf(plan, folder.path()), request, stop);
        for (Report& report : run.reports)
            dropRuntimeFrames(m_program, report);
        return run;
    }

    TrackedRun track(const Plan& plan, const Itinerary& itinerary,
                     const std::stop_token& stop) const override
    {
        const ScratchFolder folder(m_folder);
        TrackedRun track =
            m_backends.fuzzer->track(runnableOf(plan, folder.path()), itinerary, stop);
        for (Report& report : track.reports)
            dropRuntimeFrames(m_program, report);
        return track;
    }

private:
    // The program looks for its plan beside the name that it was started by.
    Runnable runnableOf(const Plan& plan, const Path& folder) const
    {
        CodeWriter code(sizeof(code_plan));
        const code_plan lowered = lowerPlan(plan, m_program, code);
        writeFile(folder / "harness.plan", code.withRoot(lowered));
        std::error_code failure;
        std::filesystem::create_symlink(program().file, folder / "harness", failure);
        if (failure)
            throw Error(ErrorKind::CannotRun, text::interpreterFailed(m_program.targetName),
                        {{}, failure.message()});
        return {*m_backends.device, folder / "harness", plan.knobs, folder};
    }

    ThunkProgram m_program;
    Path m_folder;
    Backends m_backends;
};

} // namespace

std::unique_ptr<Stage> ThunkInterpreter::prepare(const BuiltLibrary& library,
                                                 const Repertoire& repertoire, const Path& folder,
                                                 const Backends& backends, const Job& job) const
{
    job.stage(text::preparingInterpreter(library.target.name));
    const Path home = absolutePath(folder);
    return std::make_unique<ThunkStage>(
        buildThunkProgram(library, repertoire, home, backends, job.stop), home, backends);
}

} // namespace assay
