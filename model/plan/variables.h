// What a plan declares: the slices that the input is cut into, the library's objects, and memory
// that the harness lends.
#pragma once

#include "model/api/type.h"

#include <cstdint>
#include <map>

namespace assay {

enum class SliceKind { Bytes, CString, U8, U16, U32, U64 };
constexpr auto wordsOf(SliceKind)
{
    return words("bytes", "cstring", "u8", "u16le", "u32le", "u64le");
}

// Where a fixed-width slice gets its bytes. A hash of the whole input takes none away, so that
// files in the library's own format stay valid seeds.
enum class SliceOrigin { Front, Hash };
constexpr auto wordsOf(SliceOrigin)
{
    return words("front", "hash");
}

// Fixed-width slices are cut first, in order, and then the others, in order.
struct Slice {
    std::string id;
    Lenient<SliceKind> kind = SliceKind::Bytes;
    bool remainder = false;
    std::uint64_t minLength = 0;
    std::uint64_t maxLength = 0;
    SliceOrigin origin = SliceOrigin::Front;

    std::optional<std::size_t> fixedWidth() const;
    bool operator==(const Slice&) const = default;
};

enum class Storage {
    Handle,   // a pointer that the binding call returns
    Inline,   // an object of the harness's, which the binding call initialises
    OutParam, // a pointer that the binding call writes through its address
    Out,      // an object of the harness's that callees fill; always alive, never leaks
    Object,   // a C++ object
};
constexpr auto wordsOf(Storage)
{
    return words("handle", "inline", "out_param", "out", "object");
}

struct Resource {
    std::string id;
    Type type; // of the variable: a pointer for Handle and OutParam, else the object
    Storage storage = Storage::Handle;
    std::map<std::string, std::string> initialFields; // field to C expression

    bool operator==(const Resource&) const = default;
};

enum class ScratchKind { Bytes, Size, Pointer };
constexpr auto wordsOf(ScratchKind)
{
    return words("bytes", "size", "ptr");
}

struct Scratch {
    std::string id;
    ScratchKind kind = ScratchKind::Bytes;
    std::uint64_t capacity = 65536;
    std::string cType;
    std::string startsFrom; // a slice or scratch: its length for Size, its start for Pointer
    bool owns = false;      // the library allocates through it, and the harness frees it

    bool operator==(const Scratch&) const = default;
};

} // namespace assay
