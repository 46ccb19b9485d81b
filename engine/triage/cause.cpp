#include "engine/triage/cause.h"

#include "engine/triage/frame_roles.h"
#include "model/file/digest.h"
#include "model/file/files.h"
#include "model/message/texts/triage.def"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t signatureDigits = 16;
constexpr std::int64_t nearBytes = 16; // further from a buffer, an access may be meant for another

// Where something happened: a line, and if that is in a helper, the lines that called it.
using Site = std::vector<Frame>;
using FrameTest = bool (*)(const Frame&);

enum class Lines { Count, DoNotCount };

struct Parts {
    std::string family;
    Site site;
    Site memory;          // where it was freed or made, if that tells one bug from another
    std::string variable; // likewise
};

OwnedFrames framesThatCount(const OwnedFrames& stack, const IgnoredFrames& ignored)
{
    OwnedFrames kept;
    std::ranges::copy_if(stack, std::back_inserter(kept), [&](const OwnedFrame& each) {
        return each.owner != Owner::Runtime && !isIgnored(each.frame, ignored);
    });
    return kept.empty() && !ignored.empty() ? framesThatCount(stack, {}) : kept;
}

// It never crosses from the library into the harness, whose calls differ from plan to plan.
Site siteIn(const OwnedFrames& frames, FrameTest isHelper = nullptr)
{
    Site site;
    for (const auto& [frame, owner] : frames) {
        if (owner != frames.front().owner)
            break;
        site.push_back(frame);
        if (isHelper == nullptr || !isHelper(frame))
            break;
    }
    return site;
}

bool passesThrough(const OwnedFrames& frames, const std::string& function)
{
    return std::ranges::any_of(
        frames, [&](const OwnedFrame& each) { return bareName(each.frame) == function; });
}

// One wild index may land in a red zone, or in memory that is not mapped at all.
std::string familyOf(const CrashRecord& crash)
{
    using enum FaultClass;
    if (std::ranges::count(std::array{Undefined, Other, Exception, Sink}, crash.faultClass) > 0)
        return crash.kind;
    const bool isWild = crash.faultClass == WildAccess;
    return std::string(wordFor(isWild ? Overflow : crash.faultClass));
}

bool isBesideItsBlock(const MemoryAccess& access)
{
    return access.block && access.block->offset >= -nearBytes &&
           access.block->offset <= static_cast<std::int64_t>(access.block->size) + nearBytes;
}

// A function that copies into a buffer that it was handed may only be doing as it was told, and
// then each buffer is a bug of its own.
void addBuffer(Parts& parts, const CrashRecord& crash, const OwnedFrames& madeBy)
{
    const bool copies =
        crash.stack.front().owner == Owner::Runtime || speaksOfCopying(parts.site.front());
    if (parts.site.size() > 1 || !copies || !isBesideItsBlock(crash.access) ||
        (!madeBy.empty() && madeBy.front().owner == Owner::Harness))
        return;
    parts.memory = siteIn(madeBy, isAllocatorWrapper);
    parts.variable = crash.access.block.value_or(MemoryBlock()).variable;
}

Parts partsOf(const CrashRecord& crash, const IgnoredFrames& ignored)
{
    const OwnedFrames frames = framesThatCount(crash.stack, ignored);
    const OwnedFrames madeBy = framesThatCount(crash.allocatedBy, ignored);
    Parts parts{familyOf(crash), siteIn(frames)};
    if (frames.empty())
        return parts;
    const std::string top = bareName(frames.front().frame);
    const bool ownsMemory = passesThrough(madeBy, top);

    switch (crash.faultClass) {
    case FaultClass::Overflow:
    case FaultClass::WildAccess:
    case FaultClass::NullAccess:
        if (!ownsMemory) {
            parts.site = siteIn(frames, isAccessPrimitive);
            addBuffer(parts, crash, madeBy);
        }
        break;
    case FaultClass::UseAfterFree:
    case FaultClass::DoubleFree:
    case FaultClass::BadFree:
        if (!ownsMemory) {
            const bool isUse = crash.faultClass == FaultClass::UseAfterFree;
            parts.site = siteIn(frames, isUse ? isAccessPrimitive : isAllocatorWrapper);
            parts.memory = siteIn(framesThatCount(crash.freedBy, ignored), isAllocatorWrapper);
        }
        break;
    case FaultClass::Leak:
    case FaultClass::OutOfMemory:
        parts.site = siteIn(frames, isAllocatorWrapper);
        break;
    case FaultClass::Assertion:
        parts.site = siteIn(frames, isFailureWrapper);
        break;
    default:
        break;
    }
    return parts;
}

// The functions that recur. A frame that is too large for the stack has none, and stands alone.
std::set<std::string> cycleIn(const OwnedFrames& frames)
{
    std::map<std::string, int> counts;
    int most = 0;
    for (const OwnedFrame& each : frames)
        most = std::max(most, ++counts[plainName(each.frame)]);
    if (most == 1)
        return {plainName(frames.front().frame)};
    std::set<std::string> cycle;
    for (const auto& [function, count] : counts) {
        if (count >= std::min(most, 3))
            cycle.insert(function);
    }
    return cycle;
}

std::string nameAndLine(const Frame& frame)
{
    if (!frame.location)
        return bareName(frame);
    return fmt::format("{} ({}:{})", bareName(frame),
                       Path(frame.location->file).filename().string(), frame.location->line);
}

std::string signatureOf(const std::vector<std::string>& parts)
{
    return sha256OfParts(parts).substr(0, signatureDigits);
}

