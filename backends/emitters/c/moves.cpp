#include "backends/emitters/c/moves.h"

#include "backends/emitters/c/uncut_slices.h"

#include <fmt/format.h>

namespace assay::source {
namespace {

bool isAddressTaken(const Plan& plan, const std::string& scratch)
{
    const Value address = value::ScratchAddress{scratch};
    return std::ranges::any_of(allSteps(plan.body), [&](const Step* step) {
        return std::ranges::any_of(valuesOf(*step),
                                   [&](const Value* value) { return *value == address; });
    });
}

} // namespace

Block writePut(const Plan& plan, Variables& variables, const Step& step, const Turns& turns)
{
    const auto& put = std::get<Put>(step.action);
    const std::string* scratch = scratchOf(put.target);
    const Operand& target =
        scratch ? variables.scratch(*scratch) : variables.resource(*resourceOf(put.target));
    Block block;
    const std::string value =
        Expressions(plan, variables, turns, block).valueAs(step.id, put.value, *target.type);
    if (scratch) {
        // The library may read it through an address that it kept, so the store is never dead.
        block.push_back(isAddressTaken(plan, *scratch) ? simple(target.text + " = " + value)
                                                       : store(target.text, value));
    } else if (const std::string& id = *resourceOf(put.target); variables.isBoxed(id)) {
        block.push_back(simple(
            fmt::format("{}.reset(new {}({}))", target.text, spellingOf(*target.type), value)));
    } else {
        append(block, {store(target.text, value), store(variables.createdFlag(id), "1")});
    }
    return block;
}

Block writeAdvance(const Plan& plan, Variables& variables, const Step& step, const Turns& turns)
{
    const auto& advance = std::get<Advance>(step.action);
    const Slice& piece = *plan.slice(advance.piece);
    const std::string& start = variables.pieceStart(piece.id);
    const std::string& size = variables.length(piece.id).text;
    const std::string& sourceSize = variables.length(piece.source).text;
    const Operand& source = variables.slice(piece.source);

    Block block;
    const std::string count = Expressions(plan, variables, turns, block)
                                  .valueAs(step.id, advance.count, typeFromSpelling("size_t"));
    append(block,
           {update(start, "+=", size),
            store(size, fmt::format("fuzz_least({}, {} - {})", count, sourceSize, start)),
            takeBytes(plan, piece, variables, {source.text + " + " + start, source.type}, size),
            store(variables.result(step.id).text,
                  fmt::format("{} + {} == {}", start, size, sourceSize))});
    return block;
}

} // namespace assay::source
