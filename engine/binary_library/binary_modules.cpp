#include "engine/binary_library/binary_modules.h"

#include "engine/build/toolchain.h"
#include "engine/run/lines.h"

#include <algorithm>
#include <cstring>
#include <elf.h>
#include <fstream>
#include <set>

namespace assay {
namespace {

#ifdef __x86_64__
constexpr bool machineRunsBreakpoints = true;
#else
constexpr bool machineRunsBreakpoints = false;
#endif

constexpr int moduleShift = 40;
constexpr std::size_t mostModules = 64;
constexpr std::size_t mostConstants = 256;

std::vector<Path> linkerFoldersOf(const Target& target)
{
    std::vector<Path> folders;
    for (const auto* flags : {&target.cflags, &target.linkLibs}) {
        for (const std::string& flag : *flags) {
            if (flag.starts_with("-L") && flag.size() > 2)
                folders.push_back(absolutePath(flag.substr(2)));
        }
    }
    folders.insert(folders.end(), {"/usr/lib/x86_64-linux-gnu", "/lib/x86_64-linux-gnu",
                                   "/usr/lib64", "/usr/lib", "/usr/local/lib"});
    return folders;
}

// The linker takes the first folder that has either kind of library.
std::optional<Path> fileLinkedBy(const std::string& word, const std::vector<Path>& folders)
{
    if (!word.starts_with('-'))
        return absolutePath(word);
    if (!word.starts_with("-l"))
        return std::nullopt;
    const std::string stem = "lib" + word.substr(2);
    const std::vector<std::string> names = word.starts_with("-l:")
                                               ? std::vector{word.substr(3)}
                                               : std::vector{stem + ".so", stem + ".a"};
    for (const Path& folder : folders) {
        for (const std::string& name : names) {
            if (isThere(folder / name))
                return folder / name;
        }
    }
    return std::nullopt;
}

// The names that a shared object imports come before its code. Empty if it cannot be read, which
// is for the linker to report.
std::string linkersPartOf(const Path& file)
{
    constexpr std::uintmax_t enough = 8 * mebibyte;
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(file, problem);
    if (problem)
        return {};
    std::string bytes(std::min(size, enough), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

bool isPlainSharedObject(const Path& file)
{
    if (startsWithAny(file.filename().string(),
                      words("libc.so", "libm.so", "libpthread.so", "libdl.so", "librt.so",
                            "libstdc++.so", "libc++.so", "libc++abi.so", "libgcc_s.so", "ld-")))
        return false;
    const std::string bytes = linkersPartOf(file);
    Elf64_Ehdr header{};
    std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
    return bytes.starts_with(ELFMAG) && header.e_type == ET_DYN && header.e_machine == EM_X86_64 &&
           !containsAny(bytes, words("__asan_init", "__msan_init", "__tsan_init",
                                     "__sanitizer_cov_", "__afl_area_ptr"));
}

std::optional<std::string> constantOf(const CodeComparison& comparison)
{
    constexpr std::int32_t foundByChance = 256;
    for (const CodeOperand& operand : comparison.operands) {
        if (!comparison.isEquality || operand.kind != CodeOperand::Kind::Constant ||
            (operand.number > -foundByChance && operand.number < foundByChance))
            continue;
        std::string bytes(std::min<std::size_t>(comparison.bytes, sizeof operand.number), '\0');
        std::memcpy(bytes.data(), &operand.number, bytes.size());
        return bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    }
    return std::nullopt;
}

} // namespace

std::vector<Path> binaryModulesOf(const Target& target)
{
    std::vector<Path> modules;
    if (!machineRunsBreakpoints || !target.sources.empty() || target.program)
        return modules;
    const std::vector<Path> folders = linkerFoldersOf(target);
    for (const std::string& word : target.linkLibs) {
        const std::optional<Path> file = fileLinkedBy(word, folders);
        const auto isTheSame = [&](const Path& known) {
            std::error_code ignored;
            return std::filesystem::equivalent(known, *file, ignored);
        };
        if (file && modules.size() < mostModules && std::ranges::none_of(modules, isTheSame) &&
            isPlainSharedObject(*file))
            modules.push_back(*file);
    }
    return modules;
}

bool isBinaryLibrary(const Target& target)
{
    return !binaryModulesOf(target).empty();
}

bool hasOwnEdges(const BuiltLibrary& library)
{
    return library.archive || library.target.language == Language::Jvm ||
           isBinaryLibrary(library.target);
}

CodeModules codeOfBinaryLibrary(const Target& target, const BinaryCoverage& coverage,
                                const std::stop_token& stop)
{
    CodeModules modules;
    for (const Path& file : binaryModulesOf(target))
        modules.push_back(coverage.read(file, stop));
    return modules;
}

std::vector<std::string> constantsComparedIn(const Target& target, const Backends& backends,
                                             const std::stop_token& stop)
{
    std::vector<std::string> constants;
    if (!backends.binaryCoverage)
        return constants;
    std::set<std::string> seen;
    for (const CodeModule& module : codeOfBinaryLibrary(target, *backends.binaryCoverage, stop)) {
        for (const CodeComparison& comparison : module.comparisons) {
            const std::string constant = constantOf(comparison).value_or("");
            if (constant.size() > 1 && constants.size() < mostConstants &&
                seen.insert(constant).second)
                constants.push_back(constant);
        }
    }
    return constants;
}

std::int64_t ModuleFunction::name() const
{
    return static_cast<std::int64_t>((module + 1) << moduleShift | offset);
}

std::optional<ModuleFunction> ModuleFunction::named(std::int64_t name)
{
    if (name >> moduleShift <= 0)
        return std::nullopt;
    return ModuleFunction{static_cast<std::size_t>(name >> moduleShift) - 1,
                          static_cast<std::uint32_t>(name)};
}

std::map<std::uint32_t, ModuleFunction> functionsByBlock(const CodeModules& modules)
{
    std::map<std::uint32_t, ModuleFunction> functions;
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < modules.size(); ++index) {
        for (const CodeBlock& block : modules[index].blocks) {
            if (block.startsFunction || &block == modules[index].blocks.data())
                functions[number] = {index, block.offset};
            ++number;
        }
    }
    return functions;
}

} // namespace assay
