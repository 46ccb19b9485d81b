#include "tests/support/planted_library.h"

#include "backends/process/process.h"
#include "engine/run/lines.h"
#include "model/format/plan_file.h"
#include "tests/support/plan_builder.h"
#include "tests/support/planted_sources.h"

#include <algorithm>
#include <random>
#include <stdexcept>

namespace assay::test {
namespace {

constexpr int hangSeconds = 2;

std::string harmlessBytes(std::mt19937& random)
{
    std::string bytes(8 + random() % 120, ' ');
    for (char& byte : bytes)
        byte = static_cast<char>('A' + random() % 26);
    return bytes;
}

std::vector<PlantedDefect> listDefects()
{
    using enum FaultClass;
    const std::string heap = "heap-buffer-overflow";
    const std::string stack = "stack-buffer-overflow";
    const std::string freed = "heap-use-after-free";
    return {
        {"read", {"#r .", "#r$."}, heap, Overflow, "read_table", 4, 4},
        {"write", {"#w X", "#w#Y"}, heap, Overflow, "write_slot", 4, 4},
        {"input-read", {"#i+."}, heap, Overflow, "read_trailer", 3, 3},
        {"name-copy", {"#nname-too-long"}, heap, Overflow, "copy_name", 4, 4},
        {"title-copy", {"#ttitle-that-is-too-long"}, stack, Overflow, "copy_title", 4, 4},
        {"key-helper", {"#klong-key"}, heap, Overflow, "transfer", 4, 4},
        {"value-helper", {"#vlong-value"}, heap, Overflow, "transfer", 4, 4},
        {"two-paths", {"#a..", "#b.."}, heap, Overflow, "sum_row", 3, 3},
        {"use-after-free", {"#f.."}, freed, UseAfterFree, "reuse_entry", 3, 3},
        {"double-free", {"#d.."}, "double-free", DoubleFree, "drop_twice", 3, 3},
        {"null", {"#z.."}, "SEGV", NullAccess, "follow_link", 2, 2},
        {"assertion", {"#s9."}, "ABRT", Assertion, "check_version", 2, 2},
        {"leak", {"#l.."}, "memory-leak", Leak, "keep_note", 2, 2},
        {"uninitialised",
         {"#u.."},
         "use-of-uninitialized-value",
         Uninitialised,
         "read_unset",
         3,
         3},
        {"hang", {"#h~."}, "timeout", Timeout, "", 2, 2},
        {"recursion",
         {"#x[a", "#x{b", "#x[Q", "#x{7"},
         "stack-overflow",
         StackExhaustion,
         "",
         2,
         2},
        {"flaky", {"#c.."}, heap, Overflow, "read_by_chance", 3, 3},
        {"signed-overflow", {"#oz."}, "signed-integer-overflow", Undefined, "add_offset", 2, 2},
        {"out-of-memory", {"#m!."}, "out-of-memory", OutOfMemory, "reserve_pool", 2, 2},
        {"code-pointer", {"#pnamenameAAAAAA"}, "SEGV", WildAccess, "", 5, 5},
        {"harness-use-after-free", {"#F"}, freed, UseAfterFree, "planted_list_count", 2, 2, true},
        {"harness-overflow", {"#Olong-label"}, stack, Overflow, "copy_label", 2, 2, true},
    };
}

} // namespace

std::string PlantedDefect::input(std::size_t variant) const
{
    const std::string& record = records[variant % records.size()];
    if (variant == 0)
        return record;
    std::mt19937 random(variant);
    const std::string before = harmlessBytes(random);
    return before + record + harmlessBytes(random);
}

const std::vector<PlantedDefect>& plantedDefects()
{
    static const std::vector<PlantedDefect> defects = listDefects();
    return defects;
}

const PlantedDefect& plantedDefect(std::string_view name)
{
    const auto found = std::ranges::find(plantedDefects(), name, &PlantedDefect::name);
    if (found == plantedDefects().end())
        throw std::logic_error("no defect is planted as " + std::string(name));
    return *found;
}

PlantedLibrary::PlantedLibrary()
{
    writeFile(m_folder / "planted.h", planted::header);
    writeFile(sourceFile(), planted::source);
    writeFile(harnessFile(), planted::harness);
    writeFile(m_folder / "main.c", planted::program);
}

TargetRequest PlantedLibrary::request() const
{
    return {.name = "planted", .sources = {sourceFile()}, .includeDirs = {folder()}};
}

Target PlantedLibrary::target() const
{
    return {.name = "planted",
            .publicHeaders = {"planted.h"},
            .includeDirs = {folder()},
            .sources = {sourceFile()}};
}

Plan PlantedLibrary::plan() const
{
    Function run =
        function("int", "planted_run", {{"const unsigned char *", "data"}, {"size_t", "size"}},
                 Role::Consume, {claim::Length{"data", "size"}});
    run.header = "planted.h";
    Plan plan = PlanBuilder("planted_run")
                    .target(target())
                    .declare({run})
                    .input("in", SliceKind::Bytes)
                    .body({CallBuilder("run", run, {value::Input{"in"}, value::LengthOf{"in"}})});
    plan.knobs.timeoutSeconds = hangSeconds;
    return plan;
}

FindingOrigin PlantedLibrary::harnessOrigin() const
{
    return {.kind = SubjectKind::Harness,
            .name = harnessFile().filename(),
            .file = harnessFile(),
            .text = std::string(planted::harness),
            .target = target(),
            .knobs = {.timeoutSeconds = hangSeconds}};
}

FindingOrigin PlantedLibrary::planOrigin() const
{
    const Plan run = plan();
    return {.kind = SubjectKind::Plan,
            .name = run.name,
            .text = planToJson(run),
            .target = run.target,
            .knobs = run.knobs};
}

Path PlantedLibrary::build(const std::string& compiler, const std::vector<std::string>& flags,
                           const std::string& name) const
{
    Command command{.arguments = {compiler, "-w", "-fno-omit-frame-pointer", "-o", m_folder / name,
                                  sourceFile(), harnessFile()}};
    command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
    if (std::ranges::none_of(flags, [](const auto& flag) { return contains(flag, "fuzzer"); }))
        command.arguments.push_back(m_folder / "main.c");
    const RunResult result = runProcess(command, {});
    if (!result.succeeded())
        throw std::runtime_error(result.errors);
    return m_folder / name;
}

} // namespace assay::test
