// Builds plans for tests in a few lines.
#pragma once

#include "model/plan/plan.h"

namespace assay::test {

// `parameters` are pairs of a type's spelling and a name. The facts are stated, not guessed.
Function function(std::string returns, std::string symbol,
                  const std::vector<std::pair<std::string, std::string>>& parameters, Role role,
                  const std::vector<Claim>& claims = {});

// A C++ class by value, as a compiler would have read it, and a reference to one.
Type classType(const std::string& name, std::vector<std::string> bases = {});
Type referenceTo(const Type& type);

// A call step, with its arguments in the order of the function's parameters.
class CallBuilder {
public:
    CallBuilder(std::string id, const Function& function, const std::vector<Value>& values);

    CallBuilder& binds(std::string resource);
    CallBuilder& destroys(std::string resource);
    CallBuilder& guardedBy(std::string resource);
    CallBuilder& alsoDestroys(std::string resource);
    CallBuilder& handsOver(std::string resource);
    CallBuilder& once();
    operator Step() const { return {m_id, m_call}; }

private:
    std::string m_id;
    Call m_call;
};

Step loop(std::string id, int maxTurns, Sequence body);
Step when(std::string id, Condition condition, Sequence then, Sequence otherwise = {});
Step leave(std::string id, ExitScope scope);
Step optionalStep(std::string id, Sequence steps, int oneIn = 2, std::uint32_t salt = 1);
Step attemptStep(std::string id, Sequence body, std::vector<std::string> catches = {});
Step putStep(std::string id, Value target, Value value);
Step advanceStep(std::string id, std::string piece, Value count);

class PlanBuilder {
public:
    explicit PlanBuilder(std::string name = "sample");

    PlanBuilder& target(Target target);
    PlanBuilder& declare(const std::vector<Function>& functions);
    PlanBuilder& input(std::string id, SliceKind kind); // the remainder, unless of fixed width
    PlanBuilder& resource(std::string id, std::string type, Storage storage = Storage::Handle);
    PlanBuilder& resource(Resource resource);
    PlanBuilder& slice(Slice slice);
    PlanBuilder& stub(Stub stub);
    PlanBuilder& scratch(Scratch scratch);
    PlanBuilder& body(Sequence steps);
    operator Plan() const { return m_plan; }

private:
    Plan m_plan;
};

} // namespace assay::test
