// A plan, or a part of one, under construction. It supplies each call's arguments, makes the
// objects that they need, and releases every object once, the newest first.
#pragma once

#include "engine/propose/calls/catalogue.h"
#include "model/plan/plan.h"

namespace assay {

enum class Feed {
    Input,
    Window,
    Samples,
    Stretched, // the input again and again: long and repetitive, as a compressor likes it
};

// Bytes for a call to read.
struct Data {
    Value start;
    Value length;
    std::string slice; // if they are one
    bool isTerminated = false;
    std::string guard; // the resource that holds them, if one does
};

struct CallStyle {
    bool takesInput = false;       // in its input parameter
    bool variesOptions = false;    // flags and modes follow the input
    bool suppliesOptional = false; // also what could be NULL or left out
    bool goesLarge = false;        // numbers come from far more of their range
    bool isTight = false;          // output buffers are said to be small
    bool borrowsMembers = false;   // further objects are parts of its subject
    bool isRepeated = false;       // it stands in a loop
    std::size_t otherMaker = 0;    // how many of the likelier makers of its subject to pass over
    Feed otherData = Feed::Samples;
    std::optional<Data> given;        // stands in for the input
    std::optional<Value> isLastChunk; // for a parameter that asks
    std::string subject;              // a live object, and the parameter that it goes to
    std::size_t subjectAt = 0;
};

struct LiveObject {
    std::string id;
    Type pointer;
    std::string maker;
    bool isFrozen = false; // other live objects may be parts of it, so it must not be changed
    std::optional<Step> release;
};

// A call whose objects exist.
struct Prepared {
    const Callable* callable = nullptr;
    CallStyle style;
    std::map<std::size_t, std::string> objects; // by parameter: a resource, or a sized buffer
};

class Draft {
public:
    // `outer` are objects that the plan around this part has made, and will release.
    explicit Draft(const Catalogue& catalogue, std::vector<LiveObject> outer = {});

    // Appends the calls that make its objects. If it cannot, the draft stays as it was.
    std::variant<Prepared, Message> prepare(const Callable& callable, const CallStyle& style);

    // Returns the step's id. What it returns may go to a resource that holds such a result already.
    std::string addCall(const Prepared& prepared, const std::string& rebinds = {});

    // Both of those. Returns why not.
    std::optional<Message> call(const Callable& callable, const CallStyle& style);
    std::optional<Message> callAndRelease(const Callable& callable, const CallStyle& style);
    void releaseNewest();

    const Catalogue& catalogue() const { return *m_catalogue; }
    const std::vector<LiveObject>& objects() const { return m_objects; }
    const LiveObject* newest(const Type& type) const;
    const Plan& plan() const { return m_plan; }
    const std::vector<const Callable*>& called() const { return m_called; }

    // For steps that are not calls. Returns the id, made unique.
    std::string append(const std::string& id, decltype(Step::action) action);
    void appendIfCreated(const std::string& resource, Sequence steps);
    Sequence takeStepsFrom(std::size_t index);
    std::size_t steps() const { return m_plan.body.size(); }
    Call& lastCall() { return *m_plan.body.back().call(); }

    Data input(SliceKind kind);
    Data piecesOf(const Data& whole);
    std::string outputBuffer();
    Value vary(Value value, const std::string& name, SliceOrigin origin = SliceOrigin::Hash);
    Value number(const need::Scalar& scalar, const std::string& name, const CallStyle& style);
    Value stubFor(const Parameter& parameter, CallbackUse use);
    std::string declare(Resource resource, LiveObject object);
    void reserve(const std::string& id) { m_ids.insert(id); }
    std::string freshId(const std::string& wanted);

    // With the releases, and an attempt round whatever may throw or jump.
    Plan finish(std::string name, std::string notes) const;

private:
    // objects.cpp
    struct Order;
    std::optional<Message> provide(Prepared& prepared, int depth);
    std::optional<std::string> objectFor(const Prepared& prepared, std::size_t index, int depth);
    std::optional<std::string> make(const Order& order);
    std::optional<std::string> makeWith(const Callable& maker, const Order& order);
    std::optional<std::string> borrowMember(const Order& order, const std::string& owner);
    std::optional<std::string> fabricate(const Order& order);
    void prime(const std::string& object, const Order& order);
    void begin(const LiveObject& object, const Order& order);
    void connectOutput(const LiveObject& object);
    void setLimits(const LiveObject& object);
    void setDimensions(const Prepared& prepared);

    // buffers.cpp
    Data dataFor(const Prepared& prepared, std::size_t index, SliceKind kind);
    Data dataFrom(Feed feed, SliceKind kind, const std::string& name,
                  const std::vector<std::string>& samples);
    std::optional<std::string> sizedBuffer(const Prepared& prepared, std::size_t index, int depth);
    std::string allocate(const std::string& name, const Value& size);
    void supplyBytes(const Prepared& prepared, std::size_t index, Call& call);
    void supplySpace(const Prepared& prepared, std::size_t index, Call& call);
    Value cursor(const Parameter& parameter, const Value& start, bool isRenewed);
    Value scratchFor(const Prepared& prepared, std::size_t index, Scratch scratch);

    // arguments.cpp
    void supply(const Prepared& prepared, std::size_t index, Call& call);
    Value text(const Prepared& prepared, std::size_t index);

    // draft.cpp
    std::string bind(const Callable& maker, const std::string& name);
    std::optional<Step> releaseOf(const std::string& id, const Product& product,
                                  const Callable& maker);
    std::uint32_t nextSalt() const;

    const Catalogue* m_catalogue;
    Plan m_plan; // without its functions, so that a draft is cheap to copy
    std::vector<const Function*> m_functions;
    std::vector<const Callable*> m_called;
    std::vector<LiveObject> m_objects;
    std::size_t m_outer = 0; // how many of m_objects are not this draft's

    std::set<std::string> m_ids;
    std::map<SliceKind, std::string> m_inputs;
    std::string m_output;
};

// From which parameter on a call in this style leaves its arguments to their defaults.
std::size_t firstLeftOut(const Callable& callable, const CallStyle& style);

// By key: the catalogue's reasons, and the functions whose objects cannot be made.
std::map<std::string, Message> whyUncallable(const Catalogue& catalogue);

// A plain identifier for a step that calls it.
std::string stepNameOf(const Function& function);

} // namespace assay
