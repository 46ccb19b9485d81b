#include "engine/statistics/two_samples.h"

#include "engine/statistics/number_file.h"
#include "model/message/error.h"
#include "model/message/texts/statistics.def"
#include "model/text/quantities.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::vector<double> readSample(const Path& file)
{
    std::vector<double> numbers = readNumbers(file);
    if (numbers.empty())
        throw Error(ErrorKind::BadInput, text::numbersNone(file));
    return numbers;
}

} // namespace

const NamedSample* TwoSamples::higher(double alpha) const
{
    if (p > alpha || test.a12 == 0.5)
        return nullptr;
    return test.a12 > 0.5 ? &first : &second;
}

TwoSamples compareSamples(const std::string& firstName, const std::vector<double>& first,
                          const std::string& secondName, const std::vector<double>& second)
{
    const RankTest test = testRanks(first, second);
    return {{firstName, first.size(), estimateMedian(first)},
            {secondName, second.size(), estimateMedian(second)},
            test,
            test.decidingP()};
}

TwoSamples compareNumberFiles(const Path& first, const Path& second)
{
    const std::vector<double> ofFirst = readSample(first);
    return compareSamples(first, ofFirst, second, readSample(second));
}

Message conclusionOf(const TwoSamples& samples, double alpha)
{
    const auto& [first, second, test, p] = samples;
    const std::string shownP = quantityText(p, Quantity::Real);
    if (const NamedSample* higher = samples.higher(alpha)) {
        const bool isFirst = higher == &first;
        return text::samplesDiffer(higher->name, isFirst ? second.name : first.name, shownP,
                                   fmt::format("{:.2f}", isFirst ? test.a12 : 1 - test.a12),
                                   titleOf(effectSizeOf(test.a12)));
    }
    if (smallestP(first.size, second.size) > alpha) {
        return text::samplesTooFew(first.name, second.name, shownP, first.size, second.size,
                                   quantityText(alpha, Quantity::Real));
    }
    return text::samplesAlike(first.name, second.name, shownP);
}

Message titleOf(EffectSize size)
{
    return std::array{text::effectNegligible(), text::effectSmall(), text::effectMedium(),
                      text::effectLarge()}
        .at(static_cast<std::size_t>(size));
}

Message intervalOf(const MedianEstimate& estimate)
{
    if (estimate.confidence < 0.25)
        return {};
    return text::medianInterval(fmt::format("{:.10g}", estimate.low),
                                fmt::format("{:.10g}", estimate.high),
                                quantityText(estimate.confidence, Quantity::Share));
}

} // namespace assay
