#include "engine/patch/region.h"

#include "engine/triage/frame_roles.h"
#include "model/append.h"

#include <algorithm>
#include <deque>

namespace assay::patch {
namespace {

constexpr int mostEntryPointsDrawn = 24;

int linesFrom(const CodeFunction& function, int line)
{
    return std::max({function.firstLine - line, line - function.lastLine, 0});
}

std::vector<Frame> libraryFramesOf(const OwnedFrames& stack)
{
    std::vector<Frame> frames;
    for (const auto& [frame, owner] : stack) {
        if (owner == Owner::Library)
            frames.push_back(frame);
    }
    return frames;
}

// Such a function does just what it is told, and many that have nothing to do with a patch call it.
bool isSharedTool(const Frame& frame)
{
    return isAccessPrimitive(frame) || isAllocatorWrapper(frame) || isFailureWrapper(frame);
}

} // namespace

Region::Region(Outline outline, Diff diff, const std::vector<int>& touched, RegionLimits limits)
    : m_outline(std::move(outline)), m_diff(std::move(diff))
{
    for (int function = 0; function < std::ssize(m_outline); ++function)
        m_byShortName.emplace(shortName(m_outline[function].name), function);
    addCallees(touched, limits);
    Callers callers(m_outline.size());
    for (int function = 0; function < std::ssize(m_outline); ++function) {
        for (const int callee : m_outline[function].callees)
            callers[callee].push_back(function);
    }
    findWaysIn(callers);
    addCallers(callers);
    for (const auto& [function, node] : m_nodes) {
        for (const int callee : m_outline[function].callees) {
            if (const auto called = nodeOf(callee))
                m_graph[node].callees.push_back(*called);
        }
    }
}

void Region::add(int function, RegionRole role, int depth)
{
    const CodeFunction& code = m_outline[function];
    if (m_nodes.emplace(function, static_cast<int>(m_graph.size())).second)
        m_graph.push_back(
            {code.name, {code.file, code.firstLine}, role, depth, !code.entries.empty()});
}

void Region::addCallees(const std::vector<int>& touched, RegionLimits limits)
{
    std::set<int> seen(touched.begin(), touched.end());
    std::vector<int> level = touched;
    for (int depth = 0; depth <= limits.depth && !level.empty(); ++depth) {
        std::vector<int> next;
        for (const int function : level) {
            if (std::ssize(m_graph) < limits.functions)
                add(function, depth == 0 ? RegionRole::Touched : RegionRole::Reached, depth);
            else
                ++m_leftOut;
            std::ranges::copy_if(m_outline[function].callees, std::back_inserter(next),
                                 [&](int callee) { return seen.insert(callee).second; });
        }
        level = std::move(next);
    }
}

// Breadth first from the touched functions, and then from the rest, where a second caller may
// still lack the check that the patch gave to one.
void Region::addCallers(const Callers& callers)
{
    std::map<int, int> nextOnTheWay;
    std::vector<int> entries;
    for (const RegionRole role : {RegionRole::Touched, RegionRole::Reached}) {
        std::deque<int> waiting;
        for (const auto& [function, node] : m_nodes) {
            if (m_graph[node].role == role && nextOnTheWay.emplace(function, function).second)
                waiting.push_back(function);
        }
        for (; !waiting.empty(); waiting.pop_front()) {
            const int function = waiting.front();
            if (!m_outline[function].entries.empty())
                entries.push_back(function);
            for (const int caller : callers[function]) {
                if (nextOnTheWay.emplace(caller, function).second)
                    waiting.push_back(caller);
            }
        }
    }
    for (int rank = 0; rank < std::ssize(entries); ++rank) {
        append(m_entryPoints, m_outline[entries[rank]].entries);
        std::vector<int> way{entries[rank]};
        while (!m_nodes.contains(way.back()))
            way.push_back(nextOnTheWay.at(way.back()));
        int depth = std::min(0, m_graph[m_nodes.at(way.back())].depth);
        for (way.pop_back(); !way.empty() && rank < mostEntryPointsDrawn; way.pop_back())
            add(way.back(), RegionRole::Caller, --depth);
    }
}

void Region::findWaysIn(const Callers& callers)
{
    for (const auto& [function, node] : m_nodes) {
        std::vector<bool> seen(m_outline.size());
        for (std::vector<int> waiting{function}; !waiting.empty();) {
            const int next = waiting.back();
            waiting.pop_back();
            if (seen[next])
                continue;
            seen[next] = true;
            for (const std::string& key : m_outline[next].entries)
                m_nodesBehind[key].push_back(node);
            append(waiting, callers[next]);
        }
    }
}

const std::vector<int>& Region::nodesBehind(const std::string& function) const
{
    static const std::vector<int> none;
    const auto found = m_nodesBehind.find(function);
    return found == m_nodesBehind.end() ? none : found->second;
}

bool Region::leadsToPatch(const std::string& function) const
{
    return std::ranges::any_of(nodesBehind(function),
                               [&](int node) { return m_graph[node].role == RegionRole::Touched; });
}

std::optional<int> Region::nodeOf(int function) const
{
    const auto found = m_nodes.find(function);
    return found == m_nodes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Region::nodeOf(const Frame& frame, Side side) const
{
    std::optional<SourceLocation> place = frame.location;
    if (const ChangedFile* change = place && side == Side::After ? changeTo(place->file) : nullptr)
        place = {change->before, change->lineBefore(place->line)};

    std::optional<int> nearest;
    const auto [first, last] = m_byShortName.equal_range(shortName(frame.function));
    for (auto namesake = first; namesake != last; ++namesake) {
        const CodeFunction& code = m_outline[namesake->second];
        const int line = place ? place->line : 0;
        if ((!place || isSameFile(code.file, place->file)) &&
            (!nearest || linesFrom(code, line) < linesFrom(m_outline[*nearest], line)))
            nearest = namesake->second;
    }
    return nearest ? nodeOf(*nearest) : std::nullopt;
}

bool Region::knows(const std::string& function) const
{
    return m_byShortName.contains(shortName(function));
}

const ChangedFile* Region::changeTo(std::string_view file) const
{
    const auto found = std::ranges::find_if(
        m_diff, [&](const ChangedFile& each) { return isSameFile(each.after, file); });
    return found == m_diff.end() ? nullptr : &*found;
}

RegionRole Region::roleOf(const Frame& frame, Side side) const
{
    if (const auto node = nodeOf(frame, side))
        return m_graph[*node].role;
    if (!frame.location)
        return RegionRole::Caller;
    SourceLocation place = *frame.location;
    if (const ChangedFile* change = side == Side::After ? changeTo(place.file) : nullptr) {
        if (change->adds(place.line))
            return RegionRole::Touched;
        place = {change->before, change->lineBefore(place.line)};
    }
    for (const auto& [function, node] : m_nodes) { // a lambda has only its lines to go by
        const CodeFunction& code = m_outline[function];
        if (linesFrom(code, place.line) == 0 && isSameFile(code.file, place.file))
            return m_graph[node].role;
    }
    return RegionRole::Caller;
}

Bearing Region::bearingOf(const CrashRecord& crash, Side side) const
{
    const auto isTouched = [&](const Frame& frame) {
        return roleOf(frame, side) == RegionRole::Touched;
    };
    const auto ownWorkIn = [&](const std::vector<Frame>& frames) {
        return std::ranges::find_if(
            frames, [&](const Frame& frame) { return !isSharedTool(frame) || isTouched(frame); });
    };
    const std::vector<Frame> stack = libraryFramesOf(crash.stack);
    const std::vector<Frame> freedBy = libraryFramesOf(crash.freedBy);
    const auto site = ownWorkIn(stack);
    const auto freer = ownWorkIn(freedBy);
    if ((site != stack.end() && roleOf(*site, side) != RegionRole::Caller) ||
        (freer != freedBy.end() && isTouched(*freer)))
        return Bearing::Inside;
    return std::ranges::any_of(stack, isTouched) || std::ranges::any_of(freedBy, isTouched)
               ? Bearing::Under
               : Bearing::Outside;
}

} // namespace assay::patch
