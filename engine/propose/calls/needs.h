// What each parameter of a function must be given, or why nothing honest can be. A guessed NULL or
// 0 would give crashes that are the harness's own, so such a function is not called at all.
#pragma once

#include "engine/api/library.h"
#include "model/plan/value.h"

namespace assay {

enum class Trust {
    Facts,  // only what the contracts establish
    Probes, // also what is likely, since a run will tell before anything is shipped
};

namespace need {
struct Bytes { // to read, with a length or an end
    std::string length;
    bool isEnd = false;
};
struct Text {
    bool isSetting; // names an encoding or the like, and is not data
};
struct Space { // to write, with a capacity
    std::string capacity;
};
struct Sized { // to write, as large as another function says
    std::string query;
};
struct Pixels {};             // rows to read, whose extent follows from a stride and a height
struct Array {};              // a few elements, with no count
struct SizeOfBuffer {};       // given together with its buffer
struct Object {               // a live one
    bool carriesData = false; // a string, a stream, or a struct of a pointer and a size
};
struct NewObject {}; // the call makes one here
struct Slate {};     // a zeroed struct that holds nothing to release
struct Callback {
    CallbackUse use;
};
struct File {
    ScratchKind kind;
    bool isWritten;
};
struct Scalar {
    Value plain;
    std::optional<Value> varied; // from a slice that has yet to be named
    std::optional<Value> large;  // likewise, from far more of its range
    std::string sharedAs;        // numbers with the same word here are the same in all of a plan
};
} // namespace need

using Need = std::variant<need::Bytes, need::Text, need::Space, need::Sized, need::Pixels,
                          need::Array, need::SizeOfBuffer, need::Object, need::NewObject,
                          need::Slate, need::Callback, need::File, need::Scalar>;

// One reading of how to call a function.
struct Callable {
    const ApiFunction* api = nullptr;
    Function function;       // with the contract of this reading
    std::vector<Need> needs; // one for each parameter
    std::vector<Claim> doubts;
    const Function* releaser = nullptr; // of what it makes

    int reach() const { return api->reach.value_or(0); }

    template <class Kind>
    std::optional<std::size_t> first() const
    {
        for (std::size_t index = 0; index < needs.size(); ++index) {
            if (std::holds_alternative<Kind>(needs[index]))
                return index;
        }
        return std::nullopt;
    }

    // The parameter that the fuzzer's bytes would go to.
    std::optional<std::size_t> inputParameter() const;

    // The first object that it works on, as against one that only brings it data.
    std::optional<std::size_t> subjectParameter() const;
};

std::variant<Need, Message> needOf(const Library& library, const Function& function,
                                   const Parameter& parameter, Trust trust);

// A class of the C++ standard library, or a function of it or of the C library.
bool isStandard(const Type& type);
bool isStandard(const Function& function);

// The fields of a struct that is little more than a pointer to bytes and their number.
std::optional<claim::Length> viewFields(const Api& api, const Type& type);

bool takesOver(const Function& function, const Parameter& parameter);

} // namespace assay
