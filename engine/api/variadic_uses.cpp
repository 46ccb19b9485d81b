#include "engine/api/variadic_uses.h"

#include "engine/api/api_reader.h"
#include "model/text/characters.h"

namespace assay {
namespace {

constexpr int mostForwardings = 3;

Function withExtras(Function function, const std::vector<Type>& types)
{
    std::string spelled;
    for (const Type& type : types) {
        const std::string name = unnamedParameter(function.parameters.size());
        function.parameters.push_back({.name = name, .type = type, .isExtra = true});
        spelled += (spelled.empty() ? "" : ", ") + type.name;
        if (type.isText() && type.isConst)
            function.contract.learn(
                {claim::Has{name, Property::NulTerminated}, FactSource::Guessed});
    }
    function.overload += "(" + spelled + ")";
    return function;
}

// Those of the function itself, or else of one that it hands the option and its list to.
std::vector<flow::Option> optionsOf(const CallGraph& graph, int body, Slot parameter, int depth)
{
    std::vector<flow::Option> options;
    for (const Operation& operation : graph.bodies()[body].operations) {
        const auto* option = std::get_if<flow::Option>(&operation);
        if (option && option->parameter == parameter)
            options.push_back(*option);
    }
    for (const Operation& operation : graph.bodies()[body].operations) {
        const auto* call = std::get_if<flow::Invoke>(&operation);
        const auto callee = call && depth > 0 ? graph.find(call->callee) : std::nullopt;
        if (!options.empty() || !callee ||
            graph.bodies()[*callee].signature.find("__va_list") == std::string::npos)
            continue;
        const auto passed = std::ranges::find(call->arguments, parameter);
        if (passed != call->arguments.end())
            options = optionsOf(graph, *callee, static_cast<Slot>(passed - call->arguments.begin()),
                                depth - 1);
    }
    return options;
}

// A pointer to anything may stand for a buffer, a table or a callback, so it cannot be made.
bool canBePassed(const flow::Extra& extra)
{
    return extra.base != BaseType::Unknown && extra.base != BaseType::Void;
}

void addOptions(const Library& library, const CallGraph& graph, const Function& function,
                std::vector<VariadicUse>& uses)
{
    const BodyEvidence* body = library.bodyOf(function);
    for (Slot slot = 0; body && slot < static_cast<Slot>(function.parameters.size()); ++slot) {
        for (const flow::Option& option : optionsOf(graph, body->self, slot, mostForwardings)) {
            std::vector<Type> types;
            for (const flow::Extra& extra : option.extras)
                types.push_back({extra.name, extra.kind, extra.base, extra.indirection,
                                 extra.isConst, extra.resolved});
            for (const std::string& name : option.names) {
                if (std::ranges::all_of(option.extras, canBePassed) &&
                    std::ranges::count(library.api.macros, name, &NamedConstant::name) > 0)
                    uses.push_back({withExtras(function, types),
                                    {{function.parameters[slot].name, value::Constant{name}}}});
            }
        }
    }
}

// A parameter that is only named like a format may be in a language of the library's own.
bool isPrintfLike(const ApiFunction& each)
{
    const Function& function = each.function;
    const Fact* format = function.contract.find(function.parameters.back().name, Property::Format);
    const std::string words = lowered(function.symbol + " " + each.documentation);
    return format != nullptr && words.find("scanf") == std::string::npos &&
           (!format->isGuess() || words.find("printf") != std::string::npos);
}

void addFormats(const Function& function, std::vector<VariadicUse>& uses)
{
    const Type text = typeFromSpelling("const char *", "char");
    const Type number = typeFromSpelling("int", "int");
    const std::vector<std::pair<std::string, std::vector<Type>>> formats{
        {"%s", {text}}, {"%d", {number}}, {"%s: %08x", {text, number}}};
    for (const auto& [format, types] : formats)
        uses.push_back({withExtras(function, types),
                        {{function.parameters.back().name, value::Text{format}}}});
}

} // namespace

std::vector<VariadicUse> variadicUsesOf(const Library& library, const CallGraph& graph)
{
    std::vector<VariadicUse> uses;
    for (const ApiFunction& each : library.api.functions) {
        if (!each.function.variadic || each.function.parameters.empty())
            continue;
        if (isPrintfLike(each))
            addFormats(each.function, uses);
        else
            addOptions(library, graph, each.function, uses);
    }
    return uses;
}

} // namespace assay
