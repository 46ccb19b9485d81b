#include "engine/ladder/control/probing.h"

#include "model/file/digest.h"

#include <deque>
#include <map>
#include <set>

namespace assay {
namespace {

constexpr int steadyRuns = 3;
constexpr std::size_t paddingBytes = 256;
constexpr char paddingByte = 'A';

// Small steps keep an index near its buffer, and large ones reach past a mask.
constexpr std::array stepsOfOne{1, -1, 2, 0x80, 0x10, 0x40};
constexpr std::array stepsOfMany{1, 0x90};

using Changes = std::set<Controlled>;

// An address is taken from its block where there is one, since the block itself moves whenever the
// heap does. A fault that stays at the end of a block of another size has not moved.
bool hasMoved(const MemoryAccess& one, const MemoryAccess& other)
{
    if (!one.block || !other.block)
        return one.address && other.address && one.address != other.address;
    const auto pastEnd = [](const MemoryBlock& block) {
        return block.offset - static_cast<std::int64_t>(block.size);
    };
    return one.block->offset != other.block->offset && pastEnd(*one.block) != pastEnd(*other.block);
}

Changes changesBetween(const FaultReading& one, const FaultReading& other)
{
    const auto differ = [](const auto& left, const auto& right) {
        return left && right && left != right;
    };
    Changes changes;
    if (hasMoved(one.access, other.access))
        changes.insert(Controlled::Address);
    if (differ(one.access.size, other.access.size))
        changes.insert(Controlled::Size);
    if (changes.empty() && differ(one.written, other.written))
        changes.insert(Controlled::Value);
    if (one.access.block == other.access.block && differ(one.neighbour, other.neighbour))
        changes.insert(Controlled::Neighbour);
    if (differ(one.operand, other.operand))
        changes.insert(Controlled::Operand);
    if (one.isJump && changes.contains(Controlled::Address))
        changes.insert(Controlled::CodePointer);
    return changes;
}

bool isHold(Controlled what)
{
    return what == Controlled::CodePointer || what == Controlled::Neighbour;
}

struct Range {
    std::size_t first = 0;
    std::size_t size = 0;
};

class Probe {
public:
    Probe(std::string_view input, const Gauge& gauge)
        : m_input(input), m_size(input.size()), m_gauge(gauge)
    {
    }

    std::optional<ByteControl> measure()
    {
        m_control.inputSha256 = sha256(m_input);
        if (!takeBaseline())
            return std::nullopt;
        tryLonger();
        m_ranges.push_back({0, m_size});
        while (m_size > 0 && !m_ranges.empty() && !m_gauge.isSpent()) {
            const Range range = m_ranges.front();
            m_ranges.pop_front();
            range.size == 1 ? probeByte(range.first) : probeRange(range);
        }
        m_control.complete = m_size == 0 || m_ranges.empty();
        gatherRanges();
        return m_control;
    }

private:
    std::optional<FaultReading> read(std::string_view input)
    {
        ++m_control.runs;
        return m_gauge.read(input);
    }

    // What differs between runs of one input, as addresses do under ASLR, says nothing of bytes.
    bool takeBaseline()
    {
        for (int run = 0; run < steadyRuns; ++run) {
            const std::optional<FaultReading> reading = read(m_input);
            if (!reading)
                return false;
            if (run == 0)
                m_baseline = *reading;
            m_unsteady.merge(changesBetween(m_baseline, *reading));
            if (reading->access.address != m_baseline.access.address)
                m_baseline.access.address.reset();
        }
        return true;
    }

    Changes changesIn(const FaultReading& reading) const
    {
        Changes changes = changesBetween(m_baseline, reading);
        std::erase_if(changes, [&](Controlled what) { return m_unsteady.contains(what); });
        return changes;
    }

    // If more bytes change nothing they are kept, so that a length field has room to grow. A bare
    // address is left out: it moves with the input's own buffer.
    void tryLonger()
    {
        std::string longer = m_input + std::string(paddingBytes, paddingByte);
        const std::optional<FaultReading> reading = read(longer);
        if (!reading)
            return;
        const bool hasBlocks = reading->access.block && m_baseline.access.block;
        for (const Controlled what : changesIn(*reading)) {
            if (!isHold(what) && (what != Controlled::Address || hasBlocks))
                m_control.byLength.push_back(what);
        }
        if (!m_control.byLength.empty())
            return;
        const bool isAddressSteady = m_baseline.access.address.has_value();
        m_input = std::move(longer);
        m_baseline = *reading;
        if (!isAddressSteady)
            m_baseline.access.address.reset();
    }

    std::optional<FaultReading> readWith(const Range& range, int step)
    {
        const auto add = [&](int amount) {
            for (std::size_t at = range.first; at < range.first + range.size; ++at)
                m_input[at] = static_cast<char>(m_input[at] + amount);
        };
        add(step);
        std::optional<FaultReading> reading = read(m_input);
        add(-step);
        return reading;
    }

    // A range that is known to hold control goes first. One that ends the fault may hide some.
    void probeRange(const Range& range)
    {
        const Range front{range.first, range.size / 2};
        const Range back{range.first + front.size, range.size - front.size};
        for (const int step : stepsOfMany) {
            const std::optional<FaultReading> reading = readWith(range, step);
            if (reading && changesIn(*reading).empty())
                continue;
            const bool goesFirst = reading || range.size <= smallRange;
            m_ranges.insert(goesFirst ? m_ranges.begin() : m_ranges.end(), {front, back});
            return;
        }
    }

    // A hold takes two further values: one alone may be a switch between two fixed ones.
    void probeByte(std::size_t at)
    {
        std::map<Controlled, std::set<std::uint64_t>> values;
        const auto isShown = [](const auto& entry) {
            return entry.second.size() >= (isHold(entry.first) ? 2U : 1U);
        };
        for (const int step : stepsOfOne) {
            const std::optional<FaultReading> reading = readWith({at, 1}, step);
            for (const Controlled what : reading ? changesIn(*reading) : Changes()) {
                const auto& value =
                    what == Controlled::Neighbour ? reading->neighbour : reading->access.address;
                values[what].insert(value.value_or(0));
            }
            if (!values.empty() && std::ranges::all_of(values, isShown))
                break;
        }
        for (const auto& entry : values) {
            if (isShown(entry))
                m_found.emplace(entry.first, at);
        }
    }

    void gatherRanges()
    {
        std::vector<ControllingBytes>& all = m_control.bytes;
        for (const auto& [what, at] : m_found) {
            if (!all.empty() && all.back().what == what &&
                all.back().offset + all.back().length == at)
                ++all.back().length;
            else
                all.push_back({what, at, 1});
        }
    }

    static constexpr std::size_t smallRange = 8;

    std::string m_input;
    std::size_t m_size; // without padding
    const Gauge& m_gauge;
    FaultReading m_baseline;
    Changes m_unsteady;
    std::deque<Range> m_ranges;
    std::set<std::pair<Controlled, std::int64_t>> m_found;
    ByteControl m_control;
};

} // namespace

std::optional<ByteControl> probeBytes(std::string_view input, const Gauge& gauge)
{
    return Probe(input, gauge).measure();
}

} // namespace assay
