#include "backends/emitters/c/cleanup.h"

#include "backends/emitters/c/lifetimes.h"
#include "backends/emitters/c/runtime.h"

#include <ranges>

namespace assay::source {
namespace {

// An object that no step ends lasts to the end, and goes before the memory that it was lent.
Block endLastingObjects(const Plan& plan, const Variables& variables, const Words& used)
{
    const std::vector<const Step*> calls = plan.calls();
    Block block;
    for (const Resource& resource : std::views::reverse(plan.resources)) {
        const std::string& name = variables.resource(resource.id).text;
        const auto endsIt = [&](const Step* step) { return ends(*step->call(), resource.id); };
        if (variables.isBoxed(resource.id) && used.contains(name) &&
            std::ranges::none_of(calls, endsIt))
            block.push_back(simple(name + ".reset()"));
    }
    return block;
}

// Returns whether any statement jumps to the label.
bool redirectExits(Block& function, const Block& releases, const std::string& label)
{
    bool isJumpedTo = false;
    forEachStatement(function, [&](Statement& each) {
        if (each.form == Form::Leave)
            each.text = releases.empty() ? "return 0" : "goto " + label;
        const bool jumps = each.form == Form::Leave
                               ? !releases.empty()
                               : each.form == Form::Raw && each.reads.contains(label);
        if (jumps) // so that what is released has been declared by then
            each.reads.merge(readsOf(releases));
        isJumpedTo = isJumpedTo || jumps;
    });
    return isJumpedTo;
}

} // namespace

void addCleanup(Block& function, const Plan& plan, const Variables& variables, const Words& used,
                const std::vector<Operand>& freed)
{
    Block releases = endLastingObjects(plan, variables, used);
    append(releases, endOfRuntime(used));
    for (const Operand& variable : std::views::reverse(freed))
        releases.push_back(simple("free(" + converted(variable, typeFromSpelling("void *")) + ")"));

    const std::string label = variables.servesRawCode() ? "hf_cleanup" : "cleanup";
    const bool isJumpedTo = redirectExits(function, releases, label);
    if (isJumpedTo && variables.isCxx()) // where a goto may leave a scope, but pass no declaration
        function = {scope(std::move(function))};
    function.push_back(statement(Form::Blank));
    if (isJumpedTo)
        function.push_back(statement(Form::Label, label));
    append(function, std::move(releases));
    function.push_back(simple("return 0"));
}

} // namespace assay::source
