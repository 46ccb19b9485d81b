// S5: each slice has what its origin needs.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

#include <unordered_set>

namespace assay {
namespace {

constexpr Code badOrigin{"S5.BAD_ORIGIN"};
constexpr Code noSamples{"S5.NO_SAMPLES"};
constexpr Code badPiece{"S5.BAD_PIECE"};
constexpr Code neverAdvanced{"S5.NEVER_ADVANCED"};

void checkKind(const Slice& slice, Checked& found)
{
    const bool isNumber = slice.origin == SliceOrigin::Hash || slice.origin == SliceOrigin::Turn;
    if (slice.origin == SliceOrigin::Front || isNumber == slice.fixedWidth().has_value())
        return;
    Slice mended = slice;
    mended.origin = isNumber ? SliceOrigin::Whole : SliceOrigin::Hash;
    found.block(badOrigin, {PlaceKind::Slice, slice.id},
                text::s5BadOrigin(slice.id, slice.kind.word(), wordFor(slice.origin)),
                {text::mendSetOrigin(slice.id, wordFor(mended.origin)), {edit::Declare{mended}}});
}

// Its sources must end in bytes that are no piece.
bool hasSource(const PlanIndex& index, const Slice& piece)
{
    const Slice* slice = &piece;
    for (std::size_t hops = 0; slice && hops < index.plan().slices.size(); ++hops) {
        if (slice->origin != SliceOrigin::Piece)
            return !slice->fixedWidth();
        slice = index.slice(slice->source);
    }
    return false;
}

// Gives the pieces that some step advances.
std::unordered_set<const Slice*> checkAdvances(const PlanIndex& index, Checked& found)
{
    std::unordered_set<const Slice*> advanced;
    for (const Step* step : index.steps()) {
        const auto* advance = std::get_if<Advance>(&step->action);
        const Slice* piece = advance ? index.slice(advance->piece) : nullptr;
        if (piece && piece->origin == SliceOrigin::Piece)
            advanced.insert(piece);
        else if (advance)
            found.block(badPiece, {PlaceKind::Step, step->id},
                        text::s5NotAPiece(step->id, advance->piece), removeStep(step->id));
    }
    return advanced;
}

} // namespace

void checkOrigins(const PlanIndex& index, Checked& found)
{
    const auto advanced = checkAdvances(index, found);
    for (const Slice& slice : index.plan().slices) {
        const auto place = [&] { return Place{PlaceKind::Slice, slice.id}; };
        checkKind(slice, found);
        if (slice.origin == SliceOrigin::Sample && slice.samples.empty())
            found.block(noSamples, place(), text::s5NoSamples(slice.id),
                        {text::mendAddSample(slice.id)});
        if (slice.origin == SliceOrigin::Piece && !hasSource(index, slice))
            found.block(badPiece, place(), text::s5NoSource(slice.id),
                        {text::mendNameSource(slice.id)});
        else if (slice.origin == SliceOrigin::Piece && !advanced.contains(&slice))
            found.block(neverAdvanced, place(), text::s5NeverAdvanced(slice.id),
                        {text::mendAddAdvance(slice.id)});
    }
}

} // namespace assay
