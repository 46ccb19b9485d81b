// A plan with its steps and resources looked up once, and each call beside its function.
#pragma once

#include "model/plan/place.h"
#include "model/plan/plan.h"

#include <span>
#include <unordered_map>

namespace assay {

// Whether the call ends this resource, as its first or as a further one.
bool endsResource(const Call& call, std::string_view resource);

// Each resource that the step itself names, in any capacity. One may be there twice.
std::vector<const std::string*> resourcesNamedBy(const Step& step);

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

    // Whether what it returns belongs to another: by a fact, or as a C++ reference.
    bool lends() const;

    // The fact that the callee takes over what it gets here, always or on success.
    const Fact* taking(std::string_view parameter) const;
};

class PlanIndex {
public:
    explicit PlanIndex(const Plan& plan);

    const Plan& plan() const { return m_plan; }
    bool isOnJvm() const { return m_plan.target.language == Language::Jvm; }
    const std::vector<const Step*>& steps() const { return m_steps; } // in source order
    const std::vector<CallSite>& calls() const { return m_calls; }

    const Step* step(std::string_view id) const;
    std::size_t orderOf(std::string_view step) const; // past the last step, if there is none
    std::optional<std::size_t> resourceNumber(std::string_view id) const;

    std::optional<CallSite> site(const Step* step) const;
    std::optional<CallSite> site(std::string_view id) const { return site(step(id)); }

    const Resource* resource(std::string_view id) const;
    const Slice* slice(std::string_view id) const;
    const Scratch* scratch(std::string_view id) const;
    const Stub* stub(std::string_view id) const;

    // The first call that binds it, or else the first Put that sets it.
    const Step* binderOf(std::string_view resource) const;

    // The steps that name it, in source order.
    using Steps = std::span<const Step* const>;
    Steps usersOfResource(std::string_view id) const;
    Steps usersOfScratch(std::string_view id) const;
    Steps readersOfStep(std::string_view id) const;

    const Function* destructorOf(const Type& type) const;
    bool hasEscapeStub() const { return m_hasEscapeStub; }

    // These take a step of this very plan.
    std::size_t orderOf(const Step& step) const { return m_standings.at(&step).order; }
    std::size_t endOf(const Step& step) const { return m_standings.at(&step).end; }
    const Step* parentOf(const Step& step) const { return m_standings.at(&step).parent; }
    const Sequence& sequenceOf(const Step& step) const { return *m_standings.at(&step).sequence; }
    const Step* loopAround(const Step& step) const;
    bool isInside(const Step& step, const Step& outer) const;

private:
    struct Standing {
        std::size_t order = 0;
        std::size_t end = 0; // the order of the first step after it and all that it holds
        const Step* parent = nullptr;
        const Sequence* sequence = nullptr;
        const Function* function = nullptr;
    };
    template <class Item>
    using ById = std::unordered_map<std::string_view, Item>;

    void addSteps(const Sequence& sequence, const Step* parent);
    void addUses(const Step& step);

    const Plan& m_plan;
    std::vector<const Step*> m_steps;
    std::vector<CallSite> m_calls;
    std::vector<const Function*> m_destructors;
    bool m_hasEscapeStub = false;
    std::unordered_map<const Step*, Standing> m_standings;
    ById<std::size_t> m_order;
    ById<std::size_t> m_resourceNumbers;
    ById<const Slice*> m_slices;
    ById<const Scratch*> m_scratch;
    ById<const Stub*> m_stubs;
    ById<const Step*> m_binders;
    ById<std::vector<const Step*>> m_resourceUsers;
    ById<std::vector<const Step*>> m_scratchUsers;
    ById<std::vector<const Step*>> m_stepReaders;
};

} // namespace assay
