#include "model/finding/judgement.h"

#include "model/message/texts/finding_gate_names.def"

namespace assay {

LadderKind ladderOf(const CrashRecord& crash)
{
    const bool isJava = crash.reporter == Reporter::Jvm || crash.reporter == Reporter::Jazzer;
    return isJava ? LadderKind::Jvm : LadderKind::Native;
}

Message claimOfRung(int rung, LadderKind ladder)
{
    constexpr std::array claims{text::rungClaim0, text::rungClaim1, text::rungClaim2,
                                text::rungClaim3, text::rungClaim4, text::rungClaim5,
                                text::rungClaim6};
    constexpr std::array jvmClaims{text::rungClaim0,    text::rungClaim1,    text::rungClaim2,
                                   text::jvmRungClaim3, text::jvmRungClaim4, text::jvmRungClaim5,
                                   text::rungClaim6};
    const auto index = static_cast<std::size_t>(std::clamp(rung, 0, topRung));
    return (ladder == LadderKind::Jvm ? jvmClaims : claims).at(index)();
}

Message nameOf(Oracle oracle)
{
    constexpr std::array names{text::oracleGuardPages, text::oracleBoundsChecks,
                               text::oracleValgrind, text::oracleBytecodeInterpreter};
    return names.at(static_cast<std::size_t>(oracle))();
}

Message nameOf(Controlled what)
{
    constexpr std::array names{text::controlledAddress,   text::controlledSize,
                               text::controlledValue,     text::controlledCodePointer,
                               text::controlledNeighbour, text::controlledOperand};
    return names.at(static_cast<std::size_t>(what))();
}

bool Judgement::isReportable() const
{
    return !isBlocked(gates);
}

} // namespace assay
