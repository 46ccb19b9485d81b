// A Java plan, or a part of one, under construction. It supplies each call's arguments, makes the
// objects that they need, and closes what it opened, the newest first.
#pragma once

#include "engine/propose/jvm/java_catalogue.h"
#include "engine/propose/jvm/jdk_calls.h"

namespace assay {

struct JavaObject {
    std::string id;
    Type type;
    bool mayBeNull = true;
};

// What a call gets for its text, bytes or stream.
enum class JavaFeed { Samples, Window, Input };

struct JavaStyle {
    JavaFeed feed = JavaFeed::Samples; // of its input parameter. Any other gets samples
    bool variesOptions = true;
    bool isConfigurable = false; // its receiver comes from the maker with the most setters
    bool bindsResult = true;
    std::map<std::size_t, JavaObject> objects; // by parameter; also in place of data
    std::map<std::size_t, Value> values;       // likewise
};

struct JavaOutcome {
    std::string step;
    std::optional<JavaObject> receiver;
    std::optional<JavaObject> result;
};

bool mayBindNull(const Function& function, const Call& call);

class JavaDraft {
public:
    // `outer` are the objects of the plan around this part, whose ids are then not used again.
    explicit JavaDraft(const JavaCatalogue& catalogue, std::span<const JavaObject> outer = {});

    const JavaCatalogue& catalogue() const { return m_catalogue; }

    // The catalogue must have said that it can be called.
    JavaOutcome call(const JavaCallable& callable, const JavaStyle& style);

    // `result` narrows the type that it returns.
    JavaOutcome call(JdkCall call, const std::vector<Value>& arguments,
                     const std::optional<Type>& result = {});

    Value input(const Type& parameter);
    Value space(const Type& buffer);
    Value scratch(const std::string& name, ScratchKind kind, const std::string& type);

    // A point to which loop() and closeSince() go back.
    struct Mark {
        std::size_t steps = 0;
        std::size_t open = 0;
    };
    Mark mark() const { return {m_plan.body.size(), m_closes.size()}; }
    void closeSince(const Mark& mark);
    void loop(const Mark& start, const std::string& name, int mostTurns);
    void stopWhen(const std::string& reason, Condition condition);

    // With everything closed, inside an attempt. A whole plan catches more than a part, whose
    // other refusals end up there.
    Plan finishPlan() &&;
    Plan finishPart() &&;

private:
    Value supplyOne(const JavaCallable& callable, std::size_t index, const JavaStyle& style,
                    const Call& sofar, int depth);
    JavaOutcome callAt(const JavaCallable& callable, const JavaStyle& style, int depth);
    Value objectFor(const JavaCallable& callable, std::size_t index, const JavaStyle& style,
                    int depth);
    Value dataFor(const JavaCallable& callable, std::size_t index, const JavaStyle& style);
    Value inPlaceOfData(const JavaObject& given, const Type& wanted);
    Value samples(const std::string& name, std::vector<std::string> texts, SliceKind kind);
    std::string declareSlice(Slice slice);
    JavaOutcome append(const Function& function, Call call, const std::optional<Type>& result);
    const JavaObject* objectNamed(const Value& value) const;
    std::string freshId(const std::string& wanted);
    Plan finish(std::vector<std::string> catches);

    const JavaCatalogue& m_catalogue;
    Plan m_plan;
    std::vector<const Function*> m_functions;
    std::vector<JavaObject> m_objects;
    std::vector<Step> m_closes;
    std::set<std::string> m_ids;
    std::map<std::string, std::string> m_shared; // slices and buffers that are made only once
};

} // namespace assay
