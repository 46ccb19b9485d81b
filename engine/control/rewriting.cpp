#include "engine/control/rewriting.h"

#include "engine/ordering.h"
#include "engine/run/lines.h"

#include <fmt/format.h>
#include <utility>

namespace assay {
namespace {

using sites::Form;

// resources/runtime/control.c defines them. The labels keep C++ from mangling the names.
constexpr std::string_view hookDeclarations =
    "int __assay_site(unsigned) __asm__(\"__assay_site\") __attribute__((nothrow));\n"
    "unsigned long __assay_size(unsigned, unsigned long) __asm__(\"__assay_size\") "
    "__attribute__((nothrow));\n"
    "void __assay_block(unsigned, const volatile void *) __asm__(\"__assay_block\") "
    "__attribute__((nothrow));\n";

// Enough to single out one site among thousands by halving.
constexpr int mostRetrials = 32;

struct Wrapping {
    std::string before;
    std::string after;
};

Wrapping wrappingOf(const NumberedSite& numbered, bool isCxx)
{
    // Its value is 0 while the site's defect is off. A constexpr function must stay one.
    std::string report = fmt::format("__assay_site({})", numbered.id);
    if (isCxx)
        report = fmt::format("(__builtin_is_constant_evaluated()?0:{})", report);
    const auto thenYielded = [](const std::string& statement) {
        return Wrapping{"({__auto_type __assay_new=(", ");" + statement + ";__assay_new;})"};
    };
    switch (numbered.site.form) {
    case Form::Body:
        return {"{" + report + ";", "}"};
    case Form::Expression:
        return {"((void)" + report + ",", ")"};
    case Form::Addend:
        return {"((", ")+" + report + ")"};
    case Form::Size:
        return {fmt::format("(__assay_size({},(", numbered.id), ")))"};
    case Form::Block:
        return thenYielded(fmt::format("__assay_block({},__assay_new)", numbered.id));
    case Form::NewObject:
        return thenYielded("if(" + report + ")delete __assay_new");
    case Form::NewArray:
        return thenYielded("if(" + report + ")delete[] __assay_new");
    }
    return {};
}

struct Insertion {
    std::uint32_t offset = 0;
    bool opens = false;       // at one offset, what ends there closes first
    std::int64_t nesting = 0; // outer sites open first and close last
    std::string text;
};

std::vector<Insertion> insertionsFor(std::span<const NumberedSite> sites, bool isCxx)
{
    std::vector<NumberedSite> outerFirst(sites.begin(), sites.end());
    sortStably(outerFirst, [](const NumberedSite& each) {
        return std::pair(each.site.begin, -std::int64_t{each.site.end});
    });
    std::vector<Insertion> insertions;
    std::int64_t nesting = 0;
    for (const NumberedSite& each : outerFirst) {
        auto [before, after] = wrappingOf(each, isCxx);
        ++nesting;
        insertions.push_back({each.site.begin, true, nesting, std::move(before)});
        insertions.push_back({each.site.end, false, -nesting, std::move(after)});
    }
    sortStably(insertions, [](const Insertion& each) {
        return std::tuple(each.offset, each.opens, each.nesting);
    });
    return insertions;
}

bool isBlamed(const sites::Site& site, std::string_view diagnostics)
{
    const std::string name = Path(site.location.file).filename();
    return contains(diagnostics, fmt::format("{}:{}:", name, site.location.line));
}

// Takes out sites until the rest compile: those on the lines that the compiler names, or else all.
std::vector<NumberedSite> takeOutSuspects(std::vector<NumberedSite>& kept,
                                          const CompileWith& compile)
{
    std::vector<NumberedSite> suspects;
    for (;;) {
        try {
            compile(kept);
            return suspects;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput || kept.empty())
                throw;
            std::vector<NumberedSite> cleared;
            for (const NumberedSite& each : kept)
                (isBlamed(each.site, error.transcript().output) ? suspects : cleared)
                    .push_back(each);
            if (cleared.size() == kept.size())
                std::ranges::copy(std::exchange(cleared, {}), std::back_inserter(suspects));
            kept = std::move(cleared);
        }
    }
}

void sortById(std::vector<NumberedSite>& sites)
{
    std::ranges::sort(sites, {},
                      [](const NumberedSite& each) { return std::pair(each.id, each.site.begin); });
}

// Of suspects that are known not to compile together, each half is tried by itself.
void takeBackInnocent(std::span<const NumberedSite> suspects, std::vector<NumberedSite>& kept,
                      const CompileWith& compile, int& retrialsLeft)
{
    if (suspects.size() < 2)
        return;
    const std::size_t middle = suspects.size() / 2;
    for (const auto half : {suspects.first(middle), suspects.subspan(middle)}) {
        if (--retrialsLeft < 0)
            return;
        std::vector<NumberedSite> more = kept;
        more.insert(more.end(), half.begin(), half.end());
        sortById(more);
        try {
            compile(more);
            kept = std::move(more);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            takeBackInnocent(half, kept, compile, retrialsLeft);
        }
    }
}

} // namespace

SourceFile rewritten(const Path& original, const sites::Unit& unit,
                     std::span<const NumberedSite> sites)
{
    SourceFile file{original.stem().string() + (unit.isCxx ? ".ii" : ".i"),
                    std::string(hookDeclarations)};
    std::size_t copied = 0;
    for (const Insertion& insertion : insertionsFor(sites, unit.isCxx)) {
        file.text.append(unit.text, copied, insertion.offset - copied).append(insertion.text);
        copied = insertion.offset;
    }
    file.text.append(unit.text, copied);
    return file;
}

std::vector<NumberedSite> sitesThatCompile(std::vector<NumberedSite> sites,
                                           const CompileWith& compile)
{
    const std::vector<NumberedSite> suspects = takeOutSuspects(sites, compile);
    int retrialsLeft = mostRetrials;
    takeBackInnocent(suspects, sites, compile, retrialsLeft);
    return sites;
}

} // namespace assay
