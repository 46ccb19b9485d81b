#include "engine/verify/hazards.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "model/file/files.h"
#include "model/message/texts/verify.def"

namespace assay {
namespace {

constexpr int longestSeconds = 600;
constexpr int mostMegabytes = 8192;

constexpr auto flagsWithValue =
    words("-D", "-U", "-I", "-L", "-l", "-isystem", "-iquote", "-idirafter", "-include");

// As they follow -f or -fno-.
constexpr auto plainFeatures =
    words("PIC", "pic", "PIE", "pie", "asynchronous-unwind-tables", "builtin", "cf-protection",
          "color-diagnostics", "common", "data-sections", "diagnostics-color", "exceptions",
          "fast-math", "fp-contract", "function-sections", "gnu89-inline", "inline", "math-errno",
          "ms-extensions", "omit-frame-pointer", "permissive", "plt", "rtti",
          "semantic-interposition", "short-enums", "signed-char", "stack-clash-protection",
          "stack-protector", "strict-", "unroll-loops", "unsigned-char", "visibility", "wrapv");

bool isOptimisation(std::string_view flag)
{
    return isAnyOf(flag, words("-O", "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-Og", "-Ofast"));
}

// A word that starts with @ names a file of further flags, and one with - may be taken for a flag.
bool isPlainValue(std::string_view value)
{
    return !value.empty() && !value.starts_with('@') && !value.starts_with('-');
}

bool isPlainSwitch(std::string_view flag)
{
    if (flag.find_first_of("/,@") != std::string_view::npos)
        return false;
    if (flag.starts_with("-f"))
        return startsWithAny(flag.substr(flag.starts_with("-fno-") ? 5 : 2), plainFeatures);
    return isOptimisation(flag) ||
           isAnyOf(flag, words("-w", "-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-pthread", "-ansi",
                               "-pedantic", "-pedantic-errors", "-pipe", "-m32", "-m64")) ||
           startsWithAny(flag, words("-W", "-std=", "-march=", "-mtune=", "-msse", "-mssse",
                                     "-mavx", "-mbmi", "-mpclmul", "-maes", "-mfma", "-mpopcnt"));
}

bool isPlainFlag(std::string_view flag)
{
    for (const std::string_view name : flagsWithValue) {
        if (flag.starts_with(name))
            return isPlainValue(flag.substr(name.size()));
    }
    return isPlainSwitch(flag);
}

class Hazards {
public:
    explicit Hazards(const std::set<std::string>& checkedFiles) : m_checkedFiles(checkedFiles) {}

    std::vector<Message> found;

    void add(Message hazard)
    {
        if (std::ranges::count(found, hazard) == 0)
            found.push_back(std::move(hazard));
    }

    void checkFlags(const std::vector<std::string>& flags)
    {
        for (std::size_t at = 0; at < flags.size(); ++at) {
            if (isAnyOf(flags[at], flagsWithValue) && at + 1 < flags.size() &&
                isPlainValue(flags[at + 1]))
                ++at;
            else if (!isPlainFlag(flags[at]))
                add(text::hazardFlag(flags[at]));
        }
    }

    void checkFile(const std::string& file)
    {
        if (!Path(file).is_absolute() || !m_checkedFiles.contains(file))
            add(text::hazardUnlistedFile(file));
    }

    // A folder of classes stands for each class in it, since any of them may be loaded.
    void checkClassPathEntry(const std::string& entry)
    {
        std::error_code unknown;
        if (!Path(entry).is_absolute() || !std::filesystem::is_directory(entry, unknown))
            return checkFile(entry);
        for (const auto& file : std::filesystem::recursive_directory_iterator(entry, unknown)) {
            if (file.path().extension() == ".class")
                checkFile(file.path());
        }
    }

private:
    const std::set<std::string>& m_checkedFiles;
};

bool hasModestLimits(const Knobs& knobs, const Recipe& recipe)
{
    const auto isUpTo = [](int limit, int most) { return limit > 0 && limit <= most; };
    return recipe.campaignSeconds <= longestSeconds &&
           isUpTo(knobs.timeoutSeconds, longestSeconds) && isUpTo(knobs.rssLimitMb, mostMegabytes);
}

} // namespace

std::vector<Message> hazardsOf(const Plan& plan, const Recipe& recipe,
                               const std::set<std::string>& checkedFiles)
{
    const Target& target = plan.target;
    Hazards hazards(checkedFiles);
    hazards.checkFlags(compileFlags(target));
    for (const auto& [source, flags] : target.sourceFlags)
        hazards.checkFlags(flags);
    if (!isOptimisation(plan.knobs.optimisation))
        hazards.add(text::hazardFlag(plan.knobs.optimisation));
    const auto check = isJvm(target) ? &Hazards::checkClassPathEntry : &Hazards::checkFile;
    for (const std::string& source : target.sources)
        (hazards.*check)(source);
    for (const std::string& word : target.linkLibs) {
        if (word.starts_with('-'))
            hazards.checkFlags({word});
        else
            (hazards.*check)(word);
    }
    if (recipe.authoredHarness) {
        hazards.checkFile(recipe.authoredHarness->path); // and nothing of its lift is compiled
    } else {
        for (const RawBlock& block : plan.rawBlocks)
            hazards.add(text::hazardRawBlock(block.id));
    }
    if (recipe.force)
        hazards.add(text::hazardForced());
    if (!hasModestLimits(plan.knobs, recipe))
        hazards.add(text::hazardLimits(longestSeconds, mostMegabytes));
    return hazards.found;
}

} // namespace assay
