#include "engine/run/logs/access_lines.h"

#include "engine/run/lines.h"
#include "engine/run/logs/frame_lines.h"

namespace assay::logs {
namespace {

std::string quotedAfter(std::string_view line, std::string_view marker)
{
    const std::string_view rest = textAfter(line, marker).value_or("");
    return std::string(rest.substr(0, rest.find('\'')));
}

std::int64_t distance(std::optional<std::uint64_t> from, std::optional<std::uint64_t> to)
{
    return static_cast<std::int64_t>(to.value_or(0) - from.value_or(0));
}

// `0x60b is located 4 bytes after 32-byte region [0x5e7,0x607)`
MemoryBlock heapBlock(std::string_view line)
{
    const auto start = numberAfter(line, "region [0x", 16);
    return {MemoryArea::Heap,
            static_cast<std::uint64_t>(distance(start, numberAfter(line, ",0x", 16))),
            distance(start, numberAfter(line, "0x", 16))};
}

// `0x60b is located 0 bytes after global variable 'g' defined in 'a.c:1' (0x601) of size 10`
MemoryBlock globalBlock(std::string_view line)
{
    return {MemoryArea::Global, numberAfter(line, ") of size").value_or(0),
            distance(numberAfter(line, "' (0x", 16), numberAfter(line, "0x", 16)),
            quotedAfter(line, "global variable '")};
}

// `[32, 44) 'title' (line 62) <== Memory access at offset 44 overflows this variable`
MemoryBlock stackBlock(std::string_view line)
{
    const auto start = numberAfter(line, "[");
    const std::string name = quotedAfter(line, ") '"); // `title.i`, if its function was inlined
    return {MemoryArea::Stack, static_cast<std::uint64_t>(distance(start, numberAfter(line, ","))),
            distance(start, numberAfter(line, "at offset")), name.substr(0, name.find('.'))};
}

std::optional<MemoryBlock> blockIn(std::string_view line)
{
    if (contains(line, " is located ") && contains(line, "-byte region ["))
        return heapBlock(line);
    if (contains(line, " is located ") && contains(line, "global variable '"))
        return globalBlock(line);
    if (contains(line, "<== Memory access at offset"))
        return stackBlock(line);
    return std::nullopt;
}

std::optional<AccessKind> accessKindIn(std::string_view line)
{
    if (startsWithAny(line, words("READ of size")) || contains(line, "caused by a READ"))
        return AccessKind::Read;
    if (startsWithAny(line, words("WRITE of size")) || contains(line, "caused by a WRITE"))
        return AccessKind::Write;
    if (containsAny(line, words("attempting double-free", "attempting free", "-dealloc-mismatch")))
        return AccessKind::Free;
    return std::nullopt;
}

} // namespace

MemoryAccess accessIn(std::span<const std::string_view> report)
{
    const std::string_view headline = report.front();
    MemoryAccess access{.address = numberAfter(headline, "address 0x", 16)};
    if (!access.address)
        access.address = numberAfter(headline, " on 0x", 16);

    for (const std::string_view each : report) {
        const std::string_view line = withoutIndent(each);
        if (!access.kind)
            access.kind = accessKindIn(line);
        if (startsWithAny(line, words("READ of size", "WRITE of size")))
            access.size = numberAfter(line, " of size");
        // Between two variables, the one that was run past is the likelier.
        if (const auto block = blockIn(line); block && (!access.block || access.block->offset < 0))
            access.block = block;
        if (contains(line, "dereference of a high value address"))
            access.address.reset(); // the kernel does not tell it, and gcc prints 0
    }
    if (access.address && access.address == numberAfter(headline, "(pc 0x", 16))
        access.kind = AccessKind::Execute;
    return access;
}

} // namespace assay::logs
