// What a detector said of the access that faulted. What it did not say has no value.
#pragma once

#include "model/spelling.h"

#include <cstdint>

namespace assay {

enum class AccessKind { Read, Write, Execute, Free };
constexpr auto wordsOf(AccessKind)
{
    return words("read", "write", "execute", "free");
}

enum class MemoryArea { Heap, Stack, Global };
constexpr auto wordsOf(MemoryArea)
{
    return words("heap", "stack", "global");
}

// The buffer or variable that the access was in, or nearest to.
struct MemoryBlock {
    MemoryArea area = MemoryArea::Heap;
    std::uint64_t size = 0;
    std::int64_t offset = 0; // of the first bad byte, from the block's start
    std::string variable;    // empty on the heap

    bool operator==(const MemoryBlock&) const = default;
};

struct MemoryAccess {
    std::optional<AccessKind> kind;
    std::optional<std::uint64_t> address;
    std::optional<std::uint64_t> size;
    std::optional<MemoryBlock> block;

    bool operator==(const MemoryAccess&) const = default;
};

} // namespace assay
