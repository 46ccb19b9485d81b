// Compares the suite that `assay batch` ships for a jar with harnesses that people wrote for it.
//
//     bench_java_suites RESULTS BUDGET SECONDS HARNESSES=CLASSPATH...
//
// HARNESSES is a folder of Jazzer harnesses, with any classes that they share and, in `seeds`, any
// seeds for both sides. Each side's harness files, and nothing else of it, go through
// `assay campaign` for SECONDS in all. Finished parts are kept in RESULTS, and not done again.
#include "app/wiring/wiring.h"
#include "backends/jvm/pinned_jars.h"
#include "backends/process/process.h"
#include "engine/coverage/measure.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "engine/seeds/starting_inputs.h"
#include "model/file/is_file.h"
#include "tests/benchmarks/support/figures.h"
#include "tests/support/planted_jar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iostream>
#include <nlohmann/json.hpp>
#include <ranges>

namespace assay::bench {
namespace {

using Json = nlohmann::json;

struct Contest {
    Path references;
    std::vector<std::string> classPath; // the library first
    Path results;
    int budget = 0;
    int seconds = 0;

    std::vector<std::string> targetWords() const
    {
        std::vector<std::string> flags{"--classpath", fmt::format("{}", fmt::join(classPath, ":"))};
        if (isThere(references / "seeds"))
            flags.insert(flags.end(), {"--seeds", references / "seeds"});
        return flags;
    }
};

// It runs in a project of its own, and its answer is kept beside that.
Json answerOf(std::vector<std::string> command, const Contest& contest, const Path& project)
{
    const Path record = project.string() + ".json";
    if (!isFile(record)) {
        command.insert(command.begin(), companionProgram("assay"));
        std::ranges::copy(contest.targetWords(), std::back_inserter(command));
        command.insert(command.end(), {"--json", "-v", "-o", project});
        const RunResult result =
            runProcess({.arguments = command, .limits = {.time = std::chrono::hours(24)}}, {});
        writeFile(project.string() + ".log", result.errors);
        const Json answer = Json::parse(result.output, nullptr, false);
        if (!answer.contains("shipped") && !answer.contains("trials"))
            throw std::runtime_error(result.output + result.errors);
        writeFile(record, result.output);
    }
    return Json::parse(readBytes(record));
}

// Those of the folder's files that are no harness join the class path.
std::vector<Path> referenceHarnesses(Contest& contest)
{
    std::vector<Path> harnesses;
    std::map<std::string, std::string> shared;
    for (const auto& entry : std::filesystem::directory_iterator(contest.references)) {
        if (entry.path().extension() != ".java")
            continue;
        std::string source = readBytes(entry);
        if (contains(source, "fuzzerTestOneInput"))
            harnesses.push_back(entry);
        else
            shared.emplace(entry.path().filename(), std::move(source));
    }
    std::ranges::sort(harnesses);
    const Path jar = contest.results / "shared/shared.jar";
    if (!shared.empty() && !isFile(jar)) {
        std::vector<Path> classPath{requireJars({Jar::JazzerApi}, {}).front().file};
        classPath.insert(classPath.end(), contest.classPath.begin(), contest.classPath.end());
        test::buildJar(jar.parent_path(), "shared", shared, classPath);
    }
    if (!shared.empty())
        contest.classPath.push_back(jar);
    return harnesses;
}

Json campaignOver(const std::vector<Path>& harnesses, const Contest& contest, const Path& project)
{
    const int each = contest.seconds / static_cast<int>(harnesses.size());
    Json file{{"fuzzers", {"jazzer"}},
              {"run", {{"time_seconds", each}, {"snapshot", {{"every_seconds", each}}}}}};
    file["run"]["triage"] = "group";
    for (std::size_t index = 0; index < harnesses.size(); ++index)
        file["fuzz_targets"].push_back(
            {{"id", fmt::format("harness:{}", index)}, {"harness", harnesses[index]}});
    const Path yaml = project.string() + ".yaml";
    writeFile(yaml, file.dump(2));
    return answerOf({"campaign", yaml}, contest, project);
}

// Of all the trials together, so that a branch which several take counts once.
Share branchesOf(const std::vector<Path>& harnesses, const Json& campaign, const Contest& contest)
{
    std::vector<ReplayedHarness> suite;
    for (const Json& trial : campaign.at("trials")) {
        if (trial.at("state") != "finished")
            throw std::runtime_error("a trial did not finish: " + trial.dump());
        const std::size_t index = numberAfter(trial.at("target").get<std::string>(), ":").value();
        const std::array inputs{Path(trial.at("folder").get<std::string>()) / "inputs"};
        suite.push_back({.harness = harnesses.at(index), .corpus = inputFilesIn(inputs)});
    }
    const Backends wired = wireBackends();
    const Library library = readLibrary({.classPath = contest.classPath}, 0, wired, {});
    return measureCoverage(library, suite, contest.results / "cache", 0,
                           backendsFor(wired, library.target), {})
        .sumOf(&FunctionCoverage::branches);
}

int measureSide(const std::string& side, const std::vector<Path>& harnesses, const Contest& contest)
{
    const Path project = contest.results / fmt::format("{}-{}s", side, contest.seconds);
    const Json campaign = campaignOver(harnesses, contest, project);
    const Path record = project.string() + ".branches";
    if (!isFile(record)) {
        const Share counted = branchesOf(harnesses, campaign, contest);
        writeFile(record, Json{counted.covered, counted.total}.dump());
    }
    const Json branches = Json::parse(readBytes(record));
    fmt::print("  {}: {} harnesses, {} of {} branches\n", side, harnesses.size(),
               branches[0].dump(), branches[1].dump());
    for (const Json& bug : campaign.at("bugs"))
        fmt::print("    found {}\n", bug.dump());
    return branches[0];
}

void compare(Contest contest)
{
    const std::string name = contest.references.filename();
    fmt::print("{}\n", name);
    Contest theirs = contest;
    const std::vector<Path> written = referenceHarnesses(theirs);
    if (written.empty())
        throw std::runtime_error("there is no harness in " + contest.references.string());
    const int reference = measureSide("reference", written, theirs);

    contest.results /= fmt::format("budget-{}s", contest.budget);
    const Json batch = answerOf({"batch", "--budget", std::to_string(contest.budget)}, contest,
                                contest.results / "batch");
    std::vector<Path> shipped;
    for (const Json& harness : batch.at("shipped")) {
        shipped.emplace_back(harness.at("harness").get<std::string>());
        fmt::print("  {} is {}\n", harness.at("name").dump(), harness.at("verdict").dump());
    }
    const double ours = shipped.empty() ? 0 : measureSide("shipped", shipped, contest);
    printFigure(name + ", branches over the reference's", {ours / reference},
                {1, "x", Bound::AtLeast});
}

Contest contestOf(const std::string& pair, std::span<const std::string> settings)
{
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
        throw std::runtime_error(pair + " is not HARNESSES=CLASSPATH");
    Contest contest{.references = std::filesystem::canonical(pair.substr(0, equals)),
                    .budget = std::stoi(settings[1]),
                    .seconds = std::stoi(settings[2])};
    contest.results = absolutePath(settings[0]) / contest.references.filename();
    for (const auto entry : std::string_view(pair).substr(equals + 1) | std::views::split(':'))
        contest.classPath.push_back(absolutePath(std::string(entry.begin(), entry.end())));
    return contest;
}

} // namespace
} // namespace assay::bench

int main(int argc, char** argv)
{
    constexpr std::size_t settings = 3;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    try {
        if (arguments.size() <= settings || !assay::test::hasJava()) {
            std::cout << "Skipped: it needs a JDK, and jars with harnesses to compare with.\n"
                         "bench_java_suites RESULTS BUDGET SECONDS HARNESSES=CLASSPATH...\n";
            return 0;
        }
        for (const std::string& pair : std::span(arguments).subspan(settings))
            assay::bench::compare(assay::bench::contestOf(pair, arguments));
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
