#include "app/mcp/tool.h"

#include "engine/ordering.h"
#include "model/message/texts/tool_server.def"

#include <fmt/format.h>

namespace assay::mcp {
namespace {

Json schemaOfType(ArgumentType type)
{
    switch (type) {
    case ArgumentType::Text:
        return {{"type", "string"}};
    case ArgumentType::Texts:
        return {{"type", "array"}, {"items", {{"type", "string"}}}};
    case ArgumentType::Count:
        return {{"type", "number"}, {"minimum", 0}, {"maximum", INT32_MAX}};
    case ArgumentType::Switch:
        return {{"type", "boolean"}};
    case ArgumentType::Object:
        break;
    }
    return {{"type", "object"}};
}

bool hasType(const Json& value, ArgumentType type)
{
    switch (type) {
    case ArgumentType::Text:
        return value.is_string();
    case ArgumentType::Texts:
        return value.is_array() && std::all_of(value.begin(), value.end(),
                                               [](const Json& each) { return each.is_string(); });
    case ArgumentType::Count:
        return value.is_number() && value.get<double>() >= 0 && value.get<double>() <= INT32_MAX;
    case ArgumentType::Switch:
        return value.is_boolean();
    case ArgumentType::Object:
        break;
    }
    return value.is_object();
}

void checkArguments(const Tool& tool, const Json& arguments)
{
    for (const auto& given : arguments.items()) {
        const auto known = std::ranges::find(tool.arguments, given.key(), &ToolArgument::name);
        if (known == tool.arguments.end())
            throw Error(ErrorKind::BadInput, text::mcpArgumentUnknown(tool.name, given.key()));
        if (!hasType(given.value(), known->type))
            throw Error(
                ErrorKind::BadInput,
                text::mcpArgumentType(tool.name, given.key(), schemaOfType(known->type).dump()));
    }
    for (const ToolArgument& argument : tool.arguments) {
        if (argument.isRequired && !arguments.contains(argument.name))
            throw Error(ErrorKind::BadInput, text::mcpArgumentMissing(tool.name, argument.name));
    }
}

} // namespace

std::vector<Tool> allTools()
{
    std::vector<Tool> tools;
    for (const auto group : {referenceTools, libraryTools, planTools})
        std::ranges::move(group(), std::back_inserter(tools));
    sortStably(tools, [](const Tool& tool) { return tool.ring; });
    return tools;
}

Json listingOf(const Tool& tool)
{
    Json schema{{"type", "object"},
                {"properties", Json::object()},
                {"required", Json::array()},
                {"additionalProperties", false}};
    for (const ToolArgument& argument : tool.arguments) {
        Json& property = schema["properties"][argument.name];
        property = schemaOfType(argument.type);
        property["description"] = argument.description;
        if (argument.isRequired)
            schema["required"].push_back(argument.name);
    }
    return {
        {"name", tool.name},
        {"description", fmt::format("[ring {}] {}", static_cast<int>(tool.ring), tool.description)},
        {"inputSchema", schema},
        {"annotations",
         {{"readOnlyHint", tool.ring != Ring::BuildsAndRuns},
          {"destructiveHint", false},
          {"openWorldHint", false}}}};
}

Json callTool(const Tool& tool, const Json& arguments, ToolSetting& setting, const Job& job)
{
    const Ring allowed = setting.permissions.ring;
    if (tool.ring > allowed)
        throw Refusal(
            text::mcpAboveRing(tool.name, static_cast<int>(tool.ring), static_cast<int>(allowed)));
    checkArguments(tool, arguments);
    return tool.run(arguments, setting, job);
}

std::vector<std::string> textsIn(const Json& arguments, std::string_view name)
{
    return arguments.value(std::string(name), std::vector<std::string>());
}

Json blockingJson(const GateResults& gates)
{
    Json blocking = Json::array();
    for (const GateResult& gate : gates) {
        for (const Violation& each : gate.violations()) {
            if (each.severity == Severity::Block)
                blocking.push_back({{"code", each.code},
                                    {"at", each.place.id},
                                    {"message", inWords(each.message)},
                                    {"fix", inWords(each.fix.advice)}});
        }
    }
    return blocking;
}

} // namespace assay::mcp
