// Visits a variant with one lambda an alternative.
#pragma once

#include <utility>
#include <variant>

namespace assay {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class Variant, class... Cases>
decltype(auto) match(Variant&& value, Cases... cases)
{
    return std::visit(Overloaded<Cases...>{std::move(cases)...}, std::forward<Variant>(value));
}

} // namespace assay
