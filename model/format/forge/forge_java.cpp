#include "model/format/forge/forge_java.h"

#include "model/api/java_types.h"

#include <set>

namespace assay {
namespace {

// `a.b.C::parse`, `a.b.C#parse(String)` and `a.b.C.<init>` all occur.
void nameJavaFunction(Function& function)
{
    const std::string written = function.symbol.substr(0, function.symbol.find('('));
    const std::size_t last = written.find_last_of(".:#");
    const bool isQualified = last != std::string::npos;
    std::string name = isQualified ? written.substr(last + 1) : written;
    if (isQualified)
        function.header = written.substr(0, written.find_last_not_of(".:#", last) + 1);
    const std::string owner = javaSourceName(function.header);
    const std::string simple = owner.substr(owner.rfind('.') + 1);

    if (name == "<init>" || name == "new" || name == simple) {
        name = simple;
        function.form = CallForm::Constructor;
        function.returns = javaType(owner);
    } else if (!function.parameters.empty() && (function.parameters.front().name == javaSelf ||
                                                function.parameters.front().name == "this")) {
        function.form = CallForm::Method;
    }
    function.symbol = owner + "." + name;
}

} // namespace

void adaptForgeJavaPlan(Plan& plan)
{
    Target& target = plan.target;
    if (target.sources.empty() && !target.linkLibs.empty()) {
        target.sources.push_back(target.linkLibs.front());
        target.linkLibs.erase(target.linkLibs.begin());
    }
    for (auto& [key, function] : plan.functions)
        nameJavaFunction(function);
    std::set<std::string> refusals;
    for (const Step* step : plan.calls()) {
        if (const Function* function = plan.function(step->call()->function))
            refusals.insert(function->declaredExceptions.begin(),
                            function->declaredExceptions.end());
    }
    std::erase_if(refusals, isCatchAll);
    if (refusals.empty())
        return;
    Step attempt{plan.freshId("attempt")};
    attempt.action = Attempt{std::move(plan.body), {refusals.begin(), refusals.end()}};
    plan.body = {std::move(attempt)};
}

} // namespace assay
