#include "backends/emitters/c/runtime.h"

#include "backends/emitters/c/refusals.h"
#include "backends/emitters/source/grammar.h"
#include "model/message/texts/emit.def"
#include "resources/embedded.h"

#include <fmt/format.h>
#include <ranges>

namespace assay::source {
namespace {

struct Provider {
    std::string_view file;
    std::string_view wantedBy; // any of these words
};

constexpr std::array standardHeaders{
    Provider{"float.h", "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"},
    Provider{"limits.h", "CHAR_MAX INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN SHRT_MAX "
                         "SHRT_MIN UCHAR_MAX UINT_MAX ULLONG_MAX ULONG_MAX USHRT_MAX"},
    Provider{"math.h", "HUGE_VAL INFINITY NAN"},
    Provider{"setjmp.h", "longjmp"},
    Provider{"stdio.h", "perror SEEK_CUR SEEK_END SEEK_SET"},
    Provider{"stdlib.h", "abort calloc free malloc realloc"},
    Provider{"string.h", "memcpy memset strlen"},
    Provider{"sys/syscall.h", "syscall"},
    Provider{"unistd.h", "optind syscall"},
};

constexpr std::string_view draws =
    "fuzz_one_in fuzz_pick fuzz_salted fuzz_this_turn fuzz_turns fuzz_window fuzz_window_size";
constexpr std::string_view holdings =
    "fuzz_bytes fuzz_descriptor fuzz_file fuzz_filled fuzz_let_go "
    "fuzz_release_held fuzz_stream fuzz_text fuzz_zeroed";

// Each stands after those that it uses.
constexpr std::array snippets{
    Provider{"helper.h", "FUZZ_HELPER"},
    Provider{"read_le.c", "fuzz_read_le"},
    Provider{"flags.c", "fuzz_flags"},
    Provider{"hash.c", "fuzz_hash"},
    Provider{"draws.c", "fuzz_start"},
    Provider{"one_in.c", "fuzz_one_in"},
    Provider{"window.c", "fuzz_window fuzz_window_size"},
    Provider{"least.c", "fuzz_least"},
    Provider{"held.c", holdings},
    Provider{"filled.c", "fuzz_filled"},
    Provider{"files.c", "fuzz_descriptor fuzz_file fuzz_stream"},
    Provider{"look.c", "fuzz_look fuzz_look_at_text"},
    Provider{"supply.c", "fuzz_rewind fuzz_supply"},
    Provider{"attempts.c", "fuzz_enter fuzz_escape"},
    Provider{"field.h", "FUZZ_FIELD"},
    Provider{"field.hh", "fuzz_field"},
    Provider{"input_file.c", "fuzz_write_file"},
    Provider{"any_length.c", "LLVMFuzzerCustomMutator"},
    Provider{"trace.h", "fuzz_trace_begin"},
};

bool usesAny(const Words& used, std::string_view words)
{
    return std::ranges::any_of(wordsIn(words),
                               [&](const std::string& word) { return used.contains(word); });
}

std::string_view textOf(const Provider& snippet)
{
    return embeddedFile("runtime/snippets/" + std::string(snippet.file));
}

// With the words of the snippets that they call for.
Words withRuntime(Words used)
{
    for (const Provider& snippet : std::views::reverse(snippets)) {
        if (usesAny(used, snippet.wantedBy))
            used.merge(wordsIn(textOf(snippet)));
    }
    return used;
}

// Those of C++ are the ones with no extension.
std::set<std::string> takeCxxHeaders(const Plan& plan, const Words& used,
                                     std::vector<std::string>& headers)
{
    std::set<std::string> taken;
    const auto isStandard = [&](const std::string& header) {
        return header.find_first_of("./>") == std::string::npos &&
               std::ranges::count(plan.target.publicHeaders, header) == 0;
    };
    std::ranges::copy_if(headers, std::inserter(taken, taken.end()), isStandard);
    std::erase_if(headers, isStandard);
    if (used.contains("std"))
        taken.insert({"memory", "type_traits", "utility"});
    if (used.contains("catch"))
        taken.insert({"new", "stdexcept", "typeinfo"});
    return taken;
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

Block startOfRuntime(const Words& used, const std::string& data, const std::string& size)
{
    Block block;
    if (usesAny(used, draws))
        block.push_back(simple(fmt::format("fuzz_start({}, {})", data, size)));
    if (used.contains("fuzz_enter"))
        block.push_back(simple("fuzz_depth = 0"));
    return block;
}

Block endOfRuntime(const Words& used)
{
    return usesAny(used, holdings) ? Block{simple("fuzz_release_held()")} : Block();
}

void writeIncludes(const Plan& plan, const Words& read, SourceWriter& out)
{
    const Words used = withRuntime(read);
    if (used.contains("mkstemp")) {
        out.verbatim("#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif");
        out.blankLine();
    }
    out.verbatim("#include <stddef.h>\n#include <stdint.h>");
    std::vector<std::string> headers = libraryHeaders(plan);
    for (const Provider& header : standardHeaders) {
        const bool servesRawCode =
            !plan.rawBlocks.empty() && (header.file.starts_with("std") ||
                                        header.file == "string.h" || header.file == "unistd.h");
        if (std::erase(headers, header.file) > 0 || usesAny(used, header.wantedBy) || servesRawCode)
            out.verbatim("#include <" + std::string(header.file) + ">");
    }
    out.blankLine();
    if (plan.target.language == Language::Cxx) {
        for (const std::string& header : takeCxxHeaders(plan, used, headers))
            out.verbatim("#include <" + header + ">");
        out.blankLine();
    }

    std::string previous;
    for (const std::string& header : headers) {
        if (header < previous) // their order may matter, and a formatter sorts each group
            out.blankLine();
        out.verbatim("#include \"" + header + "\"");
        previous = header;
    }
    out.blankLine();
}

void writeRuntime(const Plan& plan, const Words& read, SourceWriter& out)
{
    const Words used = withRuntime(read);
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
        if (usesAny(used, snippet.wantedBy))
            out.verbatim(textOf(snippet));
        out.blankLine();
    }
}

} // namespace assay::source
