// The numbers that a harness draws for an input, as resources/runtime/snippets computes them.
#pragma once

#include "model/plan/variables.h"

namespace assay {

class InputDraws {
public:
    explicit InputDraws(std::string_view input);

    // Of a hashed slice. Those with no salt must be asked for in the plan's order.
    std::uint64_t numberOf(const Slice& slice);

    struct Window {
        std::size_t offset = 0;
        std::size_t length = 0;
    };
    Window windowOf(const Slice& slice) const;

private:
    std::uint32_t nextInOrder();
    std::uint64_t salted(std::uint32_t salt) const;

    std::size_t m_size;
    std::uint64_t m_seed;
    std::uint32_t m_state = 2166136261U;
};

} // namespace assay
