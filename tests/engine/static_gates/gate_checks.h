// Builds plans over the sample library, and asks what the static gates make of them.
#pragma once

#include "engine/static_gates/static_gates.h"
#include "tests/support/plan_builder.h"
#include "tests/support/sample_api.h"

#include <doctest/doctest.h>

namespace assay::test {

inline const Value doc = value::Resource{"doc"};
inline const Value input = value::Input{"input"};

inline CallBuilder call(std::string id, std::string_view symbol, const std::vector<Value>& values)
{
    return {std::move(id), sampleFunction(symbol), values};
}

inline CallBuilder parse(std::string id = "parse")
{
    return call(std::move(id), "tree_parse", {input}).binds("doc");
}

// These two are guarded.
inline CallBuilder use(std::string id = "use", const std::string& tree = "doc")
{
    return call(std::move(id), "tree_count", {value::Resource{tree}}).guardedBy(tree);
}

inline CallBuilder release(std::string id = "release", const std::string& tree = "doc")
{
    return call(std::move(id), "tree_free", {value::Resource{tree}}).destroys(tree).guardedBy(tree);
}

// A test that says nothing about any resource.
inline Condition sometimes()
{
    return condition::Compare{value::LengthOf{"input"}, Comparison::Greater, value::Number{"9"}};
}

// With the whole library, a C string `input`, and each resource that a call binds.
inline Plan planOf(Sequence body)
{
    Plan plan = PlanBuilder().input("input", SliceKind::CString).body(std::move(body));
    for (const ApiFunction& each : sampleApi().functions)
        plan.functions[each.function.symbol] = each.function;
    for (const Step* step : plan.calls()) {
        const Call& made = *step->call();
        if (made.binds.empty() || plan.resource(made.binds))
            continue;
        const Function& creator = *plan.function(made.function);
        const bool returned = creator.returns.isPointer();
        const Type type = returned ? creator.returns : pointeeOf(creator.parameters.front().type);
        const Storage filled = type.isPointer() ? Storage::OutParam : Storage::Inline;
        plan.resources.push_back({made.binds, type, returned ? Storage::Handle : filled});
    }
    return plan;
}

// Between a sound parse and release of `doc`.
inline Plan planAround(Sequence steps)
{
    steps.insert(steps.begin(), parse());
    steps.push_back(release());
    return planOf(std::move(steps));
}

inline Plan withSource(Plan plan, const std::string& symbol, FactSource source)
{
    for (Fact& fact : plan.functions.at(symbol).contract.facts)
        fact.source = source;
    return plan;
}

inline std::vector<Violation> violationsOf(const Plan& plan)
{
    std::vector<Violation> all;
    for (const GateResult& result : validate(plan))
        all.insert(all.end(), result.violations().begin(), result.violations().end());
    return all;
}

// The codes that block or warn, with spaces between.
inline std::string faultsOf(const Plan& plan)
{
    std::string codes;
    for (const Violation& violation : violationsOf(plan)) {
        if (violation.severity != Severity::Info)
            codes += (codes.empty() ? "" : " ") + violation.code;
    }
    return codes;
}

inline Violation raised(const Plan& plan, std::string_view code,
                        Severity severity = Severity::Block)
{
    const std::vector<Violation> all = violationsOf(plan);
    const auto found = std::ranges::find(all, code, &Violation::code);
    INFO("wanted ", code, " among: ", faultsOf(plan));
    REQUIRE(found != all.end());
    CHECK(wordFor(found->severity) == wordFor(severity));
    CHECK_FALSE(found->fix.advice.empty());
    return *found;
}

// Checks that the code is raised and that its fix removes it, and gives the fixed plan.
inline Plan mended(const Plan& plan, std::string_view code, Severity severity = Severity::Block)
{
    Plan fixed = applyEdits(plan, raised(plan, code, severity).fix.edits);
    INFO("after the fix for ", code, ": ", faultsOf(fixed));
    CHECK(std::ranges::count(violationsOf(fixed), code, &Violation::code) == 0);
    return fixed;
}

// Checks too that nothing else is wrong with the fixed plan.
inline void checkCured(const Plan& plan, std::string_view code, Severity severity = Severity::Block)
{
    INFO("curing ", code);
    CHECK(faultsOf(mended(plan, code, severity)) == "");
}

} // namespace assay::test
