#include "backends/emitters/c/runtime.h"

#include "backends/emitters/c/refusals.h"
#include "backends/emitters/source/grammar.h"
#include "model/message/texts/emit.def"
#include "resources/embedded.h"

namespace assay::source {
namespace {

struct Provider {
    std::string_view file;
    std::string_view wantedBy; // any of these words
};

constexpr std::array standardHeaders{
    Provider{"stdio.h", "fuzz_write_file"},
    Provider{"stdlib.h", "free fuzz_write_file"},
    Provider{"string.h", "memcpy memset"},
    Provider{"unistd.h", "optind"},
};

constexpr std::array snippets{
    Provider{"runtime/snippets/read_le.c", "fuzz_read_le"},
    Provider{"runtime/snippets/flags.c", "fuzz_flags"},
    Provider{"runtime/snippets/hash.c", "fuzz_hash"},
    Provider{"runtime/snippets/input_file.c", "fuzz_write_file"},
    Provider{"runtime/snippets/trace.h", "fuzz_trace_begin"},
};

bool isWanted(const Provider& provider, const Words& used)
{
    return std::ranges::any_of(wordsIn(provider.wantedBy),
                               [&](const std::string& word) { return used.contains(word); });
}

std::vector<std::string> includeFolders(const Target& target)
{
    std::vector<std::string> folders;
    std::string_view previous;
    for (const std::string& flag : target.cflags) {
        if (previous == "-I" || previous == "-isystem")
            folders.push_back(flag);
        else if (flag.starts_with("-I") && flag != "-I")
            folders.push_back(flag.substr(2));
        previous = flag;
    }
    folders.insert(folders.end(), target.includeDirs.begin(), target.includeDirs.end());
    folders.emplace_back("/usr/include");
    return folders;
}

// Relative to the nearest include folder above it, if there is one.
std::string includeSpelling(const std::string& header, const Target& target)
{
    const Path path = Path(header).lexically_normal();
    std::string shortest = header;
    for (const std::string& folder : includeFolders(target)) {
        const Path inside = path.lexically_relative(Path(folder).lexically_normal());
        if (!inside.empty() && *inside.begin() != ".." && inside.native().size() < shortest.size())
            shortest = inside;
    }
    return shortest;
}

std::vector<std::string> libraryHeaders(const Plan& plan)
{
    std::vector<std::string> headers;
    const auto add = [&](const std::string& header, const Place& place) {
        const std::string spelling = includeSpelling(header, plan.target);
        if (header.empty() || std::ranges::find(headers, spelling) != headers.end())
            return;
        require(isHeaderName(spelling), text::emitNotHeader(spelling), place);
        headers.push_back(spelling);
    };
    for (const std::string& header : plan.target.publicHeaders)
        add(header, {});
    for (const Step* step : plan.calls()) {
        const std::string& key = step->call()->function;
        add(plan.function(key)->header, {PlaceKind::Function, key});
    }
    return headers;
}

} // namespace

void writeIncludes(const Plan& plan, const Words& used, SourceWriter& out)
{
    if (used.contains("fuzz_write_file")) {
        out.verbatim("#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif");
        out.blankLine();
    }
    out.verbatim("#include <stddef.h>\n#include <stdint.h>");
    std::vector<std::string> headers = libraryHeaders(plan);
    for (const Provider& header : standardHeaders) {
        if (std::erase(headers, header.file) > 0 || isWanted(header, used) ||
            !plan.rawBlocks.empty())
            out.verbatim("#include <" + std::string(header.file) + ">");
    }
    out.blankLine();

    std::string previous;
    for (const std::string& header : headers) {
        if (header < previous) // their order may matter, and a formatter sorts each group
            out.blankLine();
        out.verbatim("#include \"" + header + "\"");
        previous = header;
    }
    out.blankLine();
}

void writeRuntime(const Plan& plan, const Words& used, SourceWriter& out)
{
    // A plan does not say which functions are deprecated, but no producer calls one.
    if (plan.producer == Plan().producer) {
        out.comment("A deprecated function still has callers, and so is worth fuzzing.");
        out.verbatim("#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"");
        out.blankLine();
    }
    if (used.contains("fuzz_sink")) {
        out.comment("Takes results, so that the optimiser keeps every call.");
        out.verbatim("static volatile long long fuzz_sink;");
        out.blankLine();
    }
    for (const Provider& snippet : snippets) {
        if (isWanted(snippet, used))
            out.verbatim(embeddedFile(snippet.file));
        out.blankLine();
    }
}

} // namespace assay::source
