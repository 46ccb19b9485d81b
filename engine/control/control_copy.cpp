#include "engine/control/control_copy.h"

#include "engine/control/rewriting.h"
#include "engine/jobs/parallel.h"
#include "model/file/digest.h"
#include "model/message/texts/control.def"

#include <sstream>

namespace assay {
namespace {

// It compiles several times faster, and leaves a planted defect as it was written.
const std::string unoptimised = "-O0";

struct SourceCopy {
    std::string original;
    std::optional<sites::Unit> unit; // none: the original is compiled
    bool unreadable = false;
    std::vector<NumberedSite> sites;
    std::vector<NumberedSite> kept;
    std::string compiled = original;
};

Path copiesFolder(const BuiltLibrary& library)
{
    return absolutePath(library.cacheFolder) / "planted-1";
}

void read(SourceCopy& copy, const BuiltLibrary& library, const SiteReader& reader,
          const std::stop_token& stop)
{
    try {
        copy.unit = reader.readSource(library, copy.original, stop);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        copy.unreadable = true;
    }
}

Path keptUnderItsDigest(const SourceFile& file, const BuiltLibrary& library)
{
    Path place = copiesFolder(library) / sha256(file.text) / file.name;
    if (!isThere(place))
        writeFile(place, file.text);
    return place;
}

// Each copy takes the flags of its original.
Target targetOf(Target target, std::span<const SourceCopy> copies)
{
    target.sources.clear();
    for (const SourceCopy& copy : copies) {
        target.sources.push_back(copy.compiled);
        if (const auto own = target.sourceFlags.find(copy.original);
            own != target.sourceFlags.end())
            target.sourceFlags[copy.compiled] = own->second;
    }
    return target;
}

std::vector<SiteId> droppedFrom(const std::vector<NumberedSite>& sites,
                                const std::vector<NumberedSite>& kept)
{
    std::set<SiteId> dropped;
    for (const NumberedSite& each : sites)
        dropped.insert(each.id);
    for (const NumberedSite& each : kept)
        dropped.erase(each.id);
    return {dropped.begin(), dropped.end()};
}

// Finding the sites that do not compile takes several compiles, so the answer is kept.
std::vector<NumberedSite> withoutThoseListed(std::vector<NumberedSite> sites, const Path& list)
{
    std::istringstream listed(isThere(list) ? readBytes(list) : "");
    for (SiteId id = 0; listed >> id;)
        std::erase_if(sites, [&](const NumberedSite& each) { return each.id == id; });
    return sites;
}

void compile(SourceCopy& copy, const BuiltLibrary& library, const Toolchain& toolchain,
             const std::stop_token& stop)
{
    const auto placeWith = [&](std::span<const NumberedSite> sites) {
        return keptUnderItsDigest(rewritten(copy.original, *copy.unit, sites), library);
    };
    const auto compileWith = [&](std::span<const NumberedSite> sites) {
        const SourceCopy tried{.original = copy.original, .compiled = placeWith(sites)};
        toolchain.buildLibrary(targetOf(library.target, {&tried, 1}), library.flavour,
                               library.cacheFolder, 1, {stop});
        copy.compiled = tried.compiled;
    };
    const Path list = placeWith(copy.sites).parent_path() / "dropped";
    copy.kept = sitesThatCompile(withoutThoseListed(copy.sites, list), compileWith);
    std::string dropped;
    for (const SiteId id : droppedFrom(copy.sites, copy.kept))
        dropped += std::to_string(id) + "\n";
    if (!dropped.empty())
        writeFile(list, dropped);
}

ControlCopy plant(const BuiltLibrary& library, const Backends& backends, int workers,
                  const std::stop_token& stop)
{
    std::vector<SourceCopy> copies;
    for (const std::string& source : library.target.sources)
        copies.push_back({source});
    inParallel(copies.size(), workers, stop, [&](std::size_t at, const std::stop_token& token) {
        read(copies[at], library, *backends.siteReader, token);
    });

    ControlCopy planted;
    for (SourceCopy& copy : copies) {
        if (copy.unit)
            copy.sites = planted.map.add(*copy.unit);
        if (copy.unreadable)
            planted.unreadSources.push_back(copy.original);
    }
    inParallel(copies.size(), workers, stop, [&](std::size_t at, const std::stop_token& token) {
        if (!copies[at].sites.empty())
            compile(copies[at], library, *backends.toolchain, token);
    });
    for (const SourceCopy& copy : copies) {
        for (const SiteId id : droppedFrom(copy.sites, copy.kept))
            planted.map.stopWatching(id);
    }
    planted.built = backends.toolchain->buildLibrary(
        targetOf(library.target, copies), library.flavour, library.cacheFolder, workers, {stop});
    return planted;
}

// The harness has its own copy of each inline function, and the linker may keep that one.
ControlHarness linkWith(const ControlCopy& library, const SourceFile& harness,
                        const Backends& backends, const Path& folder, const std::stop_token& stop)
{
    const sites::Unit unit = backends.siteReader->readHarness(library.built, harness, stop);
    ControlHarness planted{.map = library.map, .unreadSources = library.unreadSources};
    const std::vector<NumberedSite> sites = planted.map.add(unit);
    const auto buildWith = [&](std::span<const NumberedSite> some) {
        planted.program =
            backends.toolchain->buildProgram(library.built, rewritten(harness.name, unit, some),
                                             backends.siteReader->driver(), folder, stop);
    };
    const std::vector<NumberedSite> kept = sitesThatCompile(sites, buildWith);
    if (kept.size() < sites.size())
        buildWith(kept); // the last attempt may be one that failed
    for (const SiteId id : droppedFrom(sites, kept))
        planted.map.stopWatching(id);
    for (const sites::Import& import : unit.imports) {
        if (!planted.map.defines(import.key))
            planted.undefinedCalls.push_back(import.name);
    }
    return planted;
}

} // namespace

ControlHarness ControlCopies::link(const BuiltLibrary& library, const SourceFile& harness,
                                   const Path& folder, int workers, const std::stop_token& stop)
{
    if (!m_backends.siteReader)
        throw Error(ErrorKind::CannotRun, text::controlNoParser());
    // Some code links only when it is optimised, such as a C99 inline function with no definition.
    std::vector<std::string> optimisations{unoptimised};
    if (library.flavour.optimisation != unoptimised)
        optimisations.push_back(library.flavour.optimisation);
    for (const std::string& optimisation : optimisations) {
        try {
            return linkWith(copyOf(library, optimisation, workers, stop), harness, m_backends,
                            folder, stop);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            if (optimisation == optimisations.back())
                throw Error(ErrorKind::CannotRun, text::controlNotBuilt(error.message()),
                            error.transcript());
        }
    }
    return {};
}

const ControlCopy& ControlCopies::copyOf(const BuiltLibrary& library,
                                         const std::string& optimisation, int workers,
                                         const std::stop_token& stop)
{
    // A plan that waits for another's build must still heed its own stop.
    std::unique_lock lock(m_mutex, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50)))
        Job{stop}.throwIfCancelled();

    BuiltLibrary wanted = library;
    wanted.flavour.optimisation = optimisation;
    wanted.flavour.countsEdges = false;
    if (!m_copies.contains(wanted.flavour))
        m_copies.emplace(wanted.flavour, plant(wanted, m_backends, workers, stop));
    return m_copies.at(wanted.flavour);
}

} // namespace assay
