// A plan with its steps and resources looked up once, and each call beside its function.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

#include <unordered_map>

namespace assay {

// A call of a function that the plan declares.
struct CallSite {
    const Step& step;
    const Call& call;
    const Function& function;

    Place place(const std::string& parameter = {}) const;
    const Value* valueOf(std::string_view parameter) const;

    // The first argument that is this whole resource.
    const Argument* passing(std::string_view resource) const;

    // The first resource among the arguments, in the order of the parameters, other than this one.
    const std::string* firstResourceBut(std::string_view resource) const;

    // The fact that the caller must release what this call binds.
    const Fact* ownership() const;
};

class PlanIndex {
public:
    explicit PlanIndex(const Plan& plan);

    const Plan& plan() const { return m_plan; }
    const std::vector<const Step*>& steps() const { return m_steps; } // in source order
    const std::vector<CallSite>& calls() const { return m_calls; }

    const Step* step(std::string_view id) const;
    std::size_t orderOf(std::string_view step) const; // past the last step, if there is none
    std::optional<std::size_t> resourceNumber(std::string_view id) const;

    std::optional<CallSite> site(const Step* step) const;
    std::optional<CallSite> site(std::string_view id) const { return site(step(id)); }

    // The first call that binds it.
    const Step* binderOf(std::string_view resource) const;

private:
    const Plan& m_plan;
    std::vector<const Step*> m_steps;
    std::vector<CallSite> m_calls;
    std::unordered_map<std::string_view, std::size_t> m_order;
    std::unordered_map<std::string_view, std::size_t> m_resourceNumbers;
    std::unordered_map<std::string_view, const Step*> m_binders;
};

} // namespace assay
