// How every benchmark takes its samples and prints a figure beside its target.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace assay::bench {

enum class Bound { AtMost, AtLeast };

struct Goal {
    double value = 0;
    std::string_view unit;
    Bound bound = Bound::AtMost;
};

// The milliseconds that each of `runs` calls took.
std::vector<double> timeRuns(int runs, const std::function<void()>& work);

// Prints the median, the target, their ratio, and whether the target is met.
void printFigure(std::string_view name, std::vector<double> samples, const Goal& goal);

} // namespace assay::bench
