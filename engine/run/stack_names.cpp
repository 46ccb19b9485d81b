#include "engine/run/stack_names.h"

#include "engine/run/lines.h"
#include "engine/run/logs/java_frames.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace assay {
namespace {

constexpr auto systemModules = words(
    "libc.so", "libc-", "libm.so", "libpthread", "libstdc++", "libc++", "libgcc_s", "ld-linux",
    "ld-musl", "libclang_rt", "linux-vdso", "[vdso]", "libasan.so", "libubsan.so", "liblsan.so",
    "libtsan.so", "vgpreload_", "libart.so", "libsystem_", "libassay_", "msvcrt.dll",
    "ucrtbase.dll", "ntdll.dll", "kernel32.dll", "kernelbase.dll", "libjvm.so", "libjazzer_");
constexpr auto runtimeFolders =
    words("/compiler-rt/", "/include/c++/", "-gnu/bits/", "/libsanitizer/", "sysdeps/", "/glibc-",
          "/libstdc++-v3/", "vg_replace_");

// The runtimes usually carry no line tables, so their frames are known by name.
constexpr auto runtimePrefixes = words(
    "__interceptor_", "___interceptor_", "__asan", "__hwasan", "__lsan", "__msan", "__tsan",
    "__ubsan", "__sanitizer", "__wrap_", "fuzzer::", "operator new", "operator delete",
    "printf_common", "scanf_common", "MemcmpInterceptorCommon", "StrtolFixAndCheck", "StrstrCheck");
constexpr auto runtimeFunctions = words("main", "_start", "malloc", "calloc", "realloc", "free");
constexpr auto forkServerFunctions = words("serve_run", "become_child", "run_input", "load_input");

// A log names the C library's functions with no module, or the sanitizer's copies of them with the
// program's own. Their files, if it gives any, are relative.
constexpr auto cLibraryPrefixes = words("__", "_IO_", "_int_", "std::terminate", "(below main)");
constexpr auto cLibraryFunctions = words(
    "abort", "raise", "gsignal", "pthread_kill", "malloc_printerr", "exit", "start_thread",
    "malloc", "calloc", "realloc", "reallocarray", "free", "posix_memalign", "aligned_alloc",
    "memcpy", "memmove", "memset", "memcmp", "bcmp", "memchr", "memrchr", "memmem", "strlen",
    "strnlen", "strcpy", "strncpy", "stpcpy", "strcat", "strncat", "strcmp", "strncmp",
    "strcasecmp", "strncasecmp", "strchr", "strrchr", "index", "strstr", "strspn", "strcspn",
    "strpbrk", "strtok", "strdup", "strndup", "strtol", "strtoll", "strtod", "atoi", "atol",
    "printf", "fprintf", "sprintf", "snprintf", "vprintf", "vfprintf", "vsprintf", "vsnprintf",
    "sscanf", "puts", "fputs", "fgets", "fread", "fwrite", "qsort", "bsearch", "wcslen");

std::string moduleName(const CodeAddress& address)
{
    return Path(address.module).filename().string();
}

bool isInSystemModule(const CodeAddress& address)
{
    return startsWithAny(moduleName(address), systemModules);
}

bool isRuntime(const Frame& frame)
{
    const bool mayBeCLibrary = !frame.location || !frame.location->file.starts_with('/');
    const std::string name = frame.function.substr(0, frame.function.find('@'));
    if (mayBeCLibrary &&
        (startsWithAny(name, cLibraryPrefixes) || isAnyOf(name, cLibraryFunctions)))
        return true;
    if (frame.location)
        return containsAny(frame.location->file, runtimeFolders);
    return startsWithAny(frame.function, runtimePrefixes) ||
           isAnyOf(frame.function, runtimeFunctions) ||
           isAnyOf(frame.function, forkServerFunctions);
}

std::string describe(const Frame& frame)
{
    if (!frame.location)
        return frame.function;
    return fmt::format("{} {}:{}", frame.function, frame.location->file, frame.location->line);
}

} // namespace

const OwnedFrame* Stack::top() const
{
    const auto found = std::ranges::find_if(
        frames, [](const OwnedFrame& each) { return each.owner != Owner::Runtime; });
    return found == frames.end() ? nullptr : &*found;
}

bool Stack::startsIn(Owner owner) const
{
    return !frames.empty() && (top() ? top()->owner : Owner::Runtime) == owner;
}

std::optional<Place> Stack::placeIn(const Emitted& emitted) const
{
    for (const auto& [frame, owner] : frames) {
        if (owner != Owner::Harness)
            continue;
        const std::optional<Place> place = emitted.placeAt(frame.location->line);
        if (place && place->kind != PlaceKind::Plan && place->kind != PlaceKind::Stub)
            return place;
    }
    return std::nullopt;
}

