#include "engine/edit/facts.h"

namespace assay {
namespace {

Contract* contractOf(Plan& plan, const Place& owner)
{
    if (owner.kind == PlaceKind::Stub) {
        const auto stub = std::ranges::find(plan.stubs, owner.id, &Stub::id);
        return stub == plan.stubs.end() ? nullptr : &stub->signature.contract;
    }
    const auto found = plan.functions.find(owner.id);
    return found == plan.functions.end() ? nullptr : &found->second.contract;
}

void addNumberClaims(const std::string& name, std::vector<Claim>& claims)
{
    claims.insert(claims.end(),
                  {claim::Range{name, 0, 255}, claim::Among{name, {"0"}, false},
                   claim::Among{name, {"0"}, true}, claim::Has{name, Property::Descriptor}});
}

void addCallbackClaims(const std::string& name, std::vector<Claim>& claims)
{
    for (const CallbackUse use : allOf<CallbackUse>())
        claims.emplace_back(claim::CallsBack{name, use});
    for (const Property property : {Property::NonNull, Property::Nullable})
        claims.emplace_back(claim::Has{name, property});
}

void addPointerClaims(const Function& function, const Parameter& pointer,
                      std::vector<Claim>& claims)
{
    const std::string& name = pointer.name;
    for (const Property property : allOf<Property>()) {
        if (property != Property::Descriptor && property != Property::Output)
            claims.emplace_back(claim::Has{name, property});
    }
    for (const Parameter& other : function.parameters) {
        if (other.name != name && other.type.base == BaseType::Integer) {
            claims.emplace_back(claim::Length{name, other.name});
            claims.emplace_back(claim::Capacity{name, other.name});
        }
        if (&other > &pointer && other.type.isBytePointer() && pointer.type.isBytePointer())
            claims.emplace_back(claim::End{name, other.name});
    }
    if (pointer.type.isBytePointer() && !pointer.type.isConst)
        claims.emplace_back(claim::SizedBy{name, "a_function"});
}

} // namespace

Plan overrideFact(Plan plan, const Place& owner, Claim claim)
{
    if (Contract* contract = contractOf(plan, owner))
        contract->learn({std::move(claim), FactSource::User});
    return plan;
}

Plan removeFact(Plan plan, const Place& owner, const Claim& claim)
{
    if (Contract* contract = contractOf(plan, owner))
        std::erase_if(contract->facts, [&](const Fact& fact) { return fact.claim == claim; });
    return plan;
}

std::vector<Claim> possibleClaims(const Function& function)
{
    std::vector<Claim> claims;
    for (const Parameter& parameter : function.parameters) {
        if (parameter.type.isInteger())
            addNumberClaims(parameter.name, claims);
        else if (parameter.type.base == BaseType::Function)
            addCallbackClaims(parameter.name, claims);
        else if (parameter.type.isPointer())
            addPointerClaims(function, parameter, claims);
    }
    if (function.returns.isPointer()) {
        claims.insert(claims.end(), {claim::ReturnsOwned{}, claim::ReturnsBorrowed{},
                                     claim::FailsWith{Failure::Null}});
    } else if (function.returns.base == BaseType::Record) {
        claims.emplace_back(claim::ReturnsOwned{});
    } else if (!function.returns.isVoid()) {
        for (const Failure failure : {Failure::Negative, Failure::Zero, Failure::NonZero})
            claims.emplace_back(claim::FailsWith{failure});
    }
    claims.insert(claims.end(), {claim::MayJump{}, claim::NeedsState{}, claim::Internal{}});
    return claims;
}

} // namespace assay
