// What a plan declares: the slices that the input is cut into, the library's objects, and the
// memory, files and callbacks that the harness lends.
#pragma once

#include "model/api/function.h"

#include <cstdint>
#include <map>

namespace assay {

enum class SliceKind { Bytes, CString, U8, U16, U32, U64 };
constexpr auto wordsOf(SliceKind)
{
    return words("bytes", "cstring", "u8", "u16le", "u32le", "u64le");
}

// Where a slice gets its bytes. Only Front takes any away from the other slices, so with the rest
// files in the library's own format stay valid seeds.
enum class SliceOrigin {
    Front,
    Hash,   // a number, drawn from a hash of the whole input
    Turn,   // such a number, which changes whenever any loop starts a turn
    Whole,  // all of the input, up to maxLength
    Window, // a part of the input, whose start and length are drawn
    Sample, // one of `samples`, which is drawn
    Piece,  // the part of `source` that an Advance step last cut; empty before the first
};
constexpr auto wordsOf(SliceOrigin)
{
    return words("front", "hash", "turn", "whole", "window", "sample", "piece");
}

// Fixed-width slices are cut first, in order, and then the others, in order.
struct Slice {
    std::string id;
    Lenient<SliceKind> kind = SliceKind::Bytes;
    bool remainder = false;
    std::uint64_t minLength = 0;
    std::uint64_t maxLength = 0;
    SliceOrigin origin = SliceOrigin::Front;

    // With a salt, a draw depends on that and the input alone, and so survives edits of the plan.
    // Without, Hash slices draw from one stream, in order.
    std::uint32_t salt = 0;
    bool sparse = false; // most bits of the drawn number are clear, as suits many flags
    std::vector<std::string> samples;
    std::string source;

    std::optional<std::size_t> fixedWidth() const;
    bool operator==(const Slice&) const = default;
};

enum class Storage {
    Handle,   // a pointer that the binding call returns
    Inline,   // an object of the harness's, which the binding call initialises
    OutParam, // a pointer that the binding call writes through its address
    Out,      // an object of the harness's that callees fill; always alive, never leaks
    Object,   // an object that the binding call constructs or returns by value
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

// The last four are made when an execution first uses them.
enum class ScratchKind {
    Bytes,
    Size,
    Pointer,
    Filled,     // a buffer that holds the slice, repeated; zeroes if that is empty
    Path,       // the name of a private temporary file that holds the slice, or nothing
    Stream,     // a `FILE *` that reads the slice; with no slice, one that can be written
    Descriptor, // likewise
};
constexpr auto wordsOf(ScratchKind)
{
    return words("bytes", "size", "ptr", "filled", "path", "stream", "descriptor");
}

struct Scratch {
    std::string id;
    ScratchKind kind = ScratchKind::Bytes;
    std::uint64_t capacity = 65536;
    std::string cType;
    std::string startsFrom; // a slice or scratch: its length for Size, its start for Pointer
    bool owns = false;      // the library allocates through it, and the harness frees it
    std::string element;    // the type that a buffer's capacity counts, if not bytes

    bool operator==(const Scratch&) const = default;
};

// A function of the harness's, for the library to call. What it does with its parameters follows
// from its use and from the contract of its signature.
struct Stub {
    std::string id;
    CallbackUse use = CallbackUse::Observe;
    Function signature;
    std::string source; // the slice that it supplies, from a cursor that each execution resets

    // A constant or number; empty for 0. Not used by a stub that returns memory or a count.
    std::string returns;
    bool returnsCount = false; // how much it was shown, or supplied
    std::string countThrough;  // a parameter through which it reports that instead

    bool operator==(const Stub&) const = default;
};

} // namespace assay
