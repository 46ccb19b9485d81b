// Times the static gates alone, on plans of the sizes that the editor must keep up with.
#include "engine/edit/clipboard.h"
#include "engine/static_gates/static_gates.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/sample_api.h"

using namespace assay;

int main()
{
    const Plan unit =
        test::planCalling({"tree_parse", "tree_count", "tree_print", "free", "tree_free"});
    const std::string copied = copySteps(unit, {"parse", "count", "print", "free", "free_2"});
    Plan plan = unit;
    for (const auto& [calls, goal] : {std::pair{50U, 1.0}, std::pair{500U, 50.0}}) {
        while (plan.calls().size() < calls)
            plan = pasteSteps(std::move(plan), copied, {}).plan;
        bench::printFigure("static gates on " + std::to_string(calls) + " calls",
                           bench::timeRuns(20, [&] { validate(plan); }), {goal, "ms"});
    }
}
