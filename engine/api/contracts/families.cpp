#include "engine/api/contracts/families.h"

#include "engine/api/vocabulary.h"

#include <bit>

namespace assay {
namespace {

constexpr std::size_t mostChoices = 32;
constexpr int manyFlags = 5;
constexpr std::int64_t largestField = 0xff; // a small number that is packed among flags

// Up to and including the last underscore.
std::string_view stemOf(std::string_view name)
{
    return name.substr(0, name.rfind('_') + 1);
}

// Grows from seeds over their neighbours, for as long as those have the prefix and fit.
class Family {
public:
    Family(const Constants& declared, const std::set<std::string>& names) : m_declared(declared)
    {
        for (std::size_t index = 0; index < declared.size(); ++index) {
            if (names.contains(declared[index].name))
                m_members.insert(index);
        }
    }

    template <class Fits>
    Constants grown(Fits fits)
    {
        const std::string prefix = commonPrefix();
        for (const std::size_t seed : prefix.empty() ? std::set<std::size_t>() : m_members) {
            for (const int step : {-1, 1}) {
                // Stepping back from the first wraps round, and so ends the walk too.
                for (std::size_t at = seed + step;
                     at < m_declared.size() && !m_members.contains(at) &&
                     m_declared[at].name.starts_with(prefix) && fits(m_declared[at], members());
                     at += step)
                    m_members.insert(at);
            }
        }
        return members();
    }

private:
    Constants members() const
    {
        Constants found;
        for (const std::size_t index : m_members)
            found.push_back(m_declared[index]);
        return found;
    }

    std::string commonPrefix() const
    {
        std::string prefix = m_members.empty() ? "" : m_declared[*m_members.begin()].name;
        for (const std::size_t index : m_members)
            prefix.resize(affinity(prefix, m_declared[index].name));
        return std::string(stemOf(prefix));
    }

    const Constants& m_declared;
    std::set<std::size_t> m_members;
};

bool hasValue(const Constants& constants, std::int64_t value)
{
    return std::ranges::count(constants, value, &NamedConstant::value) > 0;
}

bool isLowMask(const NamedConstant& constant)
{
    return constant.value > 1 && constant.value <= largestField &&
           (constant.value & (constant.value + 1)) == 0;
}

std::int64_t singleBitsOf(const Constants& constants)
{
    std::int64_t bits = 0;
    for (const NamedConstant& constant : constants)
        bits |= isOneBit(constant) ? constant.value : 0;
    return bits;
}

template <class Test>
Constants usable(const Constants& family, Test test)
{
    // Another name for the same value changes the contract just as much.
    Constants risky;
    std::ranges::copy_if(family, std::back_inserter(risky), [](const NamedConstant& constant) {
        return speaksOf(constant.name, Topic::ChangedContract);
    });
    Constants kept;
    for (const NamedConstant& constant : family) {
        if (kept.size() < mostChoices && test(constant) && !hasValue(risky, constant.value) &&
            !hasValue(kept, constant.value))
            kept.push_back(constant);
    }
    return kept;
}

} // namespace

bool isOneBit(const NamedConstant& constant)
{
    return constant.value > 0 && std::has_single_bit(static_cast<std::uint64_t>(constant.value));
}

Constants flagFamily(const Constants& declared, const std::set<std::string>& names)
{
    // A function that tests many flags tests all that it takes, and may refuse their neighbours.
    const bool isComplete = std::ranges::count_if(declared, [&](const NamedConstant& each) {
                                return names.contains(each.name);
                            }) >= manyFlags;
    return Family(declared, names).grown([&](const NamedConstant& next, const Constants& members) {
        if (isComplete && isOneBit(next))
            return false;
        std::int64_t taken = 0;
        for (const NamedConstant& member : members)
            taken |= isOneBit(member) || isLowMask(member) ? member.value : 0;
        const bool isCombination =
            !isOneBit(next) && !isLowMask(next) && (next.value & ~taken) == 0;
        return next.value >= 0 && ((next.value & taken) == 0 || isCombination);
    });
}

Constants caseFamily(const Constants& declared, const std::set<std::string>& names)
{
    return Family(declared, names).grown([](const NamedConstant& next, const Constants& members) {
        return next.value >= 0 && !hasValue(members, next.value) &&
               std::ranges::any_of(members, [&](const NamedConstant& member) {
                   return member.value == next.value - 1 || member.value - 1 == next.value;
               });
    });
}

Constants usableFlags(const Constants& family)
{
    const std::int64_t bits = singleBitsOf(family);
    return usable(family, [&](const NamedConstant& constant) {
        return isOneBit(constant) ||
               (isLowMask(constant) && bits != 0 && (constant.value & bits) == 0);
    });
}

Constants usableCases(const Constants& family)
{
    return usable(family, [](const NamedConstant& constant) {
        return !speaksOf(constant.name, Topic::Sentinel);
    });
}

} // namespace assay
