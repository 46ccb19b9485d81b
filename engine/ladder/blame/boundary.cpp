#include "engine/ladder/blame/boundary.h"

#include "engine/api/vocabulary.h"

namespace assay {
namespace {

std::string_view withoutParameters(const Frame& frame)
{
    return std::string_view(frame.function).substr(0, frame.function.find('('));
}

} // namespace

std::optional<Boundary> boundaryOf(const OwnedFrames& stack)
{
    const OwnedFrame* called = nullptr;
    for (auto each = stack.begin(); each != stack.end(); ++each) {
        if (each->owner == Owner::Library)
            called = &*each;
        if (each->owner != Owner::Harness || called == nullptr)
            continue;
        const auto outer = std::ranges::find(each, stack.end(), Owner::Library, &OwnedFrame::owner);
        return Boundary{called->frame, each->frame, outer != stack.end()};
    }
    return std::nullopt;
}

bool hasFrameOf(const OwnedFrames& stack, Owner owner)
{
    return std::ranges::count(stack, owner, &OwnedFrame::owner) > 0;
}

std::optional<Owner> actorIn(const OwnedFrames& stack)
{
    if (stack.empty())
        return std::nullopt;
    return hasFrameOf(stack, Owner::Library) ? Owner::Library : Owner::Harness;
}

bool isFrameOf(const Frame& frame, const Function& function)
{
    const std::string_view name = withoutParameters(frame);
    return name == function.symbol || name == function.linkName;
}

bool soundsLikeRelease(const Frame& frame)
{
    const std::string_view name = withoutParameters(frame);
    return speaksOf(name, Topic::Destroying) || speaksOf(name, Topic::CleaningUp) ||
           unqualified(name).starts_with('~');
}

} // namespace assay
