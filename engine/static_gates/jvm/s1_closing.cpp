// S1 on the JVM: the collector frees every object, but one that can be closed is, and is then left
// alone.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/jvm/java_calls.h"
#include "model/api/java_types.h"
#include "model/message/texts/jvm_gates.def"

namespace assay {
namespace {

constexpr Code notClosed{"S1.LEAK"};
constexpr Code droppedOpen{"S1.RESULT_DROPPED"};

// An object over bytes in memory is collected whole. One over a file keeps its descriptor until
// then, and a campaign opens them faster than that.
Severity severityOfLeavingOpen(const PlanIndex& index, const CallSite& creator)
{
    const Fact* owned = creator.ownership();
    return blockUnless(!isGivenFile(index, creator) || (owned && owned->isGuess()));
}

// The two are written as one try-with-resources, which no exception or exit gets past.
bool isClosedInItsSequence(const PlanIndex& index, const Step& creator, const std::string& id)
{
    return std::ranges::any_of(index.sequenceOf(creator), [&](const Step& step) {
        return step.call() && endsResource(*step.call(), id) &&
               index.orderOf(step) > index.orderOf(creator);
    });
}

Function closeOfAnything()
{
    const std::string owner = "java.lang.AutoCloseable";
    return {.symbol = owner + ".close",
            .header = owner,
            .parameters = {{std::string(javaSelf), javaType(owner)}},
            .role = Role::Destroy,
            .form = CallForm::Method,
            .overload = "()",
            .linkName = "java/lang/AutoCloseable.close()V"};
}

Fix closeAfterUse(const PlanIndex& index, const Step& creator, const Resource& resource)
{
    const Plan& plan = index.plan();
    const auto declared = std::ranges::find_if(plan.functions, [&](const auto& each) {
        const Function& function = each.second;
        return function.role == Role::Destroy && function.parameters.size() == 1 &&
               isJavaAssignable(resource.type, function.parameters.front().type);
    });
    const Function close = declared == plan.functions.end() ? closeOfAnything() : declared->second;
    const Step step{
        plan.freshId("close_" + resource.id),
        Call{.function = close.key(),
             .arguments = {{close.parameters.front().name, value::Resource{resource.id}}},
             .destroys = resource.id,
             .guards = {resource.id}}};
    // It goes after the last step beside its creator that has to do with it, or else last of all.
    const Step* last = index.usersOfResource(resource.id).back();
    while (last && &index.sequenceOf(*last) != &index.sequenceOf(creator))
        last = index.parentOf(*last);
    return {text::mendClose(resource.id),
            {edit::Declare{close},
             edit::InsertStep{last ? Position{Anchor::After, last->id} : Position(), step}}};
}

void reportLeftOpen(const PlanIndex& index, const std::string& id, const LifeEvent& event,
                    Checked& found)
{
    const auto creator = index.site(event.creator);
    const Place place =
        creator && creator->step.location ? creator->place() : Place{PlaceKind::Resource, id};
    const bool isReported = std::ranges::any_of(found.violations, [&](const Violation& each) {
        return each.code == notClosed.word && each.place == place;
    });
    if (!creator || isReported || isClosedInItsSequence(index, creator->step, id))
        return;
    const bool isEverClosed = std::ranges::any_of(index.usersOfResource(id), [&](const Step* user) {
        return user->call() && endsResource(*user->call(), id);
    });
    found.report(severityOfLeavingOpen(index, *creator), notClosed, place,
                 (isEverClosed ? text::s1NotAlwaysClosed
                               : text::s1NeverClosed)(id, creator->function.symbol),
                 closeAfterUse(index, creator->step, *index.resource(id)));
}

} // namespace

bool judgeJavaEvent(const Subject& subject, const Lifetime& lifetime, const LifeEvent& event,
                    Checked& found)
{
    switch (event.kind) {
    case LifeEventKind::Leaked:
    case LifeEventKind::Overwritten:
        reportLeftOpen(subject.index, lifetime.resource, event, found);
        return true;
    // To close twice, or through another name, does no harm.
    case LifeEventKind::DestroyedAgain:
    case LifeEventKind::DestroyedBorrowed:
    case LifeEventKind::DestroyedIfLeft:
    case LifeEventKind::TornDownFurther:
        return true;
    default:
        return false;
    }
}

void checkJavaResult(const PlanIndex& index, const CallSite& site, Checked& found)
{
    if (site.call.binds.empty() && isAutoCloseable(site.function.returns) &&
        opensSomething(index, site))
        found.report(severityOfLeavingOpen(index, site), droppedOpen, site.place(),
                     text::s1DroppedOpen(site.function.symbol), bindResult(index.plan(), site));
}

} // namespace assay
