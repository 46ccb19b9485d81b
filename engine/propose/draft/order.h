// What the parts of Draft that make an object and set it up have in common.
#pragma once

#include "engine/propose/draft/draft.h"

namespace assay {

inline constexpr int feederStatements = 100; // a smaller function only stores what it is given

// An object that one parameter of a call needs.
struct Draft::Order {
    const Prepared& user;
    std::size_t index;
    int depth;
    bool carriesData = false;
    bool isRich = false; // it is only read, so it had better hold something

    const Parameter& parameter() const { return user.callable->function.parameters[index]; }
    bool getsInput() const
    {
        return user.style.takesInput && user.callable->inputParameter() == index;
    }
};

// The function that best fills such an object from data; null if none does.
const Callable* feederOf(const Catalogue& catalogue, const Type& object, std::string_view maker);

bool hasLimits(const Catalogue& catalogue, const Type& object);

} // namespace assay
