#include "engine/patch/variants.h"

#include "engine/ordering.h"

#include <array>
#include <set>

namespace assay::patch {
namespace {

constexpr std::size_t placesAtEachEnd = 24;
constexpr std::size_t placesBetween = 16;
constexpr std::size_t longestUnit = 6;
constexpr std::size_t mostBytesInAll = std::size_t{32} * 1024 * 1024;
constexpr std::array<std::size_t, 4> growths{70, 300, 5000, 60000};
constexpr std::array extremes{0x00, 0x01, 0x7F, 0x80, 0xFF, int{'9'}, int{'-'}};

// Headers are at the start, and a minimised input ends where its fault is.
std::set<std::size_t> placesIn(std::size_t size)
{
    std::set<std::size_t> places;
    for (std::size_t step = 0; step < std::min(size, placesAtEachEnd); ++step)
        places.insert({step, size - 1 - step});
    for (std::size_t step = 0; step < placesBetween && size > 0; ++step)
        places.insert(step * size / placesBetween);
    return places;
}

std::string repeatedTo(std::string_view unit, std::size_t size)
{
    std::string bytes;
    while (bytes.size() < size)
        bytes += unit;
    return bytes;
}

class VariantMaker {
public:
    VariantMaker(const std::string& input, std::size_t longest) : m_input(input), m_longest(longest)
    {
    }

    std::vector<std::string> make()
    {
        const std::set<std::size_t> places = placesIn(m_input.size());
        for (const std::size_t at : places) {
            changeByte(at, "");
            add(m_input.substr(0, at));
            add(std::string(m_input).erase(at, 1));
            add(std::string(m_input).insert(at, 1, m_input[at]));
        }
        for (const std::size_t growth : growths) {
            add(m_input + repeatedTo(m_input.empty() ? "A" : m_input, growth));
            for (const std::size_t at : places) {
                changeByte(at, std::string(growth, 'A'));
                for (std::size_t unit = 1; unit <= longestUnit; ++unit)
                    add(std::string(m_input).insert(at,
                                                    repeatedTo(m_input.substr(at, unit), growth)));
            }
        }
        m_variants.erase(m_input);
        std::vector variants(m_variants.begin(), m_variants.end());
        sortStably(variants, std::hash<std::string>());
        return variants;
    }

private:
    void add(std::string variant)
    {
        if (variant.size() > m_longest || m_bytes > mostBytesInAll)
            return;
        m_bytes += variant.size();
        m_variants.insert(std::move(variant));
    }

    // A larger length needs more bytes behind it, and only an extreme is worth that cost.
    void changeByte(std::size_t at, const std::string& tail)
    {
        const auto put = [&](int value) {
            add(std::string(m_input).replace(at, 1, 1, static_cast<char>(value)) + tail);
        };
        for (const int value : {0xFF, 0x10})
            put(value);
        if (!tail.empty())
            return;
        for (const int value : extremes)
            put(value);
        for (const int step : {-2, -1, 1, 2})
            put(m_input[at] + step);
    }

    const std::string& m_input;
    std::size_t m_longest;
    std::size_t m_bytes = 0;
    std::set<std::string> m_variants;
};

} // namespace

std::vector<std::string> variantsOf(const std::string& input, std::size_t longest)
{
    return VariantMaker(input, longest).make();
}

} // namespace assay::patch