Message reasonFor(const Parts& parts, const CrashRecord& crash)
{
    if (parts.site.empty())
        return text::causeNoStack(crash.kind);
    const std::string place = nameAndLine(parts.site.back());
    if (crash.faultClass == FaultClass::Leak || crash.faultClass == FaultClass::OutOfMemory)
        return text::causeAllocation(crash.kind, place);
    if (parts.site.size() > 1)
        return text::causeHelper(crash.kind, bareName(parts.site.front()), place);
    if (!parts.variable.empty())
        return text::causeVariable(crash.kind, place, parts.variable);
    if (parts.memory.empty())
        return text::causeLine(crash.kind, place);
    return crash.freedBy.empty()
               ? text::causeBuffer(crash.kind, place, nameAndLine(parts.memory.back()))
               : text::causeFreed(crash.kind, place, nameAndLine(parts.memory.back()));
}

CrashCause causeOfRecursion(const std::set<std::string>& cycle)
{
    const std::string names = fmt::format("{}", fmt::join(cycle, ", "));
    CrashCause cause{signatureOf({"recursion", names}), text::causeRecursion(names)};
    for (const std::string& function : cycle)
        cause.aliases.push_back(signatureOf({"recursion through", function}));
    cause.kin = cause.aliases;
    return cause;
}

// A run is stopped in the loop itself, or in a function that the loop calls.
CrashCause causeOfHang(const OwnedFrames& frames)
{
    const std::string top = bareName(frames.front().frame);
    CrashCause cause{signatureOf({"hang in", top}), text::causeHang(top)};
    cause.kin = {signatureOf({"hang under", top})};
    if (frames.size() > 1 && frames[1].owner == frames[0].owner) {
        cause.aliases = {signatureOf({"hang under", bareName(frames[1].frame)})};
        cause.kin.push_back(signatureOf({"hang in", bareName(frames[1].frame)}));
    }
    return cause;
}

// A function that fills a block which it made too small runs off its end on whichever line writes
// next. Empty for any other fault.
std::vector<std::string> kinOfOverrun(const CrashRecord& crash, const IgnoredFrames& ignored)
{
    const auto& block = crash.access.block;
    const Site madeAt = siteIn(framesThatCount(crash.allocatedBy, ignored), isAllocatorWrapper);
    if (crash.faultClass != FaultClass::Overflow || crash.access.kind != AccessKind::Write ||
        !block || std::cmp_not_equal(block->offset, block->size) || madeAt.empty() ||
        crash.stack.empty() || bareName(crash.stack.front().frame) != bareName(madeAt.back()))
        return {};
    return {signatureOf({"overrun of", nameAndLine(madeAt.back())})};
}

// As far as both are known: detectors and builds differ in how much they tell.
bool agree(const Site& one, const Site& other, Lines lines)
{
    const auto same = [lines](const Frame& left, const Frame& right) {
        const int leftLine = left.location ? left.location->line : 0;
        const int rightLine = right.location ? right.location->line : 0;
        const bool linesTell = lines == Lines::Count && leftLine > 0 && rightLine > 0;
        return bareName(left) == bareName(right) && (!linesTell || leftLine == rightLine);
    };
    const auto [left, right] = std::ranges::mismatch(one, other, same);
    return left == one.end() || right == other.end();
}

bool isSame(const CrashRecord& one, const CrashRecord& other, const IgnoredFrames& ignored,
            Lines lines)
{
    if (familyOf(one) != familyOf(other))
        return false;
    const OwnedFrames left = framesThatCount(one.stack, ignored);
    const OwnedFrames right = framesThatCount(other.stack, ignored);
    if (left.empty() || right.empty())
        return true;
    if (one.faultClass == FaultClass::StackExhaustion)
        return std::ranges::any_of(cycleIn(left), [cycle = cycleIn(right)](const auto& function) {
            return cycle.contains(function);
        });
    if (one.faultClass == FaultClass::Timeout)
        return passesThrough(left, bareName(right.front().frame)) ||
               passesThrough(right, bareName(left.front().frame));

    const Parts first = partsOf(one, ignored);
    const Parts second = partsOf(other, ignored);
    const bool variablesAgree =
        first.variable.empty() || second.variable.empty() || first.variable == second.variable;
    return agree(first.site, second.site, lines) && agree(first.memory, second.memory, lines) &&
           variablesAgree;
}

} // namespace

CrashCause causeOf(const CrashRecord& crash, const IgnoredFrames& ignored)
{
    const OwnedFrames frames = framesThatCount(crash.stack, ignored);
    if (!frames.empty() && crash.faultClass == FaultClass::StackExhaustion)
        return causeOfRecursion(cycleIn(frames));
    if (!frames.empty() && crash.faultClass == FaultClass::Timeout)
        return causeOfHang(frames);

    const Parts parts = partsOf(crash, ignored);
    std::vector<std::string> key{parts.family};
    std::ranges::transform(parts.site, std::back_inserter(key), nameAndLine);
    key.push_back(parts.site.empty() ? crash.kind + crash.detail : parts.variable);
    std::ranges::transform(parts.memory, std::back_inserter(key), nameAndLine);
    const std::vector<std::string> kin = kinOfOverrun(crash, ignored);
    return {signatureOf(key), reasonFor(parts, crash), kin, kin};
}

bool isSameFault(const CrashRecord& one, const CrashRecord& other, const IgnoredFrames& ignored)
{
    return isSame(one, other, ignored, Lines::Count);
}

bool isSameFaultInOtherSources(const CrashRecord& one, const CrashRecord& other,
                               const IgnoredFrames& ignored)
{
    return isSame(one, other, ignored, Lines::DoNotCount);
}

} // namespace assay
