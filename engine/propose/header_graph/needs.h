// What each parameter of a function must be given, or why nothing honest can be. A guessed NULL or
// 0 would give crashes that are the harness's own, so such a function is not called at all.
#pragma once

#include "engine/api/library.h"
#include "model/plan/value.h"

namespace assay {

namespace need {
struct Bytes { // to read, with a length
    std::string length;
};
struct Text {
    bool isSetting; // names an encoding or the like, and is not data
};
struct Space { // to write, with a capacity
    std::string capacity;
};
struct SizeOfBuffer {}; // given together with its buffer
struct Object {};       // a live one
struct NewObject {};    // the call makes one here
struct Slate {};        // a zeroed struct that holds nothing to release
struct Scalar {
    Value plain;
    std::optional<Value> varied; // from a slice that has yet to be named
};
} // namespace need

using Need = std::variant<need::Bytes, need::Text, need::Space, need::SizeOfBuffer, need::Object,
                          need::NewObject, need::Slate, need::Scalar>;

struct Callable {
    const ApiFunction* api = nullptr;
    std::vector<Need> needs; // one for each parameter

    const Function& function() const { return api->function; }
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
};

std::variant<Callable, Message> needsOf(const Library& library, const ApiFunction& function);

} // namespace assay
