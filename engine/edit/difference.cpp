#include "engine/edit/difference.h"

#include "engine/edit/describe.h"
#include "engine/edit/signature.h"
#include "model/message/texts/edits.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

struct Line {
    std::string key; // lines with one key are versions of one thing
    DifferenceCell cell;
};

using Lines = std::vector<Line>;

void addSteps(const Sequence& sequence, int depth, Lines& lines)
{
    for (const Step& step : sequence) {
        const Place place{PlaceKind::Step, step.id};
        const std::string key =
            step.call() ? step.call()->function : std::to_string(step.action.index());
        lines.push_back({key, {place, describe(step), depth}});
        const auto children = childrenOf(step);
        for (const Sequence* child : children) {
            if (child != children.front() && !child->empty())
                lines.push_back({"else", {place, text::partOtherwise(), depth}});
            addSteps(*child, depth + 1, lines);
        }
    }
}

Lines stepLines(const Plan& plan)
{
    Lines lines;
    addSteps(plan.body, 0, lines);
    return lines;
}

template <auto List, PlaceKind Kind>
Lines variableLines(const Plan& plan)
{
    Lines lines;
    for (const auto& item : plan.*List)
        lines.push_back({item.id, {{Kind, item.id}, describe(item)}});
    return lines;
}

void addFacts(const Contract& contract, const Place& place, Lines& lines)
{
    for (const Fact& fact : contract.facts)
        lines.push_back(
            {fmt::format("{} {} {}", place.id, subjectOf(fact.claim), fact.claim.index()),
             {place, text::partRemark(describe(fact.claim), describeSource(fact)), 1}});
}

Lines stubLines(const Plan& plan)
{
    Lines lines;
    for (const Stub& stub : plan.stubs) {
        const Place place{PlaceKind::Stub, stub.id};
        lines.push_back({stub.id, {place, describe(stub)}});
        addFacts(stub.signature.contract, place, lines);
    }
    return lines;
}

Lines contractLines(const Plan& plan)
{
    Lines lines;
    for (const auto& [key, function] : plan.functions) {
        const Place place{PlaceKind::Function, key};
        lines.push_back(
            {key, {place, text::partRemark(prototypeOf(function), function.role.word())}});
        addFacts(function.contract, place, lines);
    }
    return lines;
}

Lines rawLines(const Plan& plan)
{
    Lines lines;
    for (const RawBlock& block : plan.rawBlocks) {
        const Message code = describe(Value(value::Text{block.code}));
        lines.push_back(
            {block.id,
             {{PlaceKind::RawBlock, block.id},
              text::partNamed(text::partRemark(block.id, wordFor(block.position)), code)}});
    }
    return lines;
}

Lines settingLines(const Plan& plan)
{
    const auto spaced = [](const auto& list) { return fmt::to_string(fmt::join(list, " ")); };
    const Knobs& knobs = plan.knobs;
    Lines lines;
    for (const Message& setting :
         {text::partTarget(plan.target.name), text::partCompilerFlags(spaced(plan.target.cflags)),
          text::partInputLength(knobs.minLength, knobs.maxLength),
          text::partTimeout(knobs.timeoutSeconds),
          text::partMemory(knobs.rssLimitMb, knobs.mallocLimitMb),
          text::partSanitizers(spaced(knobs.sanitizers)),
          text::partLeaks(knobs.detectLeaks ? text::partOn() : text::partOff()),
          text::partOptimisation(knobs.optimisation)})
        lines.push_back({setting.id, {{}, setting}});
    return lines;
}

enum Likeness { Unrelated = 0, Versions = 1, Equal = 2 };

Likeness likenessOf(const Line& left, const Line& right)
{
    if (left.key != right.key)
        return Unrelated;
    return left.cell.text == right.cell.text && left.cell.depth == right.cell.depth ? Equal
                                                                                    : Versions;
}

// The alignment with the most likeness, found as a longest common subsequence is.
std::vector<DifferenceRow> aligned(const Lines& left, const Lines& right)
{
    std::vector best(left.size() + 1, std::vector<int>(right.size() + 1));
    for (std::size_t l = left.size(); l-- > 0;) {
        for (std::size_t r = right.size(); r-- > 0;)
            best[l][r] = std::max({best[l + 1][r], best[l][r + 1],
                                   best[l + 1][r + 1] + likenessOf(left[l], right[r])});
    }
    std::vector<DifferenceRow> rows;
    for (std::size_t l = 0, r = 0; l < left.size() || r < right.size();) {
        const bool both = l < left.size() && r < right.size();
        const Likeness likeness = both ? likenessOf(left[l], right[r]) : Unrelated;
        if (likeness != Unrelated && best[l][r] == best[l + 1][r + 1] + likeness)
            rows.push_back({likeness == Equal ? RowChange::Same : RowChange::Changed,
                            left[l++].cell, right[r++].cell});
        else if (l < left.size() && best[l][r] == best[l + 1][r])
            rows.push_back({RowChange::Removed, left[l++].cell, std::nullopt});
        else
            rows.push_back({RowChange::Added, std::nullopt, right[r++].cell});
    }
    return rows;
}

} // namespace

std::vector<DifferenceSection> differenceOf(const Plan& left, const Plan& right)
{
    std::vector<DifferenceSection> sections;
    const auto add = [&](Message title, Lines (*linesOf)(const Plan&)) {
        if (auto rows = aligned(linesOf(left), linesOf(right)); !rows.empty())
            sections.push_back({std::move(title), std::move(rows)});
    };
    add(text::partsSteps(), stepLines);
    add(text::partsSlices(), variableLines<&Plan::slices, PlaceKind::Slice>);
    add(text::partsResources(), variableLines<&Plan::resources, PlaceKind::Resource>);
    add(text::partsScratch(), variableLines<&Plan::scratch, PlaceKind::Scratch>);
    add(text::partsStubs(), stubLines);
    add(text::partsContracts(), contractLines);
    add(text::partsRawCode(), rawLines);
    add(text::partsSettings(), settingLines);
    return sections;
}

} // namespace assay
