#include "backends/jvm/lowering/lowering.h"

#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/variable_refusals.h"
#include "backends/jvm/lowering/declarations.h"
#include "backends/jvm/lowering/steps.h"
#include "engine/emit/slicing.h"
#include "model/message/texts/emit.def"
#include "model/message/texts/java_emit.def"

namespace assay::java {
namespace {

// A class file holds a string of 65,535 bytes, and takes two for some of ours.
constexpr std::size_t longestLiteral = 32000;

void requireJava(const Plan& plan)
{
    source::require(plan.target.language == Language::Jvm,
                    text::javaEmitLanguage(plan.target.language.word()), {});
    source::require(plan.rawBlocks.empty() && !plan.appEntry, text::javaEmitOnlyC(), {});
    std::set<Place> seen;
    const auto unique = [&](PlaceKind kind, const std::string& id) {
        Place place{kind, id};
        source::require(seen.insert(place).second, text::emitDuplicateId(id), place);
        return place;
    };
    const auto requireShort = [](const std::string& text, const Place& place) {
        source::require(text.size() <= longestLiteral, text::javaEmitLongText(longestLiteral),
                        place);
    };
    for (const Slice& slice : plan.slices) {
        const Place place = unique(PlaceKind::Slice, slice.id);
        source::checkSlice(plan, slice, place);
        for (const std::string& sample : slice.samples)
            requireShort(sample, place);
    }
    for (const Resource& resource : plan.resources)
        unique(PlaceKind::Resource, resource.id);
    for (const Scratch& scratch : plan.scratch)
        unique(PlaceKind::Scratch, scratch.id);
    for (const Step* step : allSteps(plan.body)) {
        const Place place = unique(PlaceKind::Step, step->id);
        for (const Value* value : valuesOf(*step)) {
            if (const auto* literal = std::get_if<value::Text>(value))
                requireShort(literal->text, place);
        }
    }
}

// What the steps use, once their locals are declared.
struct JavaUses {
    std::set<std::string> helpers;
    std::map<int, int> reads; // of each local's bytes; a read in a loop counts twice

    void add(const JavaTerm& term, int times)
    {
        if (term.operation == Operation::Helper)
            helpers.insert(term.text);
        if (term.operation == Operation::Local)
            reads[term.local] += times;
        if (term.operation == Operation::Length && term.operands.front().local >= 0)
            return;
        for (const JavaTerm& operand : term.operands)
            add(operand, times);
    }

    void add(const JavaBlock& block, int times)
    {
        for (const JavaStatement& statement : block) {
            add(statement.value, times);
            add(statement.body, statement.act == Act::Loop ? 2 : times);
            add(statement.otherwise, times);
        }
    }

    template <class... Names>
    bool anyOf(const Names&... names) const
    {
        return (helpers.contains(names) || ...);
    }
};

// The library may have bytes themselves if nothing reads them again.
void dropNeedlessCopies(JavaTerm& term, const JavaUses& uses)
{
    const bool copies = term.operation == Operation::Helper && term.text == "copy";
    if (copies && term.operands.front().local >= 0 &&
        uses.reads.at(term.operands.front().local) == 1)
        term = JavaTerm(term.operands.front());
    for (JavaTerm& operand : term.operands)
        dropNeedlessCopies(operand, uses);
}

void dropNeedlessCopies(JavaBlock& block, const JavaUses& uses)
{
    for (JavaStatement& statement : block) {
        dropNeedlessCopies(statement.value, uses);
        dropNeedlessCopies(statement.body, uses);
        dropNeedlessCopies(statement.otherwise, uses);
    }
}

JavaBlock prologueOf(const Plan& plan, const JavaTerm& data, const JavaUses& uses)
{
    JavaBlock block;
    const auto dropIf = [&](const std::string& sign, std::uint64_t size) {
        if (size > 0)
            block.push_back(testing(binaryTerm("boolean", lengthTerm(data), sign, sizeTerm(size)),
                                    {{Act::Return}}));
    };
    dropIf("<", std::max(plan.knobs.minLength, bytesNeededBySlices(plan)));
    dropIf(">", plan.knobs.maxLength);
    if (uses.anyOf("draw", "drawThisTurn", "oneIn", "window", "sample"))
        block.push_back(doing(helperTerm("void", "startDraws", {data})));
    if (uses.anyOf("option", "wideOption"))
        block.push_back(doing(helperTerm("void", "startOptions", {data})));
    return block;
}

} // namespace

JavaRoutine lowerPlan(const Plan& plan)
{
    requireJava(plan);
    JavaVariables variables(plan);
    const JavaTerm data = variables.read(inputLocal);
    JavaBlock steps = lowerSteps(plan, variables);
    JavaRoutine routine{std::move(variables).locals(), std::move(steps)};
    declareLocals(routine);

    JavaUses uses;
    uses.add(routine.body, 1);
    dropNeedlessCopies(routine.body, uses);
    JavaBlock whole = prologueOf(plan, data, uses);
    if (uses.anyOf("path", "file", "fileName", "fileChannel", "randomAccessFile"))
        whole.push_back(
            {Act::Finally, helperTerm("void", "releaseFiles"), -1, std::move(routine.body)});
    else
        extend(whole, std::move(routine.body));
    routine.body = std::move(whole);
    return routine;
}

} // namespace assay::java
