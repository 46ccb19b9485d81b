#include "engine/minimise/bisection.h"

#include <algorithm>
#include <utility>

namespace assay {

Bisection::Bisection(const BisectionOptions& options, std::size_t size)
    : m_options(options), m_chunk(size)
{
}

std::optional<Cut> Bisection::next(const Splice& best)
{
    const std::size_t size = best.size();
    for (;;) {
        if (m_offset >= size || m_chunk == 0) {
            if (!startNextSweep(size))
                return std::nullopt;
            continue;
        }
        const Cut cut{m_kind, m_offset, std::min(m_chunk, size - m_offset)};
        m_offset += cut.length;
        if (best.isChangedBy(cut))
            return cut;
    }
}

void Bisection::keep(const Cut& cut)
{
    m_changed = true;
    if (cut.kind == CutKind::Remove)
        m_offset = cut.offset;
}

bool Bisection::startNextSweep(std::size_t size)
{
    m_offset = 0;
    m_chunk = std::min(m_chunk, size);
    m_chunk = m_chunk > 1 ? (m_chunk + 1) / 2 : 0;
    if (!isTooFine(size))
        return true;
    if (m_kind == CutKind::Zero && !(m_options.stable && std::exchange(m_changed, false))) {
        m_chunk = 0;
        return false;
    }
    m_kind = m_kind == CutKind::Remove ? CutKind::Zero : CutKind::Remove;
    m_chunk = size;
    return true;
}

bool Bisection::isTooFine(std::size_t size) const
{
    const double skip = m_kind == CutKind::Remove ? m_options.bisectSkip : m_options.zeroSkip;
    return m_chunk <= static_cast<std::size_t>(skip * static_cast<double>(size));
}

} // namespace assay
