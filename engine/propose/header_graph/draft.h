// A plan under construction. It supplies each call's arguments, makes the objects that they need,
// and releases every object once, the newest first.
#pragma once

#include "engine/propose/header_graph/catalogue.h"
#include "model/plan/plan.h"

namespace assay {

struct CallStyle {
    bool takesInput = false;
    bool variesOptions = false; // flags and modes follow the input
};

struct LiveObject {
    std::string id;
    Type pointer;
    const Function* maker = nullptr;
    std::optional<Step> release;
};

class Draft {
public:
    explicit Draft(const Catalogue& catalogue);

    // Appends the call, after any that make its objects. If it cannot, the draft stays as it was
    // and the reason is returned.
    std::optional<Message> call(const Callable& callable, CallStyle style);

    // As call(), but what the call makes is released at once.
    std::optional<Message> callAndRelease(const Callable& callable, CallStyle style);

    // Makes the objects that a call would need, so that other calls can come between.
    std::optional<Message> prepareFor(const Callable& callable);

    const std::vector<LiveObject>& objects() const { return m_objects; }
    const LiveObject* newest(const Type& type) const;
    const Plan& plan() const { return m_plan; }

    // For steps that are not calls. Their ids are made unique here.
    void append(std::string id, decltype(Step::action) action);
    Sequence takeStepsFrom(std::size_t index);
    std::size_t steps() const { return m_plan.body.size(); }
    std::string inputSlice(SliceKind kind);
    std::string outputBuffer();

    Plan finish(std::string name, std::string notes) const;

private:
    std::optional<Message> provide(const Callable& callable, int depth);
    bool make(const Type& object, const Callable& user, int depth);
    void addCall(const Callable& callable, CallStyle style);
    void supply(const Callable& callable, std::size_t index, CallStyle style, Call& call);
    void supplyBuffer(const Function& function, const Parameter& buffer, const std::string& size,
                      const std::string& source, Call& call);
    Value vary(Value value, const std::string& name);
    std::string declare(Type pointer, Storage storage, const Function& maker, std::string name);
    std::string freshId(const std::string& wanted);

    const Catalogue* m_catalogue;
    Plan m_plan;
    std::vector<LiveObject> m_objects;
    std::set<std::string> m_ids;
    std::string m_input;
    std::string m_output;
};

} // namespace assay
