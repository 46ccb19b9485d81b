// One attempt to configure a project with one build system.
#pragma once

#include "backends/process/tool.h"
#include "engine/target/build_systems.h"

namespace assay {

class Configuring {
public:
    Configuring(std::string system, const BuildPlace& place, const Device& device, const Job& job);

    const BuildPlace& place() const { return m_place; }

    // On the device, starting in `folder`. All the runs share one time limit.
    RunResult attempt(const std::vector<std::string>& arguments, const Path& folder) const;

    // Likewise, and throws Error(BadInput) with the output if it fails.
    RunResult run(const std::vector<std::string>& arguments, const Path& folder) const;

    [[noreturn]] void fail(const std::vector<std::string>& arguments,
                           const RunResult& result) const;

    // Has Ninja make these, as far as it can.
    void generate(const std::vector<std::string>& targets) const;

private:
    std::string m_system;
    const BuildPlace& m_place;
    const Device& m_device;
    const Job& m_job;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

Tool ninjaTool();

// `/a/libfoo.so.1` gives `foo`.
std::string libraryNameOf(const Path& file);

// Adds a word of a link command, if it names a library from outside the project.
void addLinkWord(DescribedLibrary& library, const std::string& word, const BuildPlace& place);

BuildDescription describeCMake(const Configuring& configuring);
BuildDescription describeMeson(const Configuring& configuring);
BuildDescription describeAutotools(const Configuring& configuring);
BuildDescription describeMake(const Configuring& configuring);

} // namespace assay
