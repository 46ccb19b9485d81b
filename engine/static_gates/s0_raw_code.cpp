// S0: C that the other static gates cannot read.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code rawBlock{"S0.RAW_BLOCK"};
constexpr Code unknownAnchor{"S0.UNKNOWN_ANCHOR"};

} // namespace

Verdict checkRawCode(const Subject& subject)
{
    if (subject.plan.rawBlocks.empty())
        return NotApplicable{text::s0NoRawBlocks()};
    Checked found;
    for (const RawBlock& block : subject.plan.rawBlocks) {
        const Place place{PlaceKind::RawBlock, block.id};
        found.warn(rawBlock, place, text::s0RawBlock(block.id), removeDeclaration(place));
        const bool anchored =
            block.position == RawPosition::Before || block.position == RawPosition::After;
        if (anchored && !subject.index.step(block.step))
            found.block(unknownAnchor, place, text::s0UnknownAnchor(block.id, block.step),
                        removeDeclaration(place));
    }
    found.evidence = {
        counted("raw_blocks", text::figureRawBlocks(), subject.plan.rawBlocks.size())};
    return found;
}

} // namespace assay
