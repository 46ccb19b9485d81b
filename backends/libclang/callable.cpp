#include "backends/libclang/callable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <span>

namespace assay::libclang {
namespace {

std::string operandFor(const Type& type)
{
    const bool isMoved = type.name.ends_with("&&") ||
                         (!type.isPointer() && type.resolved.starts_with("std::unique_ptr<"));
    return fmt::format("{}<{}>()", isMoved ? "assay_moved" : "assay_named", type.name);
}

std::string callOf(const Function& function)
{
    std::vector<std::string> operands;
    operands.reserve(function.parameters.size());
    for (const Parameter& parameter : function.parameters)
        operands.push_back(operandFor(parameter.type));
    if (function.form == CallForm::Destructor)
        return "delete " + operands.front();
    if (function.form != CallForm::Method)
        return fmt::format("{}({})", function.symbol, fmt::join(operands, ", "));
    return fmt::format("{}->{}({})", operands.front(),
                       function.symbol.substr(function.parameters.front().type.resolved.size() + 2),
                       fmt::join(std::span(operands).subspan(1), ", "));
}

// False if nothing was dropped that could have hidden the same error in another instance.
bool dropFailures(Api& api, Trial trial)
{
    std::set<std::string> failing;
    defineOperands(trial);
    for (const ApiFunction& each : api.functions) {
        const Function& function = each.function;
        if (function.overload.empty() && function.form == CallForm::Free)
            continue;
        failing.insert(function.key());
        trial.ask(fmt::format("void @() {{ (void)sizeof(assay_spelled<{}> *); (void)({}); }}",
                              function.returns.name, callOf(function)),
                  [&](CXCursor /*probe*/) { failing.erase(function.key()); });
    }
    trial.run();
    std::erase_if(api.functions,
                  [&](const ApiFunction& each) { return failing.contains(each.function.key()); });
    return std::ranges::any_of(failing, [](const std::string& key) {
        return key.find('<') < key.find('(') && key.find('>') < key.find('(');
    });
}

} // namespace

void defineOperands(Trial& trial)
{
    trial.define("template <class T> T &assay_named();");
    trial.define("template <class T> T &&assay_moved();");
    trial.define("template <class T> struct assay_spelled;");
}

void keepCallable(Api& api, const Trial& blank)
{
    // The compiler reports a template's error once, however many calls lead to it.
    constexpr int mostRounds = 4;
    for (int round = 0; round < mostRounds; ++round) {
        if (!dropFailures(api, blank))
            return;
    }
}

} // namespace assay::libclang
