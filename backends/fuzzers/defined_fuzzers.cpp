#include "backends/fuzzers/defined_fuzzers.h"

#include "backends/fuzzers/definition_file.h"
#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "engine/seeds/starting_inputs.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/fuzzers.def"
#include "resources/embedded.h"

#include <algorithm>

namespace assay {
namespace {

std::vector<Path> definitionFilesAt(const Path& place)
{
    std::vector<Path> files = inputFilesIn({&place, 1});
    std::erase_if(files, [&](const Path& file) {
        return file != place && !isAnyOf(file.extension().string(), words(".yaml", ".yml"));
    });
    return files;
}

// It has no flag for its version in every release, but its usage always starts with it.
std::string versionOfAfl(const Path& program, const std::stop_token& stop)
{
    try {
        const RunResult result =
            runProcess({.arguments = {program, "-h"}, .limits = {.time = Seconds(60)}}, stop);
        const std::string_view rest = textAfter(result.output, "afl-fuzz++").value_or("");
        return std::string(rest.substr(0, rest.find_first_of(" \n\x1b")));
    } catch (const Error&) {
        return {};
    }
}

std::optional<Path> findLitecov()
{
    for (const char* place : {"$LITECOV", "$TINYINST_DIR/build/litecov", "$TINYINST_DIR/litecov",
                              "$JACKALOPE_DIR/build/TinyInst/litecov"}) {
        if (const std::string file = withVariableFilled(place); isThere(file))
            return file;
    }
    return findProgram({"litecov"});
}

bool printsUsage(const Path& program, const std::stop_token& stop)
{
    try {
        const Command bare{.arguments = {program}, .limits = {.time = Seconds(60)}};
        return containsAny(runProcess(bare, stop).output, words("Usage", "usage"));
    } catch (const Error&) {
        return false;
    }
}

// Neither of TinyInst's programs has a version, so its path stands for one.
ToolStatus statusOfTinyInst(std::string name, const std::optional<Path>& program, Message cost,
                            const std::stop_token& stop)
{
    const bool works = program && printsUsage(*program, stop);
    return {.name = std::move(name),
            .present = works,
            .path = program.value_or(Path()),
            .version = works ? *program : Path(),
            .costIfAbsent = std::move(cost)};
}

} // namespace

std::vector<FuzzerDefinition> DefinedFuzzers::fuzzers(std::span<const std::string> places) const
{
    std::vector<FuzzerDefinition> all;
    for (const char* own :
         {"fuzzers/libfuzzer.yaml", "fuzzers/aflplusplus.yaml", "fuzzers/jackalope.yaml",
          "fuzzers/assay-desktop.yaml", "fuzzers/jazzer.yaml"})
        all.push_back(parseFuzzerDefinition(std::string(embeddedFile(own)), {}));
    for (const std::string& place : places) {
        if (place == "assay:closed") {
            *std::ranges::find(all, "aflplusplus", &FuzzerDefinition::name) = parseFuzzerDefinition(
                std::string(embeddedFile("fuzzers/aflplusplus-closed.yaml")), {});
            continue;
        }
        for (const Path& file : definitionFilesAt(absolutePath(place))) {
            FuzzerDefinition fuzzer = parseFuzzerDefinition(readText(file, mebibyte), file);
            const auto namesake = std::ranges::find(all, fuzzer.name, &FuzzerDefinition::name);
            (namesake == all.end() ? all.emplace_back() : *namesake) = std::move(fuzzer);
        }
    }
    return all;
}

std::vector<ToolStatus> DefinedFuzzers::tools(const std::stop_token& stop) const
{
    const std::vector<FuzzerDefinition> own = fuzzers({});
    const FuzzerDefinition& afl = requireFuzzer(own, "aflplusplus");
    const FuzzerNeed& program = afl.needs.front();
    ToolStatus status{.name = afl.title,
                      .path = program.path.value_or(Path()),
                      .package = program.package,
                      .costIfAbsent = text::withoutAfl()};
    if (!afl.whyUnavailable())
        status.version = versionOfAfl(*program.path, stop);
    status.present = !status.version.empty();
    const FuzzerDefinition& jackalope = requireFuzzer(own, "jackalope");
    return {status, statusOfTinyInst("litecov", findLitecov(), text::withoutLitecov(), stop),
            statusOfTinyInst(jackalope.title, jackalope.needs.front().path,
                             text::withoutJackalope(), stop)};
}

} // namespace assay
