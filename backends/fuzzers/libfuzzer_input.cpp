#include "backends/fuzzers/libfuzzer_input.h"

#include "backends/fuzzers/libfuzzer_output.h"

#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

// libFuzzer's seed has 32 bits, and 0 asks for a random one.
std::uint32_t seedFrom(std::uint64_t seed)
{
    return std::max<std::uint32_t>(1, static_cast<std::uint32_t>(seed ^ (seed >> 32)));
}

} // namespace

std::vector<std::string> writeInputs(std::span<const std::string> inputs, const Path& folder)
{
    makeFolder(folder / "inputs");
    std::vector<std::string> names;
    for (const std::string& input : inputs) {
        names.push_back(fmt::format("inputs/{:06}", names.size()));
        writeFile(folder / names.back(), input);
    }
    return names;
}

std::vector<std::string> readFuzzedInputs(const Path& folder)
{
    std::error_code gone;
    const std::set<Path> files(std::filesystem::directory_iterator(folder / "inputs", gone), {});
    std::vector<std::string> inputs;
    for (const Path& file : files) {
        if (auto input = readArtifact(file))
            inputs.push_back(std::move(*input));
    }
    return inputs;
}

std::vector<std::string> prepareFuzzing(const Knobs& knobs, const FuzzRequest& request,
                                        const Path& folder)
{
    writeInputs(request.corpus, folder);
    std::vector<std::string> arguments{fmt::format("-seed={}", seedFrom(request.seed)),
                                       fmt::format("-max_len={}", knobs.maxLength),
                                       fmt::format("-timeout={}", knobs.timeoutSeconds),
                                       "-print_final_stats=1",
                                       "-print_funcs=0",
                                       "-reload=0",
                                       "inputs"};
    // Inputs start short and grow, so a harness that drops short ones would be given nothing.
    if (knobs.minLength > 0 || request.startsLong)
        arguments.emplace_back("-len_control=0");
    if (request.followsValues)
        arguments.emplace_back("-use_value_profile=1");
    if (request.mostExecutions > 0)
        arguments.push_back(fmt::format("-runs={}", request.mostExecutions));
    if (!request.dictionary.empty()) {
        writeFile(folder / "dictionary", request.dictionary);
        arguments.emplace_back("-dict=dictionary");
    }
    return arguments;
}

} // namespace assay
