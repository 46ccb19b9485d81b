#include "engine/statistics/number_file.h"
#include "engine/statistics/two_samples.h"
#include "model/text/quantities.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

#include <numeric>
#include <random>

namespace assay::test {
namespace {

using Sample = std::vector<double>;

doctest::Approx nearly(double value)
{
    return doctest::Approx(value).epsilon(1e-10).scale(0);
}

struct SciPyCase {
    unsigned seed;
    std::size_t first;
    std::size_t second;
    unsigned range; // a small one makes ties
    double u;
    double p;
    std::optional<double> exactP;
};

// From SciPy 1.17.1, on the samples that the test draws. u and p are `mannwhitneyu(a, b)`. exactP
// is that with `method="exact"`, and with ties, `permutation_test` of the rank sum over every
// split.
const std::vector<SciPyCase> sciPyCases{
    {1, 3, 3, 1000000, 4.0, 1.0, 1.0},
    {2, 5, 5, 1000000, 18.0, 0.30952380952380953, 0.30952380952380953},
    {3, 8, 8, 1000000, 33.0, 0.959129759129759, 0.959129759129759},
    {4, 1, 12, 1000000, 7.0, 0.9230769230769231, 0.9230769230769231},
    {5, 8, 300, 1000000, 1622.0, 0.0902751075853005, 0.0902751075853005},
    {6, 9, 9, 1000000, 64.0, 0.04226010608395664, 0.039983545865898806},
    {7, 20, 20, 1000000, 285.0, 0.022269911309813137, 0.021076794351447346},
    {8, 60, 45, 1000000, 1852.0, 0.001164922512106879, {}},
    {9, 3, 3, 4, 9.0, 0.07219819770165753, 0.1},
    {10, 5, 5, 6, 15.0, 0.6643894431719991, 0.6984126984126984},
    {11, 7, 4, 5, 25.0, 0.0327421630464917, 0.06060606060606061},
    {12, 9, 9, 8, 64.5, 0.03581109150099012, 0.03274372686137392},
    {13, 30, 30, 12, 554.5, 0.12235071364035013, {}},
    {14, 200, 150, 40, 20600.0, 2.2354802739064924e-09, {}},
};

TEST_CASE("the rank test agrees with SciPy on seeded samples, with and without ties")
{
    for (const SciPyCase& each : sciPyCases) {
        CAPTURE(each.seed);
        std::minstd_rand random(each.seed);
        const auto draw = [&](std::size_t size, unsigned shift) {
            Sample values(size);
            for (double& value : values)
                value = static_cast<double>((random() % each.range) + shift);
            return values;
        };
        const Sample first = draw(each.first, each.range / 4);
        const Sample second = draw(each.second, 0);
        const RankTest test = testRanks(first, second);
        CHECK(test.hasTies == (each.range < 1000));
        CHECK(test.u == each.u);
        CHECK(test.p == nearly(each.p));
        CHECK(test.exactP.value_or(-1) == nearly(each.exactP.value_or(-1)));

        const RankTest swapped = testRanks(second, first);
        CHECK(swapped.a12 + test.a12 == nearly(1));
        CHECK(swapped.decidingP() == nearly(test.decidingP()));
    }
}

TEST_CASE("five overlapping trials a side cannot be told apart")
{
    const TwoSamples samples = compareSamples("a", {29.46, 32.86, 41.49, 44.23, 45.89}, "b",
                                              {26.89, 29.71, 29.88, 41.16, 46.80});
    CHECK(samples.test.p == nearly(138.0 / 252));
    CHECK(samples.test.a12 == 0.64);
    CHECK(samples.higher(usualAlpha) == nullptr);
    CHECK(inWords(conclusionOf(samples, usualAlpha)) ==
          "a and b cannot be told apart (p = 0.548).");
}

TEST_CASE("three tied trials a side name no winner, though the normal curve would")
{
    const TwoSamples samples = compareSamples("a", {1, 1, 1}, "b", {2, 2, 2});
    CHECK(samples.test.p < usualAlpha);
    CHECK(samples.p == nearly(0.1));
    CHECK(samples.higher(usualAlpha) == nullptr);
    CHECK(inWords(conclusionOf(samples, usualAlpha)) == Mentioning("more repetitions"));

    const TwoSamples enough = compareSamples("a", {1, 1, 1, 1}, "b", {2, 2, 2, 2});
    CHECK(enough.higher(usualAlpha) == &enough.second);
    CHECK(testRanks(Sample(50, 7), Sample(50, 7)).p == 1);
}

// The places are those of SciPy's `quantile_test(x).confidence_interval(0.95)`.
TEST_CASE("a median's interval is of order statistics, and says what confidence it has")
{
    const auto ofFirst = [](std::size_t count) {
        Sample values(count);
        std::iota(values.rbegin(), values.rend(), 1);
        return estimateMedian(values);
    };
    for (const auto& [count, low] : {std::pair(6U, 1U), {10, 2}, {20, 6}, {100, 40}}) {
        const MedianEstimate estimate = ofFirst(count);
        CHECK(estimate.median == (count + 1) / 2.0);
        CHECK(estimate.low == low);
        CHECK(estimate.high == count + 1 - low);
        CHECK(estimate.confidence >= 0.95);
    }
    CHECK(ofFirst(3).confidence == nearly(0.75));
    CHECK(intervalOf(ofFirst(1)).empty());
    CHECK(ofFirst(5000).confidence < 0.96);
}

TEST_CASE("Holm's correction keeps the order of the values, and never exceeds one")
{
    const Sample adjusted = holmAdjusted(Sample{0.04, 0.01, 0.03, 0.6, 0.7});
    const Sample expected{0.12, 0.05, 0.12, 1, 1};
    for (std::size_t index = 0; index < expected.size(); ++index)
        CHECK(adjusted.at(index) == nearly(expected[index]));
}

TEST_CASE("a file of numbers is read as people save it, and a bad line is named")
{
    const ScratchFolder folder;
    const Path file = folder / "é a.txt";
    writeFile(file, "\xef\xbb\xbf# edges\r\n 1.5 \r\n\r\n+2e1 # best\r\"-3\"");
    CHECK(readNumbers(file) == Sample{1.5, 20, -3});
    for (const std::string bad : {"1,5", "nan", "inf", "12 edges"}) {
        writeFile(file, "1\r\n\r\n" + bad);
        CHECK(failureOf([&] { readNumbers(file); }) == Mentioning("line 3: '" + bad + "'"));
    }
    writeFile(file, "\n");
    CHECK(failureOf([&] { compareNumberFiles(file, file); }) == Mentioning("holds no numbers"));
}

TEST_CASE("quantities are written as people read them")
{
    CHECK(quantityText(1234567.5, Quantity::Count) == "1,234,567.5");
    CHECK(quantityText(5400, Quantity::Seconds) == "1 h 30 min");
    CHECK(quantityText(86400, Quantity::Seconds) == "24 h");
    CHECK(quantityText(14 * 86400, Quantity::Seconds) == "14 d");
    CHECK(quantityText(1536, Quantity::Bytes) == "1.5 KiB");
    CHECK(shortQuantityText(1.2e6, Quantity::Count) == "1.2M");
}

} // namespace
} // namespace assay::test
