// Gives each part of a plan that holds a value one of the runtime's variables, when it is first
// used, and looks up what the program has for the plan's types.
#pragma once

#include "backends/interpreter/thunk_program.h"

namespace assay::interpreter {

inline constexpr Shape pointerShape{CLASS_POINTER, sizeof(void*), 0};
inline constexpr Shape signedShape{CLASS_WHOLE, sizeof(Word), 1};
inline constexpr Shape unsignedShape{CLASS_WHOLE, sizeof(Word), 0};
inline constexpr Shape realShape{CLASS_REAL, sizeof(double), 1};

// Says why a plan cannot be interpreted. It becomes an EmitRefused at the step that it passes.
struct Refusal : std::exception {
    explicit Refusal(Message reason) : why(std::move(reason)) {}
    Message why;
};

Message tooLarge();

// Throws a Refusal that names `id`.
void requirePart(bool isThere, const std::string& id);

template <class Part>
const Part& required(const Part* part, const std::string& id)
{
    requirePart(part != nullptr, id);
    return *part;
}

struct Variable {
    Word number = 0;
    Shape shape{}; // of what it holds; for a slice, file or buffer, of its value
};

class Variables {
public:
    Variables(const Plan& plan, const ThunkProgram& program, CodeWriter& code);

    const LinkedThunk& thunk(const std::string& key) const;
    Shape shapeOfValue(const Type& type) const;
    Shape shapeOfObject(const Type& type) const; // an array is a record

    const Step& step(const std::string& id) const;
    const Function& functionOf(const Step& step) const;

    Variable slice(const std::string& id);
    Variable resource(const std::string& id);
    Variable scratch(const std::string& id);
    Variable result(const std::string& stepId); // of a loop, its turn
    Variable out(const std::string& stepId, const std::string& parameter);
    Variable text(const std::string& text);
    Variable cursor(const std::string& sliceId);
    Variable block(const Shape& shape);

    // Null for one that nothing has used.
    const Variable* findResource(const std::string& id) const;
    const Variable* findScratch(const std::string& id) const;

    code_variable& declaration(const Variable& variable);

    // The list of them all, once no more are needed.
    Word write();

private:
    using Named = std::unordered_map<std::string, Variable>;

    template <class Make>
    Variable remembered(Named& named, const std::string& id, Make make);
    Variable add(const code_variable& declaration, const Shape& shape);
    Variable object(const Type& type);
    Variable numberSlice(const Slice& slice);
    Variable byteSlice(const Slice& slice);
    Word sourceNamed(const std::string& sliceId);

    const Plan& m_plan;
    const ThunkProgram& m_program;
    CodeWriter& m_code;
    std::unordered_map<std::string, const Step*> m_steps;
    std::unordered_map<const Slice*, Word> m_offsets; // in the input, or in the stream of draws
    std::vector<code_variable> m_declarations;
    Named m_slices, m_resources, m_scratch, m_results, m_outs;
};

} // namespace assay::interpreter
