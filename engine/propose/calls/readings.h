// The ways in which a function's contract can be read. Who owns what is often in doubt, and each
// answer makes a different harness.
#pragma once

#include "engine/propose/calls/needs.h"

namespace assay {

// The likeliest first, and on Trust::Facts only that. Or why it cannot be called at all.
std::variant<std::vector<Callable>, Message> readingsOf(const Library& library,
                                                        const ApiFunction& function, Trust trust);
std::variant<std::vector<Callable>, Message> readingsOf(const Library& library,
                                                        const VariadicUse& use, Trust trust);

// What a call makes, as a pointer, and how a plan holds it.
struct Product {
    Type pointer;
    Storage storage = Storage::Handle;
    bool isBorrowed = false;
};
std::optional<Product> productOf(const Callable& callable);

} // namespace assay
