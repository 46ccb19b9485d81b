#include "engine/static_gates/static_gates.h"

#include "engine/static_gates/checks.h"
#include "engine/static_gates/paths/path_walk.h"

namespace assay {
namespace {

struct StaticGate {
    Gate gate;
    Verdict (*check)(const Subject&);
};

constexpr StaticGate staticGates[] = {
    {Gate::S0, checkRawCode},       //
    {Gate::S1, checkLifetime},      //
    {Gate::S2, checkContract},      //
    {Gate::S3, checkOrdering},      //
    {Gate::S4, checkBoundary},      //
    {Gate::S5, checkInputFlow},     //
    {Gate::S6, checkErrorHandling}, //
};

} // namespace

GateResults validate(const Plan& plan)
{
    const PlanIndex index(plan);
    const Lifetimes lifetimes = lifetimesOf(index);
    GateResults results;
    for (const auto& [gate, check] : staticGates)
        results.push_back({gate, check({plan, index, lifetimes})});
    return results;
}

} // namespace assay
