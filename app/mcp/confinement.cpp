#include "app/mcp/confinement.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "model/message/texts/tool_server.def"
#include "model/text/characters.h"

namespace assay::mcp {
namespace {

constexpr int mostMegabytes = 4096;
constexpr int longestInputSeconds = 900;

bool isWordWith(std::string_view text, std::string_view marks)
{
    return !text.empty() && std::ranges::all_of(text, [&](char each) {
        return isWordCharacter(each) || marks.find(each) != std::string_view::npos;
    });
}

bool isOptimisationLevel(std::string_view flag)
{
    return isAnyOf(flag, words("-O", "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-Og"));
}

// No comma, which would pass words on to another tool, and nothing that could spell a path.
bool isAllowedFlag(std::string_view flag)
{
    for (const std::string_view prefix : words("-D", "-U", "-W", "-std=")) {
        if (flag.starts_with(prefix))
            return isWordWith(flag.substr(prefix.size()), "=+-.");
    }
    return isOptimisationLevel(flag) || isAnyOf(flag, words("-g", "-g0", "-g1", "-g2", "-g3")) ||
           isAnyOf(flag, plainFlagsAllowed);
}

std::string confinedLinkWord(const std::string& word, const Root& root)
{
    if (!word.starts_with('-'))
        return root.whollyInside(word);
    if (!word.starts_with("-l") || !isWordWith(word.substr(2), "+-."))
        throw Refusal(text::mcpLinkRefused(word));
    return word;
}

std::vector<Path> includeFoldersOf(const Target& target)
{
    std::vector<Path> folders(target.includeDirs.begin(), target.includeDirs.end());
    for (const std::string& flag : target.cflags) {
        if (flag.starts_with("-I"))
            folders.emplace_back(flag.substr(2));
    }
    return folders;
}

// One that no include folder has is the system's, and with no `..` it stays among those.
void checkHeader(const Path& header, const Target& target, const Root& root)
{
    if (isJvm(target))
        return; // it is the name of a class
    if (std::ranges::count(header, Path("..")) > 0)
        throw Refusal(text::mcpOutsideRoot(header, root.folder()));
    if (header.is_absolute())
        root.inside(header);
    for (const Path& folder : includeFoldersOf(target))
        root.inside(folder / header);
}

void checkKnobs(const Knobs& knobs)
{
    const auto require = [](bool holds, std::string_view knob) {
        if (!holds)
            throw Refusal(text::mcpKnobRefused(knob));
    };
    require(isOptimisationLevel(knobs.optimisation), "optimisation");
    for (const std::string& sanitizer : knobs.sanitizers)
        require(isWordWith(sanitizer, "-"), "sanitizers");
    require(knobs.rssLimitMb > 0 && knobs.rssLimitMb <= mostMegabytes, "rss_limit_mb");
    require(knobs.timeoutSeconds > 0 && knobs.timeoutSeconds <= longestInputSeconds, "timeout_s");
}

} // namespace

std::string confinedFlag(const std::string& flag, const Root& root)
{
    if (flag.starts_with("-I") && flag.size() > 2)
        return "-I" + root.inside(flag.substr(2)).string();
    if (!isAllowedFlag(flag))
        throw Refusal(text::mcpFlagRefused(flag));
    return flag;
}

Target confined(Target target, const Root& root)
{
    if (target.program)
        throw Refusal(text::mcpProgramRefused());
    for (auto* paths : {&target.sources, &target.seedDirs}) {
        for (std::string& path : *paths)
            path = root.whollyInside(path);
    }
    for (std::string& folder : target.includeDirs)
        folder = isJvm(target) ? root.whollyInside(folder) : root.inside(folder);
    for (std::string& word : target.linkLibs)
        word = confinedLinkWord(word, root);
    for (std::string& flag : target.cflags)
        flag = confinedFlag(flag, root);
    for (const auto& [source, flags] : std::exchange(target.sourceFlags, {})) {
        for (const std::string& flag : flags)
            target.sourceFlags[root.inside(source)].push_back(confinedFlag(flag, root));
    }
    for (const std::string& header : target.publicHeaders)
        checkHeader(header, target, root);
    return target;
}

Plan confined(Plan plan, const Root& root)
{
    if (!plan.rawBlocks.empty())
        throw Refusal(text::mcpRawBlock());
    plan.target = confined(std::move(plan.target), root);
    for (const auto& [key, function] : plan.functions)
        checkHeader(function.header, plan.target, root);
    for (const Stub& stub : plan.stubs)
        checkHeader(stub.signature.header, plan.target, root);
    if (plan.appEntry)
        checkHeader(plan.appEntry->header, plan.target, root);
    checkKnobs(plan.knobs);
    // Any other could pick a phone or a host that the user has attached.
    for (const std::string& platform : plan.platforms) {
        if (!isWordWith(platform, "-") || !startsWithAny(platform, words("linux-", "jvm-")))
            throw Refusal(text::mcpPlatformRefused(platform));
    }
    return plan;
}

} // namespace assay::mcp
