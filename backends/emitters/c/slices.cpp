#include "backends/emitters/c/slices.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/source/escaping.h"
#include "engine/emit/slicing.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

Block consume(const Variables& variables, const std::string& bytes)
{
    return {update(variables.uncutData(), "+=", bytes), update(variables.uncutSize(), "-=", bytes)};
}

// Every draw is made, read or not, so that a slice's value does not depend on the others' uses.
Block draw(const Slice& slice, const std::string& name, const std::string& state, bool othersFollow)
{
    const std::string next = "fuzz_draw(&" + state + ")";
    const std::string skip = othersFollow ? next : "";
    if (slice.kind != SliceKind::U64)
        return {store(name, next, skip)};
    return {store(name, next, skip), store(name, fmt::format("{} << 32 | {}", name, next), skip)};
}

Block cutNumbers(const Plan& plan, Variables& variables, const Words& used)
{
    const std::string& data = variables.data();
    const auto drawsLater = [&](const Slice& slice) {
        return std::any_of(
            &slice + 1, plan.slices.data() + plan.slices.size(), [&](const Slice& next) {
                return isDrawnInOrder(next) && used.contains(variables.slice(next.id).text);
            });
    };
    const std::string state = variables.add("hash", typeFromSpelling("uint32_t")).text;
    Block block{store(state, fmt::format("fuzz_hash({}, {})", data, variables.size()))};
    if (variables.wholeData() != data)
        append(block, {store(variables.wholeData(), data),
                       store(variables.wholeSize(), variables.size())});
    std::size_t offset = 0;
    for (const Slice& slice : plan.slices) {
        const std::size_t width = slice.fixedWidth().value_or(0);
        const std::string& name = variables.slice(slice.id).text;
        const Place place{PlaceKind::Slice, slice.id};
        if (isDrawnInOrder(slice)) {
            append(block, standingFor(place, draw(slice, name, state, drawsLater(slice))));
        } else if (width > 0 && isCutFromFront(slice)) {
            const std::string start = offset == 0 ? data : fmt::format("{} + {}", data, offset);
            const std::string read = width == 1 ? fmt::format("{}[{}]", data, offset)
                                                : fmt::format("fuzz_read_le({}, {})", start, width);
            append(block, standingFor(place, {store(name, read)}));
            offset += width;
        }
    }
    if (variables.servesRawCode())
        append(block, {store(variables.uncutData(), data),
                       store(variables.uncutSize(), variables.size())});
    if (offset > 0)
        append(block, consume(variables, std::to_string(offset)));
    return block;
}

void copy(const Slice& slice, const Variables& variables, Acquisition& cut)
{
    const Place place{PlaceKind::Slice, slice.id};
    const Operand& bytes = variables.slice(slice.id);
    const std::string& length = variables.length(slice.id).text;
    const bool terminated = slice.kind == SliceKind::CString;
    cut.allocate(bytes, fmt::format("malloc({}{})", length, terminated ? " + 1" : ""), place,
                 variables.language());
    Block fill{
        simple(fmt::format("memcpy({}, {}, {})", bytes.text, variables.uncutData(), length))};
    if (terminated)
        fill.push_back(simple(fmt::format("{}[{}] = '\\0'", bytes.text, length)));
    append(cut.block, standingFor(place, std::move(fill)));
}

void cutBytes(const Plan& plan, const Slice& slice, const Variables& variables, const Words& used,
              Acquisition& cut)
{
    const Place place{PlaceKind::Slice, slice.id};
    const std::string& bytes = variables.slice(slice.id).text;
    const std::string& length = variables.length(slice.id).text;
    const std::string& left = variables.uncutSize();
    if (length != left) {
        const std::string bounded =
            fmt::format("{0} < {1} ? {0} : {1}", left, unsignedLiteral(slice.maxLength));
        append(cut.block, standingFor(place, {store(length, slice.remainder ? left : bounded)}));
    }
    if (bytes != variables.uncutData() && used.contains(bytes)) {
        if (needsCopy(plan, slice))
            copy(slice, variables, cut);
        else
            append(cut.block, standingFor(place, {store(bytes, variables.uncutData())}));
    }
    if (length != left)
        append(cut.block, consume(variables, length));
}

} // namespace

Block dropUnlessSized(std::uint64_t least, std::uint64_t most, const Variables& variables)
{
    std::vector<std::string> tests;
    if (least > 0)
        tests.push_back(variables.size() + " < " + unsignedLiteral(least));
    if (most > 0)
        tests.push_back(variables.size() + " > " + unsignedLiteral(most));
    if (tests.empty())
        return {};
    return {ifThen(fmt::format("{}", fmt::join(tests, " || ")), {simple("return 0")}),
            statement(Form::Blank)};
}

Acquisition cutSlices(const Plan& plan, Variables& variables, const Words& used)
{
    Acquisition cut{cutNumbers(plan, variables, used)};
    for (const Slice& slice : plan.slices) {
        if (!slice.fixedWidth() && isCutFromFront(slice))
            cutBytes(plan, slice, variables, used, cut);
    }
    return cut;
}

} // namespace assay::source
