#include "model/verdict/gate.h"

#include "model/message/texts/gate_names.def"

namespace assay {
namespace {

struct GateText {
    Sentence<0> title;
    Sentence<0> purpose;
};

constexpr std::array<GateText, wordsOf(Gate{}).size()> gateTexts{{
    {text::titleS0, text::purposeS0},   {text::titleS1, text::purposeS1},
    {text::titleS2, text::purposeS2},   {text::titleS3, text::purposeS3},
    {text::titleS4, text::purposeS4},   {text::titleS5, text::purposeS5},
    {text::titleS6, text::purposeS6},   {text::titleEmit, text::purposeEmit},
    {text::titleD1, text::purposeD1},   {text::titleD2, text::purposeD2},
    {text::titleD3, text::purposeD3},   {text::titleD4, text::purposeD4},
    {text::titleD5, text::purposeD5},   {text::titleD6, text::purposeD6},
    {text::titleD7, text::purposeD7},   {text::titleD8, text::purposeD8},
    {text::titleD9, text::purposeD9},   {text::titleD10, text::purposeD10},
    {text::titleD11, text::purposeD11},
}};

} // namespace

Message titleOf(Gate gate)
{
    return gateTexts.at(static_cast<std::size_t>(gate)).title();
}

Message purposeOf(Gate gate)
{
    return gateTexts.at(static_cast<std::size_t>(gate)).purpose();
}

} // namespace assay
