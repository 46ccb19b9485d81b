#include "tests/benchmarks/support/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace assay::bench {
namespace {

double median(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

} // namespace

std::vector<double> timeRuns(int runs, const std::function<void()>& work)
{
    using Clock = std::chrono::steady_clock;
    std::vector<double> samples;
    for (int run = 0; run < runs; ++run) {
        const auto start = Clock::now();
        work();
        samples.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    return samples;
}

void printFigure(std::string_view name, std::vector<double> samples, const Goal& goal)
{
    if (samples.empty()) {
        fmt::print("{:<52} not measured\n", name);
        return;
    }
    const std::size_t count = samples.size();
    const double figure = median(std::move(samples));
    const bool atMost = goal.bound == Bound::AtMost;
    const bool met = atMost ? figure <= goal.value : figure >= goal.value;
    fmt::print("{:<52} {:>9.2f} {:<4} target {} {:<6g} ratio {:>6.2f}  {:<6} (median of {})\n",
               name, figure, goal.unit, atMost ? "<=" : ">=", goal.value, figure / goal.value,
               met ? "met" : "MISSED", count);
    std::fflush(stdout);
}

} // namespace assay::bench
