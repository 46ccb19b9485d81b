#include "model/platform/platform.h"

#include "model/message/texts/platforms.def"

namespace assay {
namespace {

constexpr DataModel lp64;
constexpr DataModel lp64UnsignedChar{.charIsSigned = false};
constexpr DataModel lp64BigEndian{.bigEndian = true, .charIsSigned = false};
constexpr DataModel llp64{.longBits = 32};
constexpr DataModel ilp32{.pointerBits = 32, .longBits = 32};
constexpr DataModel ilp32UnsignedChar{.pointerBits = 32, .longBits = 32, .charIsSigned = false};

std::vector<Platform> platformTable()
{
    using enum PlatformFamily;
    using enum PlatformSupport;
    using enum TrustCeiling;
    const Message qemu = text::platformNoteQemu();
    const Message apple = text::platformNoteApple();
    const Message android = text::platformNoteAndroid();
    const Message noCompiler = text::platformNoteNoCompiler();
    const Message signing = text::platformNoteSigning();
    const Message jvm = text::platformNoteJvm();
    // clang-format off
    return {
        {"linux-x86_64-glibc", Linux, Full, {"asan", "ubsan", "msan", "tsan"}, "glibc-ptmalloc",
         lp64, Real, text::platformNoteNative()},
        {"linux-x86_64-musl", Linux, Full, {"asan", "ubsan"}, "musl-mallocng",
         lp64, Real, text::platformNoteMusl()},
        {"linux-x86-glibc", Linux, Full, {"asan", "ubsan"}, "glibc-ptmalloc",
         ilp32, Real, text::platformNoteOnHost()},
        {"linux-aarch64-glibc", Linux, Full, {"asan", "ubsan", "msan", "mte"}, "glibc-ptmalloc",
         lp64UnsignedChar, Emulated, qemu},
        {"linux-aarch64-musl", Linux, Full, {"asan", "ubsan"}, "musl-mallocng",
         lp64UnsignedChar, Unsupported, noCompiler},
        {"linux-arm-glibc", Linux, Full, {"asan", "ubsan"}, "glibc-ptmalloc",
         ilp32UnsignedChar, Emulated, qemu},
        {"linux-s390x-glibc", Linux, SanitizerLimited, {"ubsan"}, "glibc-ptmalloc",
         lp64BigEndian, Emulated, qemu},
        {"windows-x86_64-mingw", Windows, SanitizerLimited, {"asan"}, "msvcrt",
         llp64, StandIn, text::platformNoteWine()},
        {"windows-x86_64-msvc", Windows, SanitizerLimited, {"asan-partial"}, "nt-heap-lfh",
         llp64, Unsupported, noCompiler},
        {"windows-x86-msvc", Windows, SanitizerLimited, {"asan-partial"}, "nt-heap-lfh",
         ilp32, Unsupported, noCompiler},
        {"windows-arm64-msvc", Windows, DbiLimited, {}, "nt-heap",
         llp64, Unsupported, noCompiler},
        {"macos-x86_64", Apple, Full, {"asan", "ubsan", "tsan"}, "libmalloc-magazine",
         lp64, StandIn, apple},
        {"macos-arm64", Apple, Full, {"asan", "ubsan", "tsan"}, "libmalloc-magazine",
         lp64, StandIn, apple},
        {"macos-arm64e", Apple, DbiLimited, {"asan"}, "libmalloc-magazine+pac",
         lp64, Unsupported, signing},
        {"ios-arm64-simulator", Apple, Full, {"asan", "ubsan", "tsan"}, "libmalloc",
         lp64, StandIn, apple},
        {"ios-x86_64-simulator", Apple, Full, {"asan", "ubsan"}, "libmalloc",
         lp64, StandIn, apple},
        {"ios-arm64-device", Apple, ReachabilityOnly, {"asan-devsigned"}, "libmalloc+pac",
         lp64, Unsupported, signing},
        {"ipados-arm64-device", Apple, ReachabilityOnly, {}, "libmalloc+pac",
         lp64, Unsupported, signing},
        {"tvos-arm64-device", Apple, ReachabilityOnly, {}, "libmalloc+pac",
         lp64, Unsupported, signing},
        {"android-arm64-emulator", Android, Full, {"asan", "hwasan", "ubsan"}, "scudo",
         lp64UnsignedChar, StandIn, android},
        {"android-arm64-device", Android, SanitizerLimited, {"hwasan", "gwp-asan", "mte"}, "scudo",
         lp64UnsignedChar, StandIn, android},
        {"android-armv7-device", Android, SanitizerLimited, {"asan"}, "scudo-or-jemalloc",
         ilp32UnsignedChar, StandIn, android},
        {"android-x86_64-emulator", Android, Full, {"asan", "hwasan", "ubsan"}, "scudo",
         lp64, StandIn, android},
        {"jvm-openjdk-x86_64", Jvm, Full, {"jvm-checks", "jazzer-sanitizers"}, "gc",
         lp64, Real, text::platformNoteOwnJvm()},
        {"jvm-openjdk-aarch64", Jvm, Full, {"jvm-checks", "jazzer-sanitizers"}, "gc",
         lp64, Unsupported, jvm},
        {"jvm-graalvm-native-x86_64", Jvm, SanitizerLimited, {"jvm-checks"}, "native",
         lp64, Unsupported, jvm},
    };
    // clang-format on
}

} // namespace

int highestRung(TrustCeiling ceiling)
{
    constexpr std::array rungs{5, 4, 3, 2};
    return rungs.at(static_cast<std::size_t>(ceiling));
}

std::string_view Platform::system() const
{
    return std::string_view(id).substr(0, id.find('-'));
}

std::string_view Platform::processor() const
{
    const std::string_view rest = std::string_view(id).substr(system().size() + 1);
    return rest.substr(0, rest.find('-'));
}

bool Platform::runsProgramsOf(const Platform& other) const
{
    // A program brings its own C library to these two.
    const bool carriesLibrary =
        family == PlatformFamily::Linux || family == PlatformFamily::Windows;
    const bool hasProcessor =
        processor() == other.processor() || (processor() == "x86_64" && other.processor() == "x86");
    return id == other.id || (carriesLibrary && family == other.family && hasProcessor);
}

const std::vector<Platform>& allPlatforms()
{
    static const std::vector<Platform> platforms = platformTable();
    return platforms;
}

const Platform* platformNamed(std::string_view id)
{
    const auto found = std::ranges::find(allPlatforms(), id, &Platform::id);
    return found == allPlatforms().end() ? nullptr : &*found;
}

PlatformChoice PlatformChoice::parse(std::string_view text)
{
    const std::size_t at = text.find('@');
    const std::string_view device = at == std::string_view::npos ? "" : text.substr(at + 1);
    return {std::string(text.substr(0, at)), std::string(device == "local" ? "" : device)};
}

std::string PlatformChoice::spelling() const
{
    return device.empty() ? id : id + "@" + device;
}

} // namespace assay
