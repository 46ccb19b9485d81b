#include "engine/explain/explain.h"

#include "engine/emit/slicing.h"
#include "model/message/texts/explain.def"

namespace assay {
namespace {

// The numbers that runtime/snippets/hash.c gives a harness: FNV-1a, then MurmurHash3's finaliser.
class Draws {
public:
    explicit Draws(std::string_view input)
    {
        for (const char byte : input)
            m_state = (m_state ^ static_cast<unsigned char>(byte)) * 16777619U;
    }

    std::uint64_t next(std::size_t width)
    {
        const std::uint64_t first = draw();
        return width == 8 ? first << 32 | draw() : first % (std::uint64_t{1} << width * 8);
    }

private:
    std::uint32_t draw()
    {
        std::uint32_t bits = m_state += 0x9e3779b9U;
        bits = (bits ^ bits >> 16) * 0x85ebca6bU;
        bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
        return bits ^ bits >> 16;
    }

    std::uint32_t m_state = 2166136261U;
};

std::uint64_t littleEndian(std::string_view bytes)
{
    std::uint64_t number = 0;
    for (std::size_t at = bytes.size(); at > 0; --at)
        number = number << 8 | static_cast<unsigned char>(bytes[at - 1]);
    return number;
}

bool reads(const Plan& plan, const Value& value, const std::string& slice)
{
    if (const std::string* id = sliceOf(value))
        return *id == slice;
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
    Draws draws(input);
    std::size_t offset = 0;
    for (const Slice* slice : cuttingOrder(plan)) {
        ByteRange range{slice->id, offset, 0, {}, readersOf(plan, slice->id)};
        if (isHashed(*slice)) {
            range.number = draws.next(*slice->fixedWidth());
        } else {
            const Appetite wants = appetiteOf(*slice);
            range.length = std::min<std::uint64_t>(wants.most, input.size() - offset);
            if (range.length < wants.least) {
                cut.dropped = text::explainSliceShort(slice->id, wants.least, range.length);
                break;
            }
            if (slice->fixedWidth())
                range.number = littleEndian(input.substr(offset, range.length));
        }
        offset += range.length;
        cut.ranges.push_back(std::move(range));
    }
    return cut;
}

} // namespace assay
