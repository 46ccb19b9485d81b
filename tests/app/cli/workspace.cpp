#include "tests/app/cli/workspace.h"

#include "backends/process/process.h"
#include "model/format/plan_file.h"
#include "tests/support/example_library.h"

namespace assay::test {

Workspace::Workspace() : m_path(m_scratch / "mon répertoire")
{
    makeFolder(m_path);
}

std::string Workspace::save(const Plan& plan) const
{
    const std::string name = "le plan é.json";
    writeFile(m_path / name, planToJson(plan));
    return name;
}

RunResult Workspace::run(const Words& arguments) const
{
    return execute(assayCommand(arguments));
}

Reply Workspace::ask(Words arguments) const
{
    arguments.insert(arguments.begin(), "--json");
    const RunResult result = run(arguments);
    return {result.code, nlohmann::json::parse(result.output), result.errors};
}

RunResult Workspace::execute(const Words& command) const
{
    return runProcess({.arguments = command, .environment = environment, .workFolder = m_path}, {});
}

Words assayCommand(const Words& arguments)
{
    Words command{companionProgram("assay")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

Plan leakingPlan()
{
    Plan plan = examplePlan();
    std::erase_if(plan.body, [](const Step& step) { return step.id == "free"; });
    return plan;
}

bool mentions(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool isAbsoluteFile(const nlohmann::json& path)
{
    const Path file = path.get<std::string>();
    return file.is_absolute() && is_regular_file(file);
}

nlohmann::json itemWith(const nlohmann::json& array, const std::string& key,
                        const std::string& value)
{
    for (const nlohmann::json& item : array) {
        if (item.at(key) == value)
            return item;
    }
    throw std::out_of_range("no " + key + " is " + value + " in " + array.dump());
}

} // namespace assay::test
