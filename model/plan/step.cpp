#include "model/plan/step.h"

#include "model/match.h"

#include <algorithm>

namespace assay {
namespace {

template <class Inner, class Outer>
std::vector<Inner*> sequencesIn(Outer& step)
{
    if (auto* loop = std::get_if<Loop>(&step.action))
        return {&loop->body};
    if (auto* attempt = std::get_if<Attempt>(&step.action))
        return {&attempt->body};
    if (auto* choice = std::get_if<Choice>(&step.action))
        return {&choice->then, &choice->otherwise};
    return {};
}

void collectSteps(const Sequence& sequence, std::vector<const Step*>& found)
{
    for (const Step& step : sequence) {
        found.push_back(&step);
        for (const Sequence* child : childrenOf(step))
            collectSteps(*child, found);
    }
}

} // namespace

bool Choice::operator==(const Choice&) const = default;
bool Loop::operator==(const Loop&) const = default;
bool Attempt::operator==(const Attempt&) const = default;

const Argument* Call::argument(std::string_view parameter) const
{
    const auto found = std::ranges::find(arguments, parameter, &Argument::parameter);
    return found == arguments.end() ? nullptr : &*found;
}

std::vector<const Sequence*> childrenOf(const Step& step)
{
    return sequencesIn<const Sequence>(step);
}

std::vector<Sequence*> childrenOf(Step& step)
{
    return sequencesIn<Sequence>(step);
}

std::vector<const Value*> valuesOf(const Step& step)
{
    std::vector<const Value*> values;
    match(
        step.action,
        [&](const Call& call) {
            for (const Argument& argument : call.arguments)
                values.push_back(&argument.value);
        },
        [&](const Assign& assign) { values.push_back(&assign.value); },
        [&](const Choice& choice) {
            if (const auto* compare = std::get_if<condition::Compare>(&choice.when))
                values = {&compare->left, &compare->right};
        },
        [&](const Loop& loop) {
            if (loop.turns)
                values.push_back(&*loop.turns);
        },
        [&](const Attempt& attempt) {
            if (attempt.jumpBuffer)
                values.push_back(&*attempt.jumpBuffer);
        },
        [&](const Put& put) { values.push_back(&put.value); },
        [&](const Advance& advance) { values.push_back(&advance.count); }, [](const Exit&) {});
    return values;
}

bool isOptional(const Step& step)
{
    const auto* choice = std::get_if<Choice>(&step.action);
    return choice != nullptr && std::holds_alternative<condition::Sometimes>(choice->when);
}

std::vector<const Step*> allSteps(const Sequence& sequence)
{
    std::vector<const Step*> found;
    collectSteps(sequence, found);
    return found;
}

void forEachStep(Sequence& sequence, const std::function<void(Step&)>& visit)
{
    for (Step& step : sequence) {
        visit(step);
        for (Sequence* child : childrenOf(step))
            forEachStep(*child, visit);
    }
}

} // namespace assay
