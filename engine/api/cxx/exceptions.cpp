#include "engine/api/cxx/exceptions.h"

#include "engine/api/call_graph.h"

#include <algorithm>
#include <sstream>

namespace assay {
namespace {

// `lineage` is the thrown type and then its ancestors, one on each line.
std::optional<std::string> typeToCatch(const std::string& lineage, const CxxDeclarations& cxx)
{
    std::vector<std::string> types;
    std::istringstream lines(lineage);
    for (std::string type; std::getline(lines, type);)
        types.push_back(type);
    if (types.empty() || std::ranges::count(types, "std::bad_alloc") > 0)
        return std::nullopt;
    if (const auto root = std::ranges::find_first_of(types, cxx.exceptions); root != types.end())
        return *root;
    const auto own = std::find_if(types.rbegin(), types.rend(), [&](const std::string& type) {
        return cxx.classes.contains(type);
    });
    if (own != types.rend())
        return *own;
    const auto nameable = std::ranges::find_if(types, [](const std::string& type) {
        return type.starts_with("std::") || typeFromSpelling(type).base != BaseType::Unknown;
    });
    return nameable == types.end() ? std::nullopt : std::optional(*nameable);
}

std::set<std::string> thrownIn(const Body& body, const CxxDeclarations& cxx)
{
    std::set<std::string> thrown;
    for (const Operation& operation : body.operations) {
        const auto* call = std::get_if<flow::Invoke>(&operation);
        if (call == nullptr || !call->callee.starts_with(throwPrefix))
            continue;
        if (const auto type = typeToCatch(call->callee.substr(throwPrefix.size()), cxx))
            thrown.insert(*type);
    }
    return thrown;
}

} // namespace

void learnExceptions(HeaderReading& headers, std::vector<Definitions> sources)
{
    const bool hasSources = !sources.empty();
    sources.push_back(headers.definitions);
    const CallGraph graph(std::move(sources));
    std::vector<std::set<std::string>> thrown;
    for (const Body& body : graph.bodies())
        thrown.push_back(thrownIn(body, headers.cxx));

    for (ApiFunction& each : headers.api.functions) {
        const std::string key = each.function.key();
        if (!headers.cxx.mayThrow.contains(key))
            continue;
        const auto renamed = headers.bodyKeys.find(key);
        const auto body = graph.find(renamed == headers.bodyKeys.end() ? key : renamed->second);
        const std::set<int> reached = body ? graph.reachableFrom(*body) : std::set<int>();
        std::set<std::string> types;
        for (const int function : reached)
            types.insert(thrown[function].begin(), thrown[function].end());
        // What a template calls is known only in part.
        if (!hasSources || !body || renamed != headers.bodyKeys.end())
            types.insert(headers.cxx.exceptions.begin(), headers.cxx.exceptions.end());
        each.function.declaredExceptions.assign(types.begin(), types.end());
    }
}

} // namespace assay