const Place* Stack::stubIn(const Emitted& emitted) const
{
    for (const auto& [frame, owner] : frames) {
        if (owner == Owner::Library)
            break;
        const auto span = std::ranges::find_if(emitted.spans, [&](const LineSpan& each) {
            return owner == Owner::Harness && each.place.kind == PlaceKind::Stub &&
                   each.first <= frame.location->line && frame.location->line <= each.last;
        });
        if (span != emitted.spans.end())
            return &span->place;
    }
    return nullptr;
}

Stack Stack::pastStub(const Emitted& emitted) const
{
    Stack stack = *this;
    const auto caller = std::ranges::find(stack.frames, Owner::Library, &OwnedFrame::owner);
    if (caller != stack.frames.end() && stubIn(emitted) != nullptr)
        std::for_each(stack.frames.begin(), caller,
                      [](OwnedFrame& each) { each.owner = Owner::Runtime; });
    return stack;
}

StackNames::StackNames(const Toolchain& toolchain, const Program& program)
    : m_toolchain(toolchain), m_harnessSource(program.harnessSource)
{
}

void StackNames::learn(std::span<const Report> reports, const std::stop_token& stop)
{
    // The C library's debug information is slow to load, and matters only at the top of a stack.
    std::set<CodeAddress> unknown;
    for (const Report& report : reports) {
        for (const auto& [address, frame] : report.names)
            m_known[address] = {frame};
        for (const RawStack* stack : {&report.stack, &report.freedBy, &report.allocatedBy}) {
            bool atTop = true;
            for (const CodeAddress& address : *stack) {
                atTop = atTop && isInSystemModule(address);
                if ((atTop || !isInSystemModule(address)) && !m_known.contains(address))
                    unknown.insert(address);
            }
        }
    }
    if (unknown.empty())
        return;
    const std::vector<CodeAddress> asked(unknown.begin(), unknown.end());
    std::vector<std::vector<Frame>> answers = m_toolchain.symbolise(asked, stop);
    for (std::size_t index = 0; index < asked.size(); ++index)
        m_known[asked[index]] = std::move(answers.at(index));
}

Stack StackNames::named(const RawStack& stack) const
{
    Stack result;
    for (const CodeAddress& address : stack) {
        for (const Frame& frame : framesAt(address)) {
            result.frames.push_back({frame, ownerOf(frame, address)});
            if (frame.function == entryPoint)
                return result;
        }
    }
    return result;
}

Fault StackNames::faultOf(const Report& report, const Emitted& emitted) const
{
    const Stack stack = named(report.stack).pastStub(emitted);
    Fault fault{.kind = report.kind, .report = textWithNames(report.text)};
    for (const OwnedFrame& each : stack.frames)
        fault.stack.push_back(each.frame);
    if (const OwnedFrame* top = stack.top())
        fault.topFrame = top->frame.function;
    if (const auto place = stack.placeIn(emitted); place && place->kind == PlaceKind::Step)
        fault.step = place->id;
    return fault;
}

std::vector<Frame> StackNames::framesAt(const CodeAddress& address) const
{
    const auto found = m_known.find(address);
    if (found != m_known.end() && !found->second.empty())
        return found->second;
    return {{fmt::format("{}+{:#x}", moduleName(address), address.offset)}};
}

Owner StackNames::ownerOf(const Frame& frame, const CodeAddress& address) const
{
    if (const std::optional<Owner> owner = logs::ownerOfJavaFrame(address)) {
        const bool isHarnessFile =
            frame.location && !m_harnessSource.empty() &&
            Path(frame.location->file).filename() == m_harnessSource.filename();
        return isHarnessFile ? Owner::Harness : *owner;
    }
    if (isInSystemModule(address) || isRuntime(frame))
        return Owner::Runtime;
    const bool inHarness = frame.location && frame.location->file == m_harnessSource;
    return inHarness ? Owner::Harness : Owner::Library;
}

std::string StackNames::textWithNames(std::string_view text) const
{
    std::string named;
    int number = 0;
    for (const std::string_view line : linesOf(text)) {
        const std::optional<CodeAddress> address = addressInFrameLine(line);
        if (!address) {
            named.append(line).push_back('\n');
            number = line.starts_with("    #") ? number + 1 : 0;
            continue;
        }
        const std::uint64_t counter = numberAfter(line, " 0x", 16).value_or(0);
        for (const Frame& frame : framesAt(*address))
            named += fmt::format("    #{} {:#x} in {}\n", number++, counter, describe(frame));
    }
    return named;
}

} // namespace assay
