#include "tests/support/staged_library.h"

#include "app/wiring/wiring.h"
#include "backends/devices/local_device.h"

#include <fmt/format.h>

namespace assay::test {
namespace {

constexpr const char* opening = R"(#include "lib.h"
#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define SAY(...) do {{ int log = open("{}", O_WRONLY | O_CREAT | O_APPEND, 0600); \
  dprintf(log, __VA_ARGS__); close(log); }} while (0)
)";

} // namespace

StagedLibrary::StagedLibrary(std::string_view header, std::string_view source, Language language)
    : m_backends(wireBackends())
{
    m_backends.device = std::make_shared<LocalDevice>(Sandboxing::Off); // for the log
    const Path sourceFile = m_folder / (language == Language::Cxx ? "lib.cpp" : "lib.c");
    writeFile(m_folder / "lib.h",
              "#pragma once\n#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n" +
                  std::string(header) + "\n");
    writeFile(sourceFile, fmt::format(opening, (m_folder / "log").string()) + std::string(source));
    const TargetRequest request{
        .headers = {m_folder / "lib.h"}, .sources = {sourceFile}, .language = language};
    m_library = readLibrary(request, 1, m_backends, {});
    m_built = m_backends.toolchain->buildLibrary(m_library.target, Flavour::of({}),
                                                 m_folder / "cache", 1, {});
}

PlanBuilder StagedLibrary::plan() const
{
    PlanBuilder builder;
    builder.target(m_library.target);
    for (const ApiFunction& each : api().functions)
        builder.declare({each.function});
    return builder;
}

const Function& StagedLibrary::function(std::string_view key) const
{
    if (const ApiFunction* exact = api().function(key))
        return exact->function;
    std::string keys;
    for (const ApiFunction& each : api().functions) {
        if (each.function.key().starts_with(key))
            return each.function;
        keys += "\n" + each.function.key();
    }
    throw std::out_of_range(fmt::format("no function {} among{}", key, keys));
}

CallBuilder StagedLibrary::call(std::string id, std::string_view key,
                                const std::vector<Value>& values) const
{
    return {std::move(id), function(key), values};
}

std::unique_ptr<Stage> StagedLibrary::prepare(std::span<const Plan> plans) const
{
    return m_backends.interpreter->prepare(m_built, {api(), plans}, freshFolder(), m_backends, {});
}

ReplayRun StagedLibrary::emitAndReplay(const Plan& plan, std::span<const std::string> inputs) const
{
    const Path folder = freshFolder();
    const Program program = m_backends.toolchain->buildProgram(
        m_built, emitPlan(plan, m_backends).harness, m_backends.fuzzer->driver(), folder, {});
    return m_backends.fuzzer->replay({*m_backends.device, program.file, plan.knobs, folder}, inputs,
                                     Seconds(20), {});
}

std::string StagedLibrary::takeLog() const
{
    const Path file = m_folder / "log";
    std::string log = std::filesystem::exists(file) ? readBytes(file) : "";
    std::filesystem::remove(file);
    return log;
}

Path StagedLibrary::freshFolder() const
{
    const Path folder = m_folder / std::to_string(m_folders++);
    makeFolder(folder);
    return folder;
}

Candidate candidateFor(const Plan& plan, std::size_t inputs)
{
    Candidate candidate{.plan = plan, .time = Seconds(60), .timeEach = Seconds(20)};
    for (std::size_t input = 0; input < inputs; ++input)
        candidate.runs.push_back({input});
    return candidate;
}

Tryout tryOne(const Stage& stage, const Candidate& candidate, std::span<const std::string> inputs)
{
    Tryout tryout = stage.tryOut({&candidate, 1}, inputs, {}).front();
    if (tryout.refusal)
        throw std::runtime_error(inWords(*tryout.refusal));
    return tryout;
}

} // namespace assay::test
