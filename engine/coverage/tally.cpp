#include "engine/coverage/tally.h"

#include "engine/coverage/blockers.h"
#include "engine/coverage/source_text.h"
#include "engine/coverage/untaken_arms.h"
#include "engine/ordering.h"

namespace assay {
namespace {

using FunctionCounts = std::vector<CountedFunction>;

void keepOwnFiles(Counts& counts, const std::vector<FileDigest>& inputs)
{
    if (counts.onlyOfLibrary)
        return;
    std::set<std::string> own;
    for (const FileDigest& input : inputs)
        own.insert(absolutePath(input.path));
    std::erase_if(counts.lines, [&](const auto& file) { return !own.contains(file.first); });
    std::erase_if(counts.functions, [&](const CountedFunction& function) {
        return !counts.lines.contains(function.file);
    });
}

// A template, a constructor or a static function has other names in the program than in the API.
bool isBodyOf(const CountedFunction& counted, const ApiFunction& declared)
{
    constexpr int longestPrototype = 40; // lines
    return counted.start.line >= declared.definedAt->line &&
           counted.start.line - declared.definedAt->line <= longestPrototype &&
           shortNameOf(counted.name) == shortNameOf(declared.function.symbol);
}

std::map<std::string, std::uint64_t> callsOfExports(const FunctionCounts& functions, const Api& api)
{
    std::map<std::string, std::uint64_t> byLinkName;
    std::map<std::string, std::vector<const CountedFunction*>> byFile;
    for (const CountedFunction& function : functions) {
        byLinkName[function.linkName] += function.calls;
        byFile[function.file].push_back(&function);
    }
    std::map<std::string, std::uint64_t> calls;
    for (const ApiFunction& declared : api.functions) {
        const Function& function = declared.function;
        const auto linked =
            byLinkName.find(function.linkName.empty() ? function.symbol : function.linkName);
        if (linked != byLinkName.end()) {
            calls[function.key()] = linked->second;
        } else if (declared.definedAt) {
            std::map<TextPoint, std::uint64_t> byPlace;
            for (const CountedFunction* counted : byFile[absolutePath(declared.definedAt->file)]) {
                if (isBodyOf(*counted, declared))
                    byPlace[counted->start] += counted->calls;
            }
            if (!byPlace.empty())
                calls[function.key()] = byPlace.begin()->second;
        }
    }
    return calls;
}

// An instance may lack a part that another has, as a discarded `if constexpr` does.
template <class Part, class Add>
void addByPlace(std::vector<Part>& sum, const std::vector<Part>& more, Add add)
{
    using Key = std::tuple<TextPoint, TextPoint, bool>;
    std::multimap<Key, std::size_t> unmatched;
    for (std::size_t index = 0; index < sum.size(); ++index)
        unmatched.emplace(Key(sum[index].start, sum[index].end, sum[index].inMacro), index);
    for (const Part& part : more) {
        const auto [first, last] = unmatched.equal_range({part.start, part.end, part.inMacro});
        if (first == last) {
            sum.push_back(part);
        } else {
            add(sum[first->second], part);
            unmatched.erase(first);
        }
    }
}

FunctionCounts withInstancesJoined(FunctionCounts functions)
{
    sortStably(functions, [](const CountedFunction& function) {
        return std::tuple(function.file, function.start, function.calls == 0);
    });
    FunctionCounts joined;
    for (CountedFunction& function : functions) {
        if (joined.empty() || joined.back().file != function.file ||
            joined.back().start != function.start) {
            joined.push_back(std::move(function));
            continue;
        }
        joined.back().calls += function.calls;
        addByPlace(joined.back().regions, function.regions,
                   [](CountedRegion& sum, const CountedRegion& more) { sum.count += more.count; });
        addByPlace(joined.back().branches, function.branches,
                   [](CountedBranch& sum, const CountedBranch& more) {
                       sum.timesTrue += more.timesTrue;
                       sum.timesFalse += more.timesFalse;
                   });
    }
    return joined;
}

bool isWholeLine(const CountedRegion& region)
{
    return region.start.column == 1 && region.end == TextPoint{region.start.line + 1, 1};
}

FunctionCoverage figuresOf(const CountedFunction& function, const LineCounts& lines)
{
    FunctionCoverage figures{function.name,
                             {function.file, function.start.line},
                             function.calls,
                             linesBetween(lines, function.start, function.end)};
    for (const CountedRegion& region : function.regions)
        figures.regions.add(region.count > 0);
    // Between a Java method's first line and its last there may be whole classes.
    if (!function.regions.empty() && std::ranges::all_of(function.regions, isWholeLine))
        figures.lines = figures.regions;
    for (const CountedBranch& branch : function.branches) {
        figures.branches.add(branch.timesTrue > 0);
        if (branch.ways != Ways::One)
            figures.branches.add(branch.timesFalse > 0);
    }
    return figures;
}

} // namespace

std::vector<FileCoverage> filesOf(const Counts& counts)
{
    std::map<std::string, std::set<int>> partial;
    for (const CountedFunction& function : counts.functions) {
        for (const CountedBranch& branch : function.branches) {
            if (wentOneWay(branch))
                partial[function.file].insert(branch.start.line);
        }
    }
    std::vector<FileCoverage> files;
    for (const auto& [path, lines] : counts.lines) {
        FileCoverage& file = files.emplace_back(FileCoverage{path});
        const std::set<int>& oneWay = partial[path];
        for (const auto& [line, count] : lines)
            file.lines.push_back({line, count, count > 0 && oneWay.contains(line)});
    }
    return files;
}

Counts ownCounts(Counts counts, const std::vector<FileDigest>& inputs)
{
    keepOwnFiles(counts, inputs);
    counts.functions = withInstancesJoined(std::move(counts.functions));
    return counts;
}

Coverage tallyCoverage(Counts counts, Provenance provenance, const Api& api)
{
    keepOwnFiles(counts, provenance.inputs);
    Coverage coverage{.provenance = std::move(provenance),
                      .exportCalls = callsOfExports(counts.functions, api)};
    counts.functions = withInstancesJoined(std::move(counts.functions));
    for (const CountedFunction& function : counts.functions)
        coverage.functions.push_back(figuresOf(function, counts.lines.at(function.file)));
    sortStably(coverage.functions,
               [](const FunctionCoverage& function) { return -function.lines.missed(); });
    coverage.files = filesOf(counts);
    coverage.blockers = findBlockers(counts);
    return coverage;
}

} // namespace assay
