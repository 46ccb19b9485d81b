#include "backends/jvm/pinned_jars.h"

#include "backends/jvm/java_cache.h"
#include "backends/process/process.h"
#include "model/file/digest.h"
#include "model/file/is_file.h"
#include "model/message/error.h"
#include "model/message/texts/java_tools.def"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

// In the order of Jar.
constexpr std::array<JarPin, 7> jarPins{{
    {"com.code-intelligence", "jazzer", "0.30.0",
     "8bdeac017bcd3d9473c9772fac62111c4df830188571def1d001a1b743a62b2f"},
    {"com.code-intelligence", "jazzer-api", "0.30.0",
     "d36a725cfedcb7f3590206866cc2836f84d12afccf7c98912f5c720e4d2208d7"},
    {"org.ow2.asm", "asm", "9.9",
     "03d99a74ad1ee5c71334ef67437f4ef4fe3488caa7c96d8645abc73c8e2017d4"},
    {"org.ow2.asm", "asm-tree", "9.9",
     "42178f3775c9c63f9e5e1446747d29b4eca4d91bd6e75e5c43cfa372a47d38c6"},
    {"org.ow2.asm", "asm-analysis", "9.9",
     "6a15d28e8bd29ba4fd5bca4baf9b50e8fba2d7b51fbf78cfa0c875a7214c678b"},
    {"org.ow2.asm", "asm-commons", "9.9",
     "db2f6f26150bbe7c126606b4a1151836bcc22a1e05a423b3585698bece995ff8"},
    {"org.jacoco", "org.jacoco.core", "0.8.14",
     "28abbf0eea5a08e4f24097f2fbac663ca17c341c25c3a04d90d6cd325943c995"},
}};

// Jazzer's standalone jar holds its API too.
std::vector<const char*> variablesNaming(Jar jar)
{
    if (jar == Jar::Jazzer)
        return {"JAZZER_JAR", "JAZZER_STANDALONE", "JAZZER"};
    if (jar == Jar::JazzerApi)
        return {"JAZZER_API"};
    return {};
}

std::optional<FoundJar> jarOfTheUser(Jar jar)
{
    for (const char* variable : variablesNaming(jar)) {
        const auto named = settingOf(variable);
        if (!named)
            continue;
        Path file = absolutePath(*named);

        // A release of Jazzer is a folder with a launcher and this jar.
        const Path folder = isFile(file) ? file.parent_path() : file;
        if (file.extension() != ".jar" && isFile(folder / "jazzer_standalone.jar"))
            file = folder / "jazzer_standalone.jar";
        const std::string bytes = isFile(file) ? readBytes(file) : "";
        if (!bytes.starts_with("PK"))
            throw Error(ErrorKind::CannotRun, text::javaVariableNamesNoJar(variable, *named));
        const std::string digest = sha256(bytes);
        if (digest == pinOf(jar).sha256)
            return FoundJar{file, digest, std::string(pinOf(jar).version)};
        return FoundJar{file, digest,
                        fmt::format("{} (SHA-256 {})", file.filename().string(), digest)};
    }
    return std::nullopt;
}

Path placeInRepository(const JarPin& pin)
{
    std::string group(pin.group);
    std::ranges::replace(group, '.', '/');
    return Path(group) / pin.artifact / pin.version / pin.fileName();
}

Path placeInCache(const JarPin& pin)
{
    return javaCacheFolder() / "jars" / pin.fileName();
}

std::vector<Path> placesOfJar(const JarPin& pin)
{
    std::vector<Path> places;
    if (const auto folder = settingOf("ASSAY_JARS_DIR"))
        places.push_back(absolutePath(Path(*folder) / pin.fileName()));
    places.push_back(placeInCache(pin));
    if (const auto home = settingOf("HOME"))
        places.push_back(Path(*home) / ".m2" / "repository" / placeInRepository(pin));
    return places;
}

