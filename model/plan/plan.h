// A harness as a value: what it calls, in what order, with which bytes, and under what contracts.
#pragma once

#include "model/api/function.h"
#include "model/plan/knobs.h"
#include "model/plan/step.h"
#include "model/plan/variables.h"
#include "model/target/target.h"

namespace assay {

// What is known of the input's format. It changes no run; it adds to the cannot-find list.
struct FormatModel {
    std::string name;
    int maxNesting = 0; // 0: not modelled
    bool requiresChecksum = false;
    bool requiresCompression = false;
    std::string magic;

    bool operator==(const FormatModel&) const = default;
};

enum class RawPosition { Prologue, Epilogue, Before, After };
constexpr auto wordsOf(RawPosition)
{
    return words("prologue", "epilogue", "before", "after");
}

// C that is emitted as it is, and that no static gate can read.
struct RawBlock {
    std::string id;
    RawPosition position = RawPosition::Prologue;
    std::string step; // for Before and After
    std::string code;
    std::string reason;

    bool operator==(const RawBlock&) const = default;
};

enum class Channel { Buffer, CString, Stdin, FileArgument, Argv };
constexpr auto wordsOf(Channel)
{
    return words("buffer", "cstring", "stdin", "file_arg", "argv");
}

// One call into a program's own entry point, in place of slices, resources and a body.
struct AppEntry {
    std::string symbol;
    Channel channel = Channel::Buffer;
    std::string header;
    std::vector<std::string> argv; // `@INPUT@` stands for the input's file
    bool returnsInt = true;

    bool operator==(const AppEntry&) const = default;
};

struct Plan {
    std::string name;
    std::string producer = "hand";
    std::string notes;
    Target target;
    std::vector<std::string> platforms{"linux-x86_64-glibc"};
    std::map<std::string, Function, std::less<>> functions;
    std::vector<Slice> slices;
    std::vector<Resource> resources;
    std::vector<Scratch> scratch;
    std::vector<Stub> stubs;
    Sequence body;
    Knobs knobs;
    std::optional<FormatModel> format;
    std::vector<RawBlock> rawBlocks;
    std::optional<AppEntry> appEntry;

    // Keys of an imported file that have no meaning here, kept so that saving loses nothing:
    // JSON pointer to JSON text.
    std::map<std::string, std::string> carried;

    const Function* function(std::string_view key) const;
    const Slice* slice(std::string_view id) const;
    const Resource* resource(std::string_view id) const;
    const Scratch* scratchNamed(std::string_view id) const;
    const Stub* stub(std::string_view id) const;
    const Step* step(std::string_view id) const;

    // The steps that are calls, in source order.
    std::vector<const Step*> calls() const;

    // The first call that is handed input bytes, as against a length or an option.
    const Step* entryCall() const;

    // `wanted`, or `wanted_2` and so on, unlike the id of any slice, resource, scratch, stub or
    // step.
    std::string freshId(const std::string& wanted) const;

    bool operator==(const Plan&) const = default;
};

} // namespace assay
