#include "engine/minimise/splice.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace assay {
namespace {

constexpr std::size_t blockBytes = 65536;

// It lasts as long as the program, so a piece of it is valid wherever the original is.
std::string_view blockOf(char byte)
{
    static std::mutex mutex;
    static std::map<char, std::string> blocks;
    const std::scoped_lock lock(mutex);
    return blocks.try_emplace(byte, blockBytes, byte).first->second;
}

} // namespace

Splice::Splice(std::string_view original, char zero) : m_original(original), m_zero(zero)
{
    append({0, original.size()});
}

Splice Splice::after(const Cut& cut) const
{
    Splice changed({}, m_zero);
    changed.m_original = m_original;
    for (const Stretch& stretch : between(0, cut.offset))
        changed.append(stretch);
    if (cut.kind == CutKind::Zero)
        changed.append({zeroes, cut.length});
    for (const Stretch& stretch : between(cut.offset + cut.length, m_size))
        changed.append(stretch);
    return changed;
}

bool Splice::isChangedBy(const Cut& cut) const
{
    if (cut.kind == CutKind::Remove)
        return cut.length > 0;
    return std::ranges::any_of(between(cut.offset, cut.offset + cut.length), [&](Stretch each) {
        return each.source != zeroes &&
               m_original.substr(each.source, each.length).find_first_not_of(m_zero) !=
                   std::string_view::npos;
    });
}

std::vector<std::string_view> Splice::pieces() const
{
    std::vector<std::string_view> pieces;
    for (const Stretch& stretch : m_stretches) {
        if (stretch.source != zeroes) {
            pieces.push_back(m_original.substr(stretch.source, stretch.length));
            continue;
        }
        for (std::size_t done = 0; done < stretch.length; done += blockBytes)
            pieces.push_back(blockOf(m_zero).substr(0, stretch.length - done));
    }
    return pieces;
}

std::string Splice::bytes() const
{
    std::string bytes;
    bytes.reserve(m_size);
    for (const std::string_view piece : pieces())
        bytes += piece;
    return bytes;
}

std::vector<Splice::Stretch> Splice::between(std::size_t first, std::size_t end) const
{
    std::vector<Stretch> found;
    std::size_t start = 0;
    for (const Stretch& stretch : m_stretches) {
        const std::size_t from = std::max(start, first);
        const std::size_t to = std::min(start + stretch.length, end);
        if (from < to)
            found.push_back(
                {stretch.source == zeroes ? zeroes : stretch.source + (from - start), to - from});
        start += stretch.length;
    }
    return found;
}

void Splice::append(const Stretch& stretch)
{
    m_size += stretch.length;
    if (stretch.source == zeroes && !m_stretches.empty() && m_stretches.back().source == zeroes)
        m_stretches.back().length += stretch.length;
    else if (stretch.length > 0)
        m_stretches.push_back(stretch);
}

} // namespace assay
