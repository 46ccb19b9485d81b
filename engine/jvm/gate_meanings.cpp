#include "engine/jvm/gate_meanings.h"

#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/late_gates.def"

#include <map>

namespace assay {

std::optional<Message> jvmPurposeOf(Gate gate)
{
    static const std::map<Gate, Sentence<0>> purposes{
        {Gate::S1, text::jvmPurposeS1}, {Gate::S2, text::jvmPurposeS2},
        {Gate::S6, text::jvmPurposeS6}, {Gate::D1, text::jvmPurposeD1},
        {Gate::D2, text::jvmPurposeD2}, {Gate::D3, text::jvmPurposeD3},
        {Gate::D9, text::jvmPurposeD9}};
    return purposes.contains(gate) ? std::optional(purposes.at(gate)()) : std::nullopt;
}

std::vector<ExplainedCode> jvmCodes()
{
    return {{"S2.NULL_UNSTATED", text::codeNullUnstated(), text::codeNullUnstatedFix()},
            {"S2.OFFSET", text::codeOffset(), text::codeOffsetFix()},
            {"S6.SWALLOWS_EVERYTHING", text::codeSwallowsEverything(), text::codeSwallowsFix()},
            {"S6.SWALLOWS_DEFECT", text::codeSwallowsDefect(), text::codeSwallowsFix()},
            {"S6.SWALLOWS_EXHAUSTION", text::codeSwallowsExhaustion(), text::codeSwallowsFix()},
            {"D1.CALL_ABSENT", text::codeCallAbsent(), text::livenessAbsentFix()},
            {"D3.UNKNOWN_EXCEPTION", text::codeUnknownException(), text::faultOfLibraryFix()},
            {"D9.CONTRACT_NOT_DEFECT", text::codeRefusalEscaped(), text::provenanceRefusalFix()}};
}

} // namespace assay
