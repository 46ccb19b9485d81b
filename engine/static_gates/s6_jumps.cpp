// S6: an error that leaves by longjmp or by an exception has an attempt to land in.
#include "engine/static_gates/checks.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "engine/static_gates/paths/jumps.h"
#include "model/message/texts/static_gates.def"

namespace assay {
namespace {

constexpr Code uncaughtJump{"S6.UNCAUGHT_JUMP"};
constexpr Code uncaughtException{"S6.UNCAUGHT_EXCEPTION"};
constexpr Code escapeNowhere{"S6.ESCAPE_NOWHERE"};

void checkJump(const PlanIndex& index, const CallSite& site, Checked& found)
{
    const Fact* fact = jumpOf(index, site);
    if (fact && !landingOfJump(index, site.step))
        found.report(severityOf(*fact), uncaughtJump, site.place(),
                     text::s6UncaughtJump(site.function.symbol, describeSource(*fact)),
                     index.hasEscapeStub() ? putInAttempt(index.plan(), site.step, {})
                                           : Fix{text::mendAttemptWithLanding(site.step.id)});
}

// A release is taken to return.
void checkExceptions(const PlanIndex& index, const CallSite& site, Checked& found)
{
    const std::vector<std::string>& thrown = site.function.declaredExceptions;
    const auto loose = std::ranges::find_if(thrown, [&](const std::string& type) {
        return !landingOfException(index, site.step, type);
    });
    if (loose != thrown.end() && site.call.destroys.empty())
        found.block(uncaughtException, site.place(),
                    text::s6UncaughtException(site.function.symbol, *loose),
                    putInAttempt(index.plan(), site.step, thrown));
}

} // namespace

void checkJumps(const PlanIndex& index, Checked& found)
{
    for (const CallSite& site : index.calls()) {
        checkJump(index, site, found);
        checkExceptions(index, site, found);
    }
    const auto isAttempt = [](const Step* step) {
        return std::holds_alternative<Attempt>(step->action);
    };
    for (const Stub& stub : index.plan().stubs) {
        if (stub.use == CallbackUse::Escape && std::ranges::none_of(index.steps(), isAttempt))
            found.block(escapeNowhere, {PlaceKind::Stub, stub.id}, text::s6EscapeNowhere(stub.id),
                        {text::mendAttemptCallers(stub.id)});
    }
}

} // namespace assay
