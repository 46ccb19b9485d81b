// Checks the complete and the overfitting patch of each planted defect, on two cores and with no
// model. Its arguments are any of: the budget in seconds; `no-harness` and `no-reproducer`;
// `complete` or `overfitting`; and the names of defects.
#include "app/wiring/wiring.h"
#include "engine/patch/check_patch.h"
#include "engine/patch/wording.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/planted_jar.h"
#include "tests/support/planted_patches.h"

#include <fmt/format.h>
#include <iostream>
#include <set>

namespace assay::bench {
namespace {

using Choices = std::set<std::string>;

PatchCheck checkPlanted(const test::PlantedPatch& planted, bool isComplete, const Choices& choices)
{
    const ScratchFolder folder;
    PatchRequest request = test::stagePatch(
        planted, isComplete ? planted.complete : planted.overfitting, folder.path());
    for (const std::string& choice : choices) {
        if (std::isdigit(static_cast<unsigned char>(choice[0])) != 0)
            request.budgetSeconds = std::stod(choice);
    }
    if (choices.contains("no-harness"))
        request.harness.clear();
    if (choices.contains("no-reproducer"))
        request.reproducer.clear();
    return checkPatch(request, wireBackends(), {});
}

void printCheck(const std::string& name, bool isComplete, const PatchCheck& check)
{
    const auto accepted =
        std::ranges::count(check.attempts, AttemptOutcome::Accepted, &HarnessAttempt::outcome);
    const std::vector<PatchFault> witnesses = check.witnesses();
    std::cout << fmt::format("{:16} {:12} {:11} {:6.1f} s  {} of {} accepted  {}", name,
                             isComplete ? "complete" : "overfitting", wordFor(check.verdict),
                             check.seconds, accepted, check.attempts.size(),
                             witnesses.empty() ? ""
                                               : inWords(describeCrash(witnesses.front().after)))
              << '\n'
              << std::flush;
}

void run(const Choices& choices)
{
    std::vector<test::PlantedPatch> all = test::plantedPatches();
    const auto isNamed = [&](const auto& planted) { return choices.contains(planted.name); };
    if (std::ranges::any_of(all, isNamed))
        std::erase_if(all, std::not_fn(isNamed));

    double wrong = 0;
    double longest = 0;
    for (const test::PlantedPatch& planted : all) {
        if (planted.isJava() && !test::hasJava()) {
            std::cout << planted.name << ": skipped, since there is no JDK\n";
            continue;
        }
        for (const bool isComplete : {false, true}) {
            if (choices.contains(isComplete ? "overfitting" : "complete"))
                continue;
            const PatchCheck check = checkPlanted(planted, isComplete, choices);
            printCheck(planted.name, isComplete, check);
            wrong += isComplete == (check.verdict == PatchVerdict::Incomplete) ? 1 : 0;
            longest = std::max(longest, check.seconds);
        }
    }
    std::cout << "Wrong verdicts: " << wrong << '\n';
    printFigure("longest patch check", {longest}, {120, "s"});
}

} // namespace
} // namespace assay::bench

int main(int count, char** arguments)
{
    try {
        assay::bench::run({arguments + 1, arguments + count});
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
