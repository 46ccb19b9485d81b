// S2: the harness's streams and descriptors are closed once, and not used after that.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code fileTaken{"S2.FILE_TAKEN"};

const Fact* takingOf(const PlanIndex& index, const Step& step, const Scratch& file)
{
    const auto site = index.site(&step);
    if (!site)
        return nullptr;
    for (const auto& [name, value] : site->call.arguments) {
        if (scratchOf(value) && *scratchOf(value) == file.id && site->taking(name))
            return site->taking(name);
    }
    return nullptr;
}

bool areOnOtherArms(const PlanIndex& index, const Step& earlier, const Step& later)
{
    const Step* branch = &earlier;
    while (index.parentOf(*branch) && !index.isInside(later, *index.parentOf(*branch)))
        branch = index.parentOf(*branch);
    return index.orderOf(later) >= index.endOf(index.sequenceOf(*branch).back());
}

bool repeats(const PlanIndex& index, const Step& step)
{
    const Step* loop = index.loopAround(step);
    return loop && (std::get<Loop>(loop->action).maxTurns > 1 || repeats(index, *loop));
}

void checkFile(const PlanIndex& index, const Scratch& file, Checked& found)
{
    const PlanIndex::Steps users = index.usersOfScratch(file.id);
    for (const Step* taker : users) {
        const Fact* fact = takingOf(index, *taker, file);
        if (!fact)
            continue;
        const auto late = std::ranges::find_if(users, [&](const Step* user) {
            if (repeats(index, *taker))
                return user == taker;
            return index.orderOf(*user) > index.orderOf(*taker) &&
                   !areOnOtherArms(index, *taker, *user);
        });
        if (late != users.end())
            return found.report(severityOf(*fact), fileTaken, {PlaceKind::Step, (*late)->id},
                                text::s2FileTaken((*late)->id, file.id, taker->id),
                                removeStep((*late)->id));
    }
}

} // namespace

void checkFiles(const PlanIndex& index, Checked& found)
{
    for (const Scratch& scratch : index.plan().scratch) {
        if (scratch.kind == ScratchKind::Stream || scratch.kind == ScratchKind::Descriptor)
            checkFile(index, scratch, found);
    }
}

} // namespace assay
