// What the server offers, as data. A tool's arguments give both its schema and their check.
#pragma once

#include "app/mcp/root.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "engine/jobs/requests.h"
#include "model/format/json/json_text.h"
#include "model/verdict/verdict.h"

#include <set>

namespace assay::mcp {

enum class Ring { RunsNothing, ReadsRoot, BuildsAndRuns };

// What the user started the server with. No call changes it.
struct Permissions {
    Ring ring = Ring::ReadsRoot;
    Root root;
    RunOptions options;
    std::string model; // may be empty
};

// Calls run one after another.
struct ToolSetting {
    const Permissions permissions;
    const Backends& backends;
    std::set<std::string> proposed; // digests of the plans that Assay's own producers made
};

enum class ArgumentType { Text, Texts, Count, Switch, Object };

struct ToolArgument {
    std::string_view name;
    ArgumentType type{};
    std::string_view description;
    bool isRequired = false;
};

// Its words are for a model, and are not translated.
struct Tool {
    std::string_view name;
    Ring ring{};
    std::string_view description;
    std::vector<ToolArgument> arguments;
    Json (*run)(const Json& arguments, ToolSetting& setting, const Job& job) = nullptr;
};

std::vector<Tool> referenceTools();
std::vector<Tool> libraryTools();
std::vector<Tool> planTools();
std::vector<Tool> allTools(); // by ring

Json listingOf(const Tool& tool);

// Throws Refusal if it is above the ring, and Error for arguments that do not fit or as it does.
Json callTool(const Tool& tool, const Json& arguments, ToolSetting& setting, const Job& job);

std::vector<std::string> textsIn(const Json& arguments, std::string_view name);
Json blockingJson(const GateResults& gates);

} // namespace assay::mcp
