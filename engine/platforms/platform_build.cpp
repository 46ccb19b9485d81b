#include "engine/platforms/platform_build.h"

#include "engine/build/evidence.h"
#include "engine/devices/devices.h"
#include "engine/run/lines.h"
#include "model/message/texts/jvm_gates.def"
#include "model/message/texts/platforms.def"

#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr Seconds canaryTime{120};

const Platform& supportedPlatform(const std::string& id)
{
    const Platform& platform = requirePlatform(id);
    if (platform.family == PlatformFamily::Jvm)
        throw Error(ErrorKind::CannotRun, text::platformOnlyForJava(id));
    if (platform.support == PlatformSupport::Unsupported)
        throw Error(ErrorKind::CannotRun, text::platformUnsupported(id, platform.note));
    return platform;
}

struct Venue {
    std::shared_ptr<Device> device;
    PlatformSetting setting;
};

Venue venueHere(const Platform& platform, const Backends& backends, const std::stop_token& stop)
{
    const std::shared_ptr<Device> host = thisMachineOf(backends);
    Venue venue{backends.crossBuilder->deviceFor(platform, host)};
    if (!venue.device)
        throw Error(ErrorKind::CannotRun, text::platformNeedsDevice(platform.id));
    venue.setting = backends.crossBuilder->settingOn(platform, *host, stop);
    return venue;
}

Venue venueOn(const std::string& name, const Platform& platform, const Backends& backends)
{
    Venue venue{name == backends.device->name() ? backends.device : openDevice(name, backends)};
    const std::string own = venue.device->platform();
    if (const Platform* known = platformNamed(own); !known || !known->runsProgramsOf(platform))
        throw Error(ErrorKind::CannotRun, text::platformOtherDevice(name, own, platform.id));
    if (own.ends_with("-emulator") || own.ends_with("-simulator"))
        venue.setting.likeness = Likeness::Emulated;
    return venue;
}

bool reportsCanary(const PlatformReplayed& canary, const std::string& oracle)
{
    if (oracle == "undefined")
        return !std::ranges::all_of(canary.run.reports, &Report::endedRun);
    const Report* fatal = canary.fatalReport();
    if (oracle == guardPagesOracle)
        return fatal != nullptr && fatal->harm == Harm::Overflow;
    return fatal != nullptr && contains(fatal->text, "AddressSanitizer");
}

void proveOracles(PlatformBuild& build, const std::stop_token& stop)
{
    const std::string nothing;
    build.session = std::make_unique<PlatformSession>(build.target);
    const PlatformReplayed canary =
        build.session->runAll({&nothing, 1}, PackMode::Canary, canaryTime, stop).front();
    for (const std::string& oracle : build.setting.oracles) {
        if (!reportsCanary(canary, oracle))
            throw Error(ErrorKind::CannotRun, text::platformCanaryMissed(oracle),
                        {{}, canary.run.errors});
    }
}

PlatformBuild buildBy(const CrossRecipe& recipe, const CrossRequest& request, const Venue& venue,
                      const CrossSources& sources, const Backends& backends, const Job& job)
{
    CrossProgram built = backends.crossBuilder->build(request, recipe, sources, job);
    PlatformSetting setting = venue.setting;
    setting.device = venue.device->name();
    setting.compiler = recipe.compilerVersion;
    setting.oracles = recipe.oracles;
    setting.downgrades = recipe.downgrades;
    setting.programSha256 = digestOfFile(built.program.file).value_or("");
    ReplayTarget target{.runnable = {*venue.device, built.program.file, request.knobs,
                                     sources.folder.parent_path()},
                        .feeding = Feeding::PlatformDriver,
                        .environment = recipe.environment};
    return {request.platform, venue.device, std::move(built), std::move(setting),
            std::move(target)};
}

} // namespace

bool PlatformBuild::isWatchedBy(std::string_view oracle) const
{
    return hasOracle(setting, oracle);
}

PlatformBuild buildForPlatform(const PlatformOrder& order, const Backends& backends, const Job& job)
{
    const Platform& platform = supportedPlatform(order.choice.id);
    if (order.target.sources.empty())
        throw Error(ErrorKind::CannotRun, text::platformNeedsSources());
    const Venue venue = order.choice.device.empty()
                            ? venueHere(platform, backends, job.stop)
                            : venueOn(order.choice.device, platform, backends);
    job.stage(text::platformBuilding(order.choice.spelling()));
    const CrossRequest request{platform, *venue.device, order.target, order.knobs};
    std::vector<CrossRecipe> recipes = backends.crossBuilder->recipesFor(request, job.stop);
    if (order.isUnwatched) {
        recipes = {recipes.back()};
        recipes.front().oracles.clear();
    }

    std::vector<Message> tried;
    for (std::size_t index = 0;; ++index) {
        const CrossRecipe& recipe = recipes.at(index);
        CrossSources sources = order.sources;
        sources.folder /= std::to_string(index);
        try {
            PlatformBuild build = buildBy(recipe, request, venue, sources, backends, job);
            proveOracles(build, job.stop);
            std::ranges::move(tried, std::back_inserter(build.setting.downgrades));
            return build;
        } catch (const DeviceLost&) {
            throw;
        } catch (const Error& error) {
            if (index + 1 == recipes.size() || error.message().id == text::platformSourceFails.id)
                throw;
            tried.push_back(text::downgradeTried(fmt::format("{}", fmt::join(recipe.oracles, ", ")),
                                                 reasonFrom(error)));
        }
    }
}

const Platform& requirePlatform(std::string_view spelling)
{
    const std::string id = PlatformChoice::parse(spelling).id;
    const Platform* platform = platformNamed(id);
    if (platform == nullptr)
        throw Error(ErrorKind::BadInput, text::platformUnknown(id));
    return *platform;
}

PlatformChoice choiceOf(const Device& device)
{
    return PlatformChoice::parse(device.platform() + "@" + device.name());
}

std::shared_ptr<Device> thisMachineOf(const Backends& backends)
{
    return backends.device->name() == "local" ? backends.device : openDevice("local", backends);
}

Message reasonFrom(const Error& error)
{
    constexpr std::size_t longestLine = 300;
    const std::vector<std::string_view> lines = linesOf(error.transcript().output);
    auto telling = std::ranges::find_if(lines, [](std::string_view line) {
        return containsAny(line, words("error", "ERROR", "undefined reference", "cannot find"));
    });
    if (telling == lines.end())
        telling = std::ranges::find_if_not(lines, &std::string_view::empty);
    if (telling == lines.end())
        return error.message();
    return text::platformBecause(error.message(), telling->substr(0, longestLine));
}

} // namespace assay
