#include "engine/edit/facts.h"

namespace assay {

Plan overrideFact(Plan plan, const std::string& function, Claim claim)
{
    if (const auto found = plan.functions.find(function); found != plan.functions.end())
        found->second.contract.learn({std::move(claim), FactSource::User});
    return plan;
}

Plan removeFact(Plan plan, const std::string& function, const Claim& claim)
{
    if (const auto found = plan.functions.find(function); found != plan.functions.end())
        std::erase_if(found->second.contract.facts,
                      [&](const Fact& fact) { return fact.claim == claim; });
    return plan;
}

} // namespace assay
