// A scratch folder in which tests run the real `assay` program. Its path has a space and an accent.
#pragma once

#include "engine/run/command.h"
#include "model/plan/plan.h"

#include <nlohmann/json.hpp>

namespace assay::test {

using Words = std::vector<std::string>;

struct Reply {
    int exitCode = 0;
    nlohmann::json json; // all of standard output
    std::string errors;
};

class Workspace {
public:
    Workspace();

    const Path& path() const { return m_path; }
    Path operator/(const Path& name) const { return m_path / name; }

    // Returns the file's name.
    std::string save(const Plan& plan) const;

    RunResult run(const Words& arguments) const;
    Reply ask(Words arguments) const; // with --json

    // Any program, in this folder.
    RunResult execute(const Words& command) const;

    std::map<std::string, std::string> environment;

private:
    ScratchFolder m_scratch;
    Path m_path;
};

Words assayCommand(const Words& arguments);

// The example's plan, with the release of its document left out.
Plan leakingPlan();

bool mentions(std::string_view text, std::string_view part);
bool isAbsoluteFile(const nlohmann::json& path);

// The item of a JSON array that has this value under `key`. Throws if there is none.
nlohmann::json itemWith(const nlohmann::json& array, const std::string& key,
                        const std::string& value);

} // namespace assay::test
