#include "backends/build_systems/installed_build_systems.h"

#include "backends/build_systems/configuring.h"
#include "engine/target/project_copy.h"
#include "model/message/texts/import.def"

#include <algorithm>

namespace assay {
namespace {

struct System {
    std::string name;
    std::vector<std::string> files; // any one of which a project of this kind has
    BuildDescription (*describe)(const Configuring&);
};

std::vector<System> systemsOf(const Path& folder)
{
    std::vector<System> systems{{"CMake", {"CMakeLists.txt"}, describeCMake},
                                {"Meson", {"meson.build"}, describeMeson},
                                {"autotools", {"configure", "configure.ac"}, describeAutotools},
                                {"Make", {"GNUmakefile", "Makefile", "makefile"}, describeMake}};
    std::erase_if(systems, [&](const System& system) {
        return std::ranges::none_of(system.files, [&](const std::string& file) {
            std::error_code ignored;
            return std::filesystem::is_regular_file(folder / file, ignored);
        });
    });
    if (systems.empty())
        throw Error(ErrorKind::BadInput, text::importNoBuildSystem(folder));
    return systems;
}

BuildDescription describeWith(const System& system, const BuildPlace& place, const Device& device,
                              const Job& job)
{
    job.stage(text::importConfiguring(system.name));
    copyProject(place);
    BuildDescription build = system.describe(Configuring(system.name, place, device, job));
    build.system = system.name;
    for (DescribedLibrary& library : build.libraries) {
        std::erase_if(library.sources, [](const auto& source) {
            std::error_code ignored;
            return !std::filesystem::is_regular_file(source.first, ignored);
        });
    }
    if (build.libraries.empty())
        throw Error(ErrorKind::BadInput, text::importNoLibrary(place.original, system.name));
    return build;
}

} // namespace

void InstalledBuildSystems::requireProject(const Path& folder) const
{
    systemsOf(folder);
}

BuildDescription InstalledBuildSystems::describe(const BuildPlace& place, const Device& device,
                                                 const Job& job) const
{
    std::vector<Error> failures;
    for (const System& system : systemsOf(place.original)) {
        if (!failures.empty())
            job.report(progress::Note{text::importTryingNext(failures.back().message())});
        try {
            return describeWith(system, place, device, job);
        } catch (const Error& failure) {
            failures.push_back(failure);
        }
    }
    throw Error(failures.front());
}

} // namespace assay