// Maven resolves a build's extensions by itself, whereas its dependency plugin is 25 MB more.
std::string pomThatNeeds(const std::vector<JarPin>& pins)
{
    std::string extensions;
    for (const JarPin& pin : pins)
        extensions += fmt::format("<extension><groupId>{}</groupId><artifactId>{}</artifactId>"
                                  "<version>{}</version></extension>\n",
                                  pin.group, pin.artifact, pin.version);
    return fmt::format("<project><modelVersion>4.0.0</modelVersion><groupId>assay</groupId>"
                       "<artifactId>jars</artifactId><version>1</version><packaging>pom</packaging>"
                       "<build><extensions>\n{}</extensions></build></project>\n",
                       extensions);
}

void fetchJars(const std::vector<JarPin>& pins, const std::stop_token& stop)
{
    std::vector<std::string> coordinates;
    std::ranges::transform(pins, std::back_inserter(coordinates), &JarPin::coordinates);
    const std::string wanted = fmt::format("{}", fmt::join(coordinates, ", "));
    if (settingOf("ASSAY_OFFLINE").value_or("0") != "0")
        throw Error(ErrorKind::CannotRun, text::jarsNotFetchedOffline(wanted));
    const auto maven = findProgram({"mvn"});
    if (!maven)
        throw Error(ErrorKind::CannotRun, text::jarsNeedMaven(wanted));

    const ScratchFolder scratch(javaCacheFolder());
    const Path repository = scratch / "repository";
    writeFile(scratch / "pom.xml", pomThatNeeds(pins));
    const Command command{.arguments = {*maven, "--batch-mode", "--quiet",
                                        "-Dmaven.repo.local=" + repository.string(), "validate"},
                          .workFolder = scratch.path()};
    const RunResult result = runProcess(command, stop);
    for (const JarPin& pin : pins) {
        const Path fetched = repository / placeInRepository(pin);
        if (!isFile(fetched))
            throw Error(ErrorKind::CannotRun, text::jarsNotFetched(wanted),
                        {command.arguments, result.output + result.errors});
        const std::string bytes = readBytes(fetched);
        if (const std::string digest = sha256(bytes); digest != pin.sha256)
            throw Error(ErrorKind::CannotRun, text::jarFetchedIsAnother(pin.coordinates(), digest,
                                                                        std::string(pin.sha256)));
        writeFile(placeInCache(pin), bytes);
    }
}

std::vector<JarPin> pinsMissingOf(const std::vector<Jar>& jars)
{
    std::vector<JarPin> missing;
    for (const Jar jar : jars) {
        if (!lookForJar(jar))
            missing.push_back(pinOf(jar));
    }
    return missing;
}

} // namespace

std::vector<Jar> allJars()
{
    std::vector<Jar> jars(jarPins.size());
    std::ranges::generate(jars, [next = 0]() mutable { return static_cast<Jar>(next++); });
    return jars;
}

std::string JarPin::fileName() const
{
    return fmt::format("{}-{}.jar", artifact, version);
}

std::string JarPin::coordinates() const
{
    return fmt::format("{}:{}:{}", group, artifact, version);
}

const JarPin& pinOf(Jar jar)
{
    return jarPins.at(static_cast<std::size_t>(jar));
}

std::optional<FoundJar> lookForJar(Jar jar)
{
    if (auto named = jarOfTheUser(jar))
        return named;
    const JarPin& pin = pinOf(jar);
    for (const Path& file : placesOfJar(pin)) {
        if (!isFile(file))
            continue;
        const std::string digest = sha256(readBytes(file));
        if (digest != pin.sha256)
            throw Error(ErrorKind::CannotRun,
                        text::jarHasWrongDigest(file, digest, std::string(pin.sha256)));
        return FoundJar{file, digest, std::string(pin.version)};
    }
    return jar == Jar::JazzerApi ? jarOfTheUser(Jar::Jazzer) : std::nullopt;
}

std::vector<FoundJar> requireJars(const std::vector<Jar>& jars, const std::stop_token& stop)
{
    const auto fetchMissing = [&] {
        if (const auto missing = pinsMissingOf(jars); !missing.empty())
            fetchJars(missing, stop);
    };
    std::vector<FoundJar> found;
    for (const Jar jar : jars) {
        auto copy = lookForJar(jar);
        if (!copy) {
            whileLocked(javaCacheFolder() / "jars.lock", fetchMissing, stop);
            copy = lookForJar(jar);
        }
        found.push_back(copy.value());
    }
    return found;
}

} // namespace assay
