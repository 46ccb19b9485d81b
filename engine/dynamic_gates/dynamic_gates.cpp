#include "engine/dynamic_gates/dynamic_gates.h"

#include "model/message/texts/dynamic_gates.def"

namespace assay {
namespace {

const std::map<Gate, Verdict (*)(HarnessTrial&)> checks{
    {Gate::D1, checkLiveness},    //
    {Gate::D3, checkValidInput},  //
    {Gate::D5, checkRate},        //
    {Gate::D6, checkDeterminism}, //
    {Gate::D7, checkKnobs},       //
    {Gate::D8, checkCampaign},
};

GateResults judgeEach(const std::function<Verdict(Gate)>& judge)
{
    GateResults results;
    for (const Gate gate : allOf<Gate>()) {
        if (gate >= Gate::D1)
            results.push_back({gate, judge(gate)});
    }
    return results;
}

} // namespace

GateResults runDynamicGates(HarnessTrial& trial)
{
    return judgeEach([&](Gate gate) -> Verdict {
        const auto check = checks.find(gate);
        if (check == checks.end())
            return NotRun{text::gateNotInRelease()};
        trial.job.stage(text::runningGate(trial.plan.name, wordFor(gate), titleOf(gate)));
        return check->second(trial);
    });
}

GateResults dynamicGatesNotRun(const Message& reason)
{
    return judgeEach([&](Gate) { return NotRun{reason}; });
}

} // namespace assay
