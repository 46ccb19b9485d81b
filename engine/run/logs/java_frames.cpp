#include "engine/run/logs/java_frames.h"

#include "engine/run/lines.h"
#include "engine/run/logs/frame_lines.h"

#include <algorithm>

namespace assay::logs {
namespace {

constexpr std::size_t innermostFramesKept = 224;
constexpr std::size_t outermostFramesKept = 32;

// A Java frame has no module, so its address says whose it is in place of one.
constexpr std::string_view javaModulePrefix = "jvm:";

constexpr auto runtimePackages = words("java.", "jdk.", "sun.", "com.code_intelligence.jazzer.",
                                       "jaz.", "org.junit.", "org.jacoco.agent.", "assay.");

std::string_view outerClassOf(std::string_view function)
{
    const std::string_view name = classOfJavaMethod(function);
    return name.substr(0, name.find('$', 1));
}

bool isRuntimeFrame(const JavaFrame& each)
{
    return each.isOfJdk || startsWithAny(each.frame.function, runtimePackages);
}

bool isJavaEntryPoint(const JavaFrame& each)
{
    const std::string_view function = each.frame.function;
    return function.ends_with(javaEntryPoint) && !function.starts_with("assay.runner.") &&
           classOfJavaMethod(function).size() + 1 + javaEntryPoint.size() == function.size();
}

// A stack names only the file. Its folder is its package's.
std::optional<SourceLocation> placeOfJavaFrame(std::string_view function, std::string_view place)
{
    std::optional<SourceLocation> location = locationIn(place);
    if (!location || location->file == "Unknown Source")
        return std::nullopt;
    const std::string_view name = classOfJavaMethod(function);
    std::string folder(name.substr(0, name.rfind('.') + 1));
    std::ranges::replace(folder, '.', '/');
    location->file = folder + Path(location->file).filename().string();
    return location;
}

// A harness's frame always has a file, though a crash log or a stripped class names none.
SourceLocation likelyFileOf(std::string_view className)
{
    std::string file(className);
    std::ranges::replace(file, '.', '/');
    return {file + ".java"};
}

} // namespace

std::optional<JavaFrame> javaFrameIn(std::string_view line)
{
    line = withoutIndent(line);
    const std::size_t open = line.find('(');
    const std::size_t close = line.find(')', open);
    if (!line.starts_with("at ") || close == std::string_view::npos)
        return std::nullopt;
    std::string_view function = line.substr(3, open - 3);

    // A loader and a module may come first, and a hidden class has an address after its name.
    std::string_view module;
    for (std::size_t slash = function.find('/');
         slash != std::string_view::npos && !function.substr(slash).starts_with("/0x");
         slash = function.find('/')) {
        module = function.substr(0, slash);
        function.remove_prefix(slash + 1);
    }
    if (!contains(function, ".") || contains(function, " "))
        return std::nullopt;
    const std::string_view place = line.substr(open + 1, close - open - 1);
    return JavaFrame{{std::string(function), placeOfJavaFrame(function, place)},
                     startsWithAny(module, words("java.", "jdk.")) || contains(function, "/0x")};
}

void addJavaFrames(std::span<const JavaFrame> frames, Report& report)
{
    // One harness may call another, so the outermost entry point is the one that counts.
    std::string_view harness;
    if (const auto entry = std::find_if(frames.rbegin(), frames.rend(), isJavaEntryPoint);
        entry != frames.rend()) {
        harness = outerClassOf(entry->frame.function);
        frames = {frames.begin(), entry.base()};
    }
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (index >= innermostFramesKept && frames.size() - index > outermostFramesKept)
            continue;
        const JavaFrame& each = frames[index];
        Owner owner = isRuntimeFrame(each) ? Owner::Runtime : Owner::Library;
        Frame frame = each.frame;
        if (outerClassOf(frame.function) == harness) {
            owner = Owner::Harness;
            if (!frame.location)
                frame.location = likelyFileOf(harness);
        }
        addFrame({{std::string(javaModulePrefix).append(wordFor(owner))}, frame}, report.stack,
                 report);
    }
}

std::optional<Owner> ownerOfJavaFrame(const CodeAddress& address)
{
    if (!address.module.starts_with(javaModulePrefix))
        return std::nullopt;
    return fromWord<Owner>(std::string_view(address.module).substr(javaModulePrefix.size()));
}

std::string_view classOfJavaMethod(std::string_view function)
{
    return function.substr(0, function.rfind('.'));
}

} // namespace assay::logs
