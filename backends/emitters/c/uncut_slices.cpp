#include "backends/emitters/c/uncut_slices.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/source/escaping.h"
#include "engine/emit/slicing.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

// An expression, and the statements that must stand before it.
struct Prepared {
    std::string text;
    Block before;
};

Prepared drawnAmong(std::vector<std::string> items, const Slice& slice, std::string_view type,
                    const std::string& name)
{
    if (items.size() == 1)
        return {items.front()};
    return {fmt::format("{}[fuzz_pick({}, {})]", name, items.size(), slice.salt),
            {table(fmt::format("static const {} {}[]", type, name), std::move(items))}};
}

Prepared sizeOf(const Slice& slice, Variables& variables)
{
    const std::string most = unsignedLiteral(slice.maxLength);
    if (slice.origin == SliceOrigin::Whole)
        return {fmt::format("fuzz_least({}, {})", variables.wholeSize(), most)};
    if (slice.origin == SliceOrigin::Window)
        return {
            fmt::format("fuzz_window_size({}, {}, {})", variables.wholeSize(), most, slice.salt)};
    std::vector<std::string> sizes(slice.samples.size());
    std::ranges::transform(slice.samples, sizes.begin(),
                           [](const std::string& each) { return std::to_string(each.size()); });
    return drawnAmong(std::move(sizes), slice, "size_t", variables.freshName(slice.id + "_sizes"));
}

Prepared startOf(const Slice& slice, Variables& variables)
{
    if (slice.origin == SliceOrigin::Whole)
        return {variables.wholeData()};
    if (slice.origin == SliceOrigin::Window)
        return {fmt::format("fuzz_window({}, {}, {}, {})", variables.wholeData(),
                            variables.wholeSize(), variables.length(slice.id).text, slice.salt)};
    std::vector<std::string> literals(slice.samples.size());
    std::ranges::transform(slice.samples, literals.begin(), stringLiteral);
    return drawnAmong(std::move(literals), slice, "char *const",
                      variables.freshName(slice.id + "_samples"));
}

void setUp(Local& local, Block before, Statement setup, Timing timing)
{
    before.push_back(std::move(setup));
    local.setup = standingFor(*local.place, std::move(before));
    local.timing = timing;
}

void setSlice(const Plan& plan, const Slice& slice, Variables& variables)
{
    const Type bytes = typeFromSpelling("const uint8_t *");
    const std::string& name = variables.slice(slice.id).text;
    const std::string& size = variables.length(slice.id).text;
    if (slice.origin == SliceOrigin::Piece) {
        setUp(variables.local(name), {},
              takeBytes(plan, slice, variables, {variables.wholeData(), bytes}, "0"), Timing::Once);
        return;
    }
    if (size != variables.wholeSize()) {
        const Prepared drawn = sizeOf(slice, variables);
        setUp(variables.local(size), drawn.before, store(size, drawn.text), Timing::Anytime);
    }
    if (name != variables.wholeData()) {
        const Prepared start = startOf(slice, variables);
        setUp(variables.local(name), start.before,
              takeBytes(plan, slice, variables, {start.text, bytes}, size),
              needsCopy(plan, slice) ? Timing::FirstUse : Timing::Anytime);
    }
}

} // namespace

void setUncutSlices(const Plan& plan, Variables& variables)
{
    for (const Slice& slice : plan.slices) {
        if (!slice.fixedWidth() && !isCutFromFront(slice))
            setSlice(plan, slice, variables);
    }
}

Statement takeBytes(const Plan& plan, const Slice& slice, const Variables& variables,
                    const Operand& start, const std::string& size)
{
    const Operand& variable = variables.slice(slice.id);
    if (!needsCopy(plan, slice))
        return store(variable.text, converted(start, *variable.type));
    const char* copier = slice.kind == SliceKind::CString ? "fuzz_text" : "fuzz_bytes";
    return store(variable.text, fmt::format("{}({}, {})", copier, start.text, size));
}

} // namespace assay::source
