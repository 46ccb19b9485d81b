#include "engine/explain/draws.h"

#include "engine/emit/slicing.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace assay {
namespace {

constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
constexpr std::uint64_t firstMixer = 0xbf58476d1ce4e5b9;

std::uint64_t mixed(std::uint64_t bits)
{
    bits = (bits ^ bits >> 30) * firstMixer;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

std::uint64_t seedOf(std::string_view input)
{
    std::uint64_t hash = input.size();
    std::array<std::uint64_t, 2> pair{};
    for (; input.size() >= sizeof(pair); input.remove_prefix(sizeof(pair))) {
        std::memcpy(pair.data(), input.data(), sizeof(pair));
        hash = (hash ^ pair[0]) * golden;
        hash ^= (hash >> 32) + pair[1] * firstMixer;
    }
    for (; !input.empty(); input.remove_suffix(1))
        hash = (hash ^ static_cast<unsigned char>(input.back())) * golden;
    return mixed(hash);
}

std::uint64_t sparse(std::uint64_t draw)
{
    std::uint64_t bits = mixed(draw);
    for (std::uint64_t more = draw % 4; more > 0; --more)
        bits &= mixed(draw + more);
    return bits;
}

} // namespace

InputDraws::InputDraws(std::string_view input) : m_size(input.size()), m_seed(seedOf(input))
{
    for (const char byte : input)
        m_state = (m_state ^ static_cast<unsigned char>(byte)) * 16777619U;
}

std::uint64_t InputDraws::numberOf(const Slice& slice)
{
    const std::size_t width = *slice.fixedWidth();
    std::uint64_t number = isDrawnInOrder(slice) ? nextInOrder() : salted(slice.salt);
    if (isDrawnInOrder(slice) && width == 8)
        number = number << 32 | nextInOrder();
    if (slice.sparse)
        number = sparse(number);
    return width == 8 ? number : number % (std::uint64_t{1} << width * 8);
}

InputDraws::Window InputDraws::windowOf(const Slice& slice) const
{
    const std::array<std::size_t, 8> reaches{4, 8, 8, 16, 16, 32, 256, m_size};
    const std::uint64_t draw = salted(slice.salt);
    const auto reach = std::min<std::uint64_t>(
        {reaches[draw % 8], m_size, slice.maxLength == 0 ? m_size : slice.maxLength});
    const std::size_t length = reach == 0 || (draw >> 3) % 32 == 0 ? 0 : 1 + (draw >> 8) % reach;
    return {mixed(draw) % (m_size - length + 1), length};
}

// MurmurHash3's finaliser, over a state that starts as the input's FNV-1a.
std::uint32_t InputDraws::nextInOrder()
{
    std::uint32_t bits = m_state += 0x9e3779b9U;
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

std::uint64_t InputDraws::salted(std::uint32_t salt) const
{
    return mixed(m_seed + (salt + std::uint64_t{1}) * golden);
}

} // namespace assay
