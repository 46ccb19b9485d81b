#include "model/finding/judgement.h"

#include "model/message/texts/finding_gate_names.def"

namespace assay {

Message claimOfRung(int rung)
{
    constexpr std::array claims{text::rungClaim0, text::rungClaim1, text::rungClaim2,
                                text::rungClaim3, text::rungClaim4, text::rungClaim5,
                                text::rungClaim6};
    return claims.at(static_cast<std::size_t>(std::clamp(rung, 0, topRung)))();
}

Message nameOf(Oracle oracle)
{
    constexpr std::array names{text::oracleGuardPages, text::oracleBoundsChecks,
                               text::oracleValgrind};
    return names.at(static_cast<std::size_t>(oracle))();
}

Message nameOf(Controlled what)
{
    constexpr std::array names{text::controlledAddress, text::controlledSize, text::controlledValue,
                               text::controlledCodePointer, text::controlledNeighbour};
    return names.at(static_cast<std::size_t>(what))();
}

bool Judgement::isReportable() const
{
    return !isBlocked(gates);
}

} // namespace assay
