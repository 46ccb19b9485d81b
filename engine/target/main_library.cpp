#include "engine/target/main_library.h"

#include "engine/target/source_folder.h"
#include "model/message/texts/import.def"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

namespace assay {
namespace {

// `libFoo_static` and `foo` are one library, built twice.
std::string plainName(std::string_view name)
{
    std::string plain = lowered(name.starts_with("lib") ? name.substr(3) : name);
    for (const std::string_view ending : words("static", "shared", "objects", "object", "_", "-")) {
        if (plain.size() > ending.size() && plain.ends_with(ending))
            plain.resize(plain.size() - ending.size());
    }
    return plain;
}

DescribedLibrary withParts(DescribedLibrary library, const BuildDescription& build)
{
    std::set<std::string> added{library.name};
    for (bool grew = true; std::exchange(grew, false);) {
        for (const DescribedLibrary& part : build.libraries) {
            if (!library.parts.contains(part.name) || !added.insert(part.name).second)
                continue;
            library.sources.insert(part.sources.begin(), part.sources.end());
            library.parts.insert(part.parts.begin(), part.parts.end());
            library.linkLibs.insert(library.linkLibs.end(), part.linkLibs.begin(),
                                    part.linkLibs.end());
            grew = true;
        }
    }
    return library;
}

auto meritOf(const DescribedLibrary& library, const BuildDescription& build,
             const BuildPlace& place)
{
    std::uintmax_t bytes = 0;
    for (const auto& [source, flags] : library.sources) {
        std::error_code missing;
        const std::uintmax_t size = std::filesystem::file_size(source, missing);
        if (!missing && !isBesideTheLibrary(Path(source).lexically_relative(place.work)))
            bytes += size;
    }
    const std::string name = plainName(library.name);
    const bool isNamesake = name == plainName(build.projectName) ||
                            name == plainName(place.original.filename().string());
    return std::tuple(bytes > 0, library.isInstalled, isNamesake, bytes, library.linkLibs.size());
}

} // namespace

ChosenLibrary chooseLibrary(const BuildDescription& build, const std::string& wanted,
                            const BuildPlace& place)
{
    std::vector<DescribedLibrary> libraries;
    std::set<std::string> names;
    for (const DescribedLibrary& each : build.libraries) {
        if (DescribedLibrary whole = withParts(each, build); !whole.sources.empty()) {
            names.insert(plainName(whole.name));
            libraries.push_back(std::move(whole));
        }
    }
    if (libraries.empty())
        throw Error(ErrorKind::BadInput, text::importNoLibrary(place.original, build.system));
    if (!wanted.empty() && names.size() > 1) {
        std::erase_if(libraries, [&](const DescribedLibrary& each) {
            return plainName(each.name) != plainName(wanted);
        });
    }
    if (libraries.empty()) {
        const std::string listed = fmt::format("{}", fmt::join(names, ", "));
        throw Error(ErrorKind::BadInput,
                    text::importUnknownLibrary(place.original, wanted, listed));
    }
    DescribedLibrary chosen = *std::ranges::max_element(
        libraries, {}, [&](const DescribedLibrary& each) { return meritOf(each, build, place); });
    chosen.name = plainName(chosen.name);
    names.erase(chosen.name);
    return {std::move(chosen), {names.begin(), names.end()}};
}

} // namespace assay
