#include "engine/explain/explain.h"

#include "engine/emit/slicing.h"
#include "engine/explain/draws.h"
#include "model/message/texts/explain.def"

namespace assay {
namespace {

std::uint64_t littleEndian(std::string_view bytes)
{
    std::uint64_t number = 0;
    for (std::size_t at = bytes.size(); at > 0; --at)
        number = number << 8 | static_cast<unsigned char>(bytes[at - 1]);
    return number;
}

bool reads(const Plan& plan, const Value& value, const std::string& slice)
{
    if (const std::string* id = sliceOf(value)) {
        const Slice* read = plan.slice(*id);
        return *id == slice ||
               (read && read->origin == SliceOrigin::Piece && read->source == slice);
    }
    if (const Stub* stub = stubOf(value) ? plan.stub(*stubOf(value)) : nullptr)
        return stub->source == slice;
    const Scratch* cursor = scratchOf(value) ? plan.scratchNamed(*scratchOf(value)) : nullptr;
    return cursor != nullptr && cursor->kind != ScratchKind::Bytes && cursor->startsFrom == slice;
}

std::vector<Place> readersOf(const Plan& plan, const std::string& slice)
{
    const auto readsSlice = [&](const Value* value) { return reads(plan, *value, slice); };
    std::vector<Place> readers;
    for (const Step* step : allSteps(plan.body)) {
        if (const Call* call = step->call()) {
            for (const Argument& argument : call->arguments) {
                if (readsSlice(&argument.value))
                    readers.push_back({PlaceKind::Step, step->id, argument.parameter});
            }
        } else if (std::ranges::any_of(valuesOf(*step), readsSlice)) {
            readers.push_back({PlaceKind::Step, step->id});
        }
    }
    return readers;
}

// None for a slice that is no one part of the input, and has no one value.
std::optional<ByteRange> uncutRange(const Slice& slice, std::size_t inputSize, InputDraws& draws)
{
    if (isHashed(slice))
        return ByteRange{.number = draws.numberOf(slice)};
    if (slice.origin == SliceOrigin::Whole)
        return ByteRange{.length = slice.maxLength == 0
                                       ? inputSize
                                       : std::min<std::size_t>(inputSize, slice.maxLength)};
    if (slice.origin != SliceOrigin::Window)
        return std::nullopt;
    const InputDraws::Window window = draws.windowOf(slice);
    return ByteRange{.offset = window.offset, .length = window.length};
}

} // namespace

InputCut cutInput(const Plan& plan, std::string_view input)
{
    if (plan.appEntry)
        return {{{"input", 0, input.size(), {}, {{PlaceKind::Step, plan.appEntry->symbol}}}}};
    if (input.size() < plan.knobs.minLength)
        return {.dropped = text::explainTooShort(input.size(), plan.knobs.minLength)};
    if (plan.knobs.maxLength > 0 && input.size() > plan.knobs.maxLength)
        return {.dropped = text::explainTooLong(input.size(), plan.knobs.maxLength)};

    InputCut cut;
    InputDraws draws(input);
    std::size_t offset = 0;
    for (const Slice* slice : cuttingOrder(plan)) {
        if (!isCutFromFront(*slice)) {
            if (const auto range = uncutRange(*slice, input.size(), draws))
                cut.ranges.push_back({slice->id, range->number ? offset : range->offset,
                                      range->length, range->number, readersOf(plan, slice->id)});
            continue;
        }
        ByteRange range{slice->id, offset, 0, {}, readersOf(plan, slice->id)};
        const Appetite wants = appetiteOf(*slice);
        range.length = std::min<std::uint64_t>(wants.most, input.size() - offset);
        if (range.length < wants.least) {
            cut.dropped = text::explainSliceShort(slice->id, wants.least, range.length);
            break;
        }
        if (slice->fixedWidth())
            range.number = littleEndian(input.substr(offset, range.length));
        offset += range.length;
        cut.ranges.push_back(std::move(range));
    }
    return cut;
}

} // namespace assay
