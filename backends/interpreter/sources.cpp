#include "backends/interpreter/sources.h"

#include "resources/embedded.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay::interpreter {
namespace {

constexpr auto runtimeFiles = words(
    "interpreter/system.h", "interpreter/code.h", "snippets/helper.h", "snippets/hash.c",
    "snippets/read_le.c", "snippets/draws.c", "snippets/one_in.c", "snippets/window.c",
    "snippets/held.c", "snippets/filled.c", "snippets/files.c", "snippets/supply.c",
    "snippets/attempts.c", "interpreter/runtime.h", "interpreter/words.c",
    "interpreter/variables.c", "interpreter/values.c", "interpreter/calls.c", "interpreter/steps.c",
    "interpreter/stubs.c", "interpreter/watch.c", "interpreter/tryout.c", "interpreter/main.c");

std::string openingOf(const std::vector<std::string>& headers, Language language)
{
    std::string text;
    for (const char* header : {"stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"})
        text += fmt::format("#include <{}>\n", header);
    if (language == Language::Cxx)
        text += "#include <stdexcept>\n#include <utility>\n";
    for (const std::string& header : headers)
        text += fmt::format("#if __has_include(\"{0}\")\n#include \"{0}\"\n#endif\n", header);
    return text.append(embeddedFile("runtime/interpreter/thunks.h"));
}

} // namespace

ThunkFile thunkFileOf(const std::vector<Thunk>& thunks, const std::set<std::size_t>& dropped,
                      const std::vector<std::string>& headers, Language language)
{
    std::string text = openingOf(headers, language);
    const auto firstLine = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
    std::string table;
    for (std::size_t number = 0; number < thunks.size(); ++number) {
        const Thunk& thunk = thunks[number];
        const bool isKept = !dropped.contains(number);
        if (isKept)
            text += fmt::format("{} static void assay_thunk_{}(void **assay_in, void *assay_out) "
                                "{{ {} }}",
                                thunk.before, number, thunk.body);
        text += '\n';
        table += isKept ? fmt::format("{{assay_thunk_{}, {:d}}},\n", number, thunk.describes)
                        : "{0, 0},\n";
    }
    text += fmt::format("const struct assay_thunk assay_thunks[] = {{\n{}}};\n"
                        "const unsigned assay_thunk_count = {};\n",
                        table, thunks.size());
    return {{language == Language::Cxx ? "thunks.cpp" : "thunks.c", std::move(text)}, firstLine};
}

SourceFile runtimeSource()
{
    SourceFile source{"interpreter.c"};
    for (const std::string_view file : runtimeFiles)
        source.text.append(embeddedFile(fmt::format("runtime/{}", file)));
    return source;
}

} // namespace assay::interpreter
