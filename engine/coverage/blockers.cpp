#include "engine/coverage/blockers.h"

#include "engine/coverage/source_text.h"
#include "engine/coverage/untaken_arms.h"
#include "engine/ordering.h"
#include "model/message/texts/coverage.def"

namespace assay {
namespace {

constexpr std::size_t mostBlockers = 1000;

using Functions = std::vector<const CountedFunction*>;

class BlockerFinder {
public:
    explicit BlockerFinder(const Counts& counts) : m_counts(counts)
    {
        for (const CountedFunction& function : counts.functions)
            m_byName[shortNameOf(function.name)].push_back(&function);
    }

    std::vector<Blocker> find()
    {
        for (const CountedFunction& function : m_counts.functions) {
            for (const UntakenArm& arm : untakenArmsOf(function))
                add(function, arm);
        }
        for (const auto& [function, blocker] : m_behind) {
            if (!blocker)
                continue;
            const LineCounts& lines = m_counts.lines.at(function->file);
            m_blockers[*blocker].functions.push_back(function->name);
            m_blockers[*blocker].linesBehind +=
                linesBetween(lines, function->start, function->end).missed();
        }
        return std::move(m_blockers);
    }

private:
    void add(const CountedFunction& function, const UntakenArm& arm)
    {
        const LineCounts& counts = m_counts.lines.at(function.file);
        std::set<int> lines;
        for (const CountedRegion& region : arm.regions) {
            const std::size_t before = lines.size();
            for (auto line = counts.lower_bound(region.start.line);
                 line != counts.end() && line->first <= region.end.line; ++line) {
                if (line->second == 0)
                    lines.insert(line->first);
            }
            if (lines.size() == before) // it shares its line with code that ran
                lines.insert(region.start.line);
            claim(unexecutedCallees(function.file, region.start, region.end), m_blockers.size());
        }
        const int size = static_cast<int>(lines.size());
        m_blockers.push_back({.location = {function.file, arm.branch.start.line},
                              .function = function.name,
                              .what = inWordsOf(function.file, arm),
                              .timesReached = arm.branch.timesTrue + arm.branch.timesFalse,
                              .linesInArm = size,
                              .linesBehind = size});
    }

    Message inWordsOf(const std::string& file, const UntakenArm& arm)
    {
        const CountedBranch& branch = arm.branch;
        const std::string code = excerptOf(m_text.between(file, branch.start, branch.end));
        if (branch.ways == Ways::TwoUnnamed && code.empty())
            return text::blockerOnLine(branch.start.line);
        if (branch.inMacro || branch.ways == Ways::TwoUnnamed)
            return text::blockerInMacro(code);
        if (arm.isCase)
            return text::blockerNeverTaken(code);
        return branch.timesTrue == 0 ? text::blockerNeverTrue(code) : text::blockerNeverFalse(code);
    }

    // A name means its own file's function first. If one that it may mean ran, it counts for none.
    Functions unexecutedCallees(const std::string& file, TextPoint start, TextPoint end)
    {
        Functions callees;
        for (const std::string& name : namesCalledIn(m_text.between(file, start, end))) {
            const auto found = m_byName.find(name);
            Functions meant = found == m_byName.end() ? Functions() : found->second;
            if (std::ranges::count(meant, file, &CountedFunction::file) > 0)
                std::erase_if(meant, [&](const auto* each) { return each->file != file; });
            if (std::ranges::all_of(meant, [](const auto* each) { return each->calls == 0; }))
                callees.insert(callees.end(), meant.begin(), meant.end());
        }
        return callees;
    }

    // A function is visited when it is first claimed, and once more if it turns out to be shared.
    void claim(Functions pending, std::size_t blocker)
    {
        while (!pending.empty()) {
            const CountedFunction* function = pending.back();
            pending.pop_back();
            const auto [entry, isNew] = m_behind.emplace(function, blocker);
            if (!isNew && entry->second.value_or(blocker) == blocker)
                continue;
            if (!isNew)
                entry->second.reset();
            const Functions more =
                unexecutedCallees(function->file, function->start, function->end);
            pending.insert(pending.end(), more.begin(), more.end());
        }
    }

    const Counts& m_counts;
    SourceText m_text;
    std::map<std::string, Functions> m_byName;
    std::map<const CountedFunction*, std::optional<std::size_t>> m_behind; // none: behind several
    std::vector<Blocker> m_blockers;
};

} // namespace

Share linesBetween(const LineCounts& lines, TextPoint start, TextPoint end)
{
    Share share;
    for (auto line = lines.lower_bound(start.line); line != lines.end() && line->first <= end.line;
         ++line)
        share.add(line->second > 0);
    return share;
}

std::vector<Blocker> findBlockers(const Counts& counts)
{
    std::vector<Blocker> blockers = BlockerFinder(counts).find();
    sortStably(blockers, [](const Blocker& blocker) { return -blocker.linesBehind; });
    blockers.resize(std::min(blockers.size(), mostBlockers));
    return blockers;
}

} // namespace assay
