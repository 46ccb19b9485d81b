#include "engine/certify/recipe.h"

#include "engine/certify/rig.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"

#include <charconv>

namespace assay {
namespace {

// Then, for each input, its length on a line and its bytes.
constexpr std::string_view corpusHeading = "assay corpus 1\n";

Path corpusFile(const InputSet& corpus, const Path& project)
{
    return project / "corpora" / Path(corpus.sha256).filename();
}

} // namespace

InputSet inputSetOf(std::span<const std::string> inputs)
{
    InputSet set{.count = std::ssize(inputs)};
    std::vector<std::string> digests;
    for (const std::string& input : inputs) {
        set.bytes += std::ssize(input);
        digests.push_back(sha256(input));
    }
    std::ranges::sort(digests);
    set.sha256 = sha256OfParts(digests);
    return set;
}

Recipe recipeFor(const Plan& plan, const CertifyOptions& options,
                 const std::vector<std::string>& validInputFolders)
{
    Recipe recipe{.planText = planToJson(plan),
                  .campaignSeconds = options.campaignSeconds,
                  .positiveControl = options.positiveControl,
                  .force = options.force,
                  .profiles = options.profiles,
                  .seeds = inputSetOf({}),
                  .corpus = inputSetOf({}),
                  .dictionarySha256 = sha256("")};
    for (const std::string& folder : validInputFolders)
        recipe.validInputFolders.push_back(absolutePath(folder));
    return recipe;
}

void keepCorpus(std::span<const std::string> corpus, const Path& project)
{
    std::string bytes(corpusHeading);
    for (const std::string& input : corpus)
        bytes.append(std::to_string(input.size())).append("\n").append(input);
    writeFile(corpusFile(inputSetOf(corpus), project), bytes);
}

std::optional<std::vector<std::string>> keptCorpus(const InputSet& corpus, const Path& project)
{
    const Path file = corpusFile(corpus, project);
    if (std::error_code gone; !std::filesystem::is_regular_file(file, gone))
        return std::nullopt;
    const std::string bytes = readBytes(file);
    std::vector<std::string> inputs;
    for (std::size_t at = corpusHeading.size(); at < bytes.size();) {
        const std::size_t end = bytes.find('\n', at);
        if (end == std::string::npos)
            return std::nullopt;
        std::size_t length = 0;
        std::from_chars(bytes.data() + at, bytes.data() + end, length);
        at = end + 1 + inputs.emplace_back(bytes.substr(end + 1, length)).size();
    }
    return inputSetOf(inputs) == corpus ? std::optional(inputs) : std::nullopt;
}

} // namespace assay
