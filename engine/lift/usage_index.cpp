#include "engine/lift/usage_index.h"

#include <numeric>

namespace assay::usage {
namespace {

bool acceptsCount(const Function& function, std::size_t arguments)
{
    return function.variadic ? arguments >= function.parameters.size()
                             : arguments == function.parameters.size();
}

} // namespace

Index::Index(const Library& library, const std::vector<File>& files)
    : m_library(library), m_files(files)
{
    for (const ApiFunction& each : library.api.functions) {
        const Function& function = each.function;
        m_functions.emplace(function.symbol, &function);
        if (!function.linkName.empty())
            m_functions.emplace(function.linkName, &function);
    }
    for (const NamedConstant& macro : library.api.macros)
        m_constants.emplace(macro.name, macro.value);
    for (const Enumeration& enumeration : library.api.enumerations) {
        for (const NamedConstant& constant : enumeration.constants)
            m_constants.emplace(constant.name, constant.value);
    }

    for (const File& file : files)
        addRoutinesOf(file);
}

void Index::addRoutinesOf(const File& file)
{
    // A file that defines part of the API is the library's inside, and shows no usage.
    std::set<std::string> inside;
    for (const Routine& routine : file.routines) {
        if (m_functions.contains(routine.name) && !routine.name.starts_with("std::"))
            inside.insert(routine.file);
    }
    for (const Routine& routine : file.routines) {
        if (inside.contains(routine.file) && routine.name != "main")
            continue;
        m_routineNamed.emplace(routine.name, m_routines.size());
        m_routines.push_back({&file, &routine});
        for (const Node& node : routine.body.parts) {
            if (node.syntax == Syntax::Assign && node.parts[0].syntax == Syntax::Variable &&
                node.parts[0].text.find('@') == std::string::npos &&
                !apiCallsOf(node.parts[1]).empty())
                m_setUps.try_emplace({&file, node.parts[0].text}, &node);
        }
    }
}

const Node* Index::setUpOf(const Node& variable, const File& file) const
{
    const auto found = m_setUps.find({&file, variable.text});
    return found == m_setUps.end() ? nullptr : found->second;
}

const Function* Index::functionFor(const Node& call) const
{
    const bool isMangled = call.alias.starts_with("_Z") && m_functions.contains(call.alias);
    const Function* found = nullptr;
    for (auto [each, end] = m_functions.equal_range(isMangled ? call.alias : call.text);
         each != end; ++each) {
        if (!acceptsCount(*each->second, call.parts.size()))
            continue;
        if (found != nullptr && found != each->second)
            return nullptr;
        found = each->second;
    }
    return found;
}

std::vector<ApiCall> Index::apiCallsOf(const Node& call) const
{
    const Function* callee = call.syntax == Syntax::Call ? functionFor(call) : nullptr;
    if (callee == nullptr)
        return {};
    std::vector<ApiCall> calls{{callee, std::vector<std::size_t>(callee->parameters.size())}};
    std::iota(calls.front().positions.begin(), calls.front().positions.end(), 0);

    // A macro that forwards has its parameters named after the callee's.
    const auto macro = m_functions.find(call.alias);
    if (macro == m_functions.end() || macro->second == callee || !macro->second->isInline ||
        !callee->symbol.starts_with(call.alias))
        return calls;
    ApiCall written{macro->second};
    for (const Parameter& parameter : macro->second->parameters) {
        const Parameter* same = callee->parameter(parameter.name);
        if (same == nullptr)
            return calls;
        written.positions.push_back(static_cast<std::size_t>(same - callee->parameters.data()));
    }
    calls.push_back(std::move(written));
    return calls;
}

const RoutineInFile* Index::helperFor(const Node& call, const File& caller) const
{
    const RoutineInFile* found = nullptr;
    for (auto [each, end] = m_routineNamed.equal_range(call.text); each != end; ++each) {
        const RoutineInFile& helper = m_routines[each->second];
        if (helper.routine->parameters.size() > call.parts.size())
            continue;
        if (helper.file == &caller)
            return &helper;
        if (found == nullptr && helper.routine->isExternal)
            found = &helper;
    }
    return found;
}

Value Index::valueOfNumber(const Node& number) const
{
    for (const std::string& name : {number.text, number.alias}) {
        const auto known = m_constants.find(name);
        if (known != m_constants.end() && known->second == number.number)
            return value::Constant{name};
    }
    return value::Number{std::to_string(number.number)};
}

void forEachNode(const Node& node, const std::function<void(const Node&)>& visit)
{
    visit(node);
    for (const Node& part : node.parts)
        forEachNode(part, visit);
}

bool isMeasured(const Contract& contract, std::string_view buffer)
{
    return std::ranges::count(contract.all<claim::Length>(), buffer, &claim::Length::buffer) > 0 ||
           std::ranges::count(contract.all<claim::End>(), buffer, &claim::End::buffer) > 0;
}

} // namespace assay::usage
