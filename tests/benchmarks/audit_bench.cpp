// Audits other people's harnesses, which are kept outside the project:
//     bench_audit OSS_FUZZ_CHECKOUT [CASES [GIT_DIR]]
// CASES holds audit/{defective,sound,expected.json} and harness-fixes.json, whose commits are those
// of the checkout, or of GIT_DIR. Every block and warning is printed, for a reader to label.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/audit/audit.h"
#include "tests/benchmarks/support/figures.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <sys/resource.h>

using namespace assay;
using bench::Bound;

namespace {

constexpr int cores = 2;
constexpr int linesFromHint = 12;

std::vector<LocatedViolation> defectsOf(const HarnessAudit& audit)
{
    std::vector<LocatedViolation> defects = audit.violations;
    std::erase_if(defects, [&](const LocatedViolation& each) {
        return !audit.isTrusted() || each.violation.severity == Severity::Info;
    });
    return defects;
}

std::vector<HarnessAudit> auditBare(const std::vector<Path>& paths)
{
    return auditHarnesses({.paths = paths, .jobs = cores, .usesInstalledHeaders = false},
                          wireBackends(), {});
}

double peakMebibytes(int who)
{
    rusage usage{};
    getrusage(who, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

void measureTree(const Path& checkout)
{
    std::vector<HarnessAudit> audits;
    const double seconds = bench::timeRuns(1, [&] { audits = auditBare({checkout}); })[0] / 1000;
    std::map<std::string_view, int> counts;
    for (const HarnessAudit& audit : audits) {
        ++counts[audit.isTrusted()                     ? "high"
                 : audit.status == AuditStatus::Graded ? "low"
                                                       : wordFor(audit.status)];
        for (const LocatedViolation& each : defectsOf(audit))
            fmt::print("{}:{}: {}: {} [{}]\n", each.location.file, each.location.line,
                       wordFor(each.violation.severity), inWords(each.violation.message),
                       each.violation.code);
    }
    for (const auto& [kind, count] : counts)
        fmt::print("{}: {} files\n", kind, count);
    const int harnesses = static_cast<int>(audits.size()) - counts["not_a_harness"];
    bench::printFigure("lifted with high fidelity",
                       {100.0 * counts["high"] / std::max(harnesses, 1)},
                       {70, "%", Bound::AtLeast});
    bench::printFigure("the whole tree", {seconds}, {60, "s"});
    bench::printFigure("memory, as if each helper peaked at once",
                       {peakMebibytes(RUSAGE_SELF) + cores * peakMebibytes(RUSAGE_CHILDREN)},
                       {1024, "MB"});
}

std::vector<std::string> linesOf(std::vector<std::string> command, char separator = '\n')
{
    std::istringstream output(runProcess({.arguments = std::move(command)}, {}).output);
    std::vector<std::string> lines;
    for (std::string line; std::getline(output, line, separator);)
        lines.push_back(line);
    return lines;
}

void measurePairs(const Path& folder)
{
    int right = 0;
    const auto pairs = nlohmann::json::parse(readText(folder / "expected.json"));
    for (const auto& pair : pairs) {
        const std::string file = pair["file"];
        AuditRequest request{.paths = {folder / "defective" / file, folder / "sound" / file}};
        for (const std::string& flag :
             linesOf({"pkg-config", "--cflags-only-I", pair["library"]}, ' ')) {
            if (flag.starts_with("-I"))
                request.target.includeDirs.push_back(flag.substr(2, flag.find('\n') - 2));
        }
        const std::vector<HarnessAudit> audits = auditHarnesses(request, wireBackends(), {});
        const auto gates = pair["gates"].get<std::set<std::string>>();
        const bool isFlagged = std::ranges::any_of(defectsOf(audits[0]), [&](const auto& each) {
            return gates.contains(std::string(wordFor(each.gate)));
        });
        const bool isSilent = audits[1].isTrusted() && defectsOf(audits[1]).empty();
        right += isFlagged && isSilent ? 1 : 0;
        fmt::print("{}: {}, {}{}\n", file, isFlagged ? "flagged" : "MISSED",
                   isSilent ? "sound one silent" : "SOUND ONE NOT CLEARED",
                   audits[0].missingHeaders.empty() ? "" : " (its headers are not installed)");
    }
    bench::printFigure("pairs told apart", {static_cast<double>(right)},
                       {static_cast<double>(pairs.size()), "pairs", Bound::AtLeast});
}

// The harness at a commit, with the headers beside it.
Path checkOut(const Path& git, const std::string& commit, const Path& harness, const Path& into)
{
    const std::string repository = "--git-dir=" + git.string();
    for (const std::string& name : linesOf({"git", repository, "ls-tree", "--name-only", commit,
                                            harness.parent_path().string() + "/"})) {
        if (name == harness || name.ends_with(".h"))
            writeFile(
                into / name,
                runProcess({.arguments = {"git", repository, "show", commit + ":" + name}}, {})
                    .output);
    }
    return into / harness;
}

// A hit is a violation of the fix's gate, near its line, of a kind that there is less of after it.
void measureFixes(const Path& list, const Path& git)
{
    const ScratchFolder folder;
    const auto fixes = nlohmann::json::parse(readText(list))["fixes"];
    std::vector<Path> files;
    for (const auto& fix : fixes) {
        for (const std::string side : {"^", ""})
            files.push_back(checkOut(git, fix["commit"].get<std::string>() + side,
                                     fix["path"].get<std::string>(),
                                     folder / fmt::format("{:04}", files.size())));
    }
    if (!std::ranges::all_of(files, isThere))
        return fmt::print("Skipped the real fixes: {} does not have their commits.\n",
                          git.string());
    const std::vector<HarnessAudit> audits = auditBare(files);
    int hits = 0;
    for (std::size_t at = 0; at < fixes.size(); ++at) {
        const auto before = defectsOf(audits[2 * at]);
        const auto after = defectsOf(audits[2 * at + 1]);
        const auto hit = std::ranges::find_if(before, [&](const LocatedViolation& found) {
            const auto isAlike = [&](const LocatedViolation& each) {
                return each.violation.code == found.violation.code && each.subject == found.subject;
            };
            const auto isNear = [&](const Waypoint& each) {
                return std::abs(each.location->line - fixes[at]["line_hint"].get<int>()) <=
                       linesFromHint;
            };
            return fixes[at]["gate"] == std::string(wordFor(found.gate)) &&
                   std::ranges::any_of(found.violation.path, isNear) &&
                   std::ranges::count_if(after, isAlike) < std::ranges::count_if(before, isAlike);
        });
        const bool isHit = hit != before.end() && audits[2 * at + 1].isTrusted();
        hits += isHit ? 1 : 0;
        fmt::print("{}: {}\n", fixes[at]["path"].get<std::string>(),
                   isHit ? inWords(hit->violation.message)
                   : audits[2 * at].isTrusted() && audits[2 * at + 1].isTrusted()
                       ? "missed"
                       : "missed: low fidelity");
    }
    bench::printFigure("real fixes flagged before and clean after",
                       {100.0 * hits / static_cast<double>(fixes.size())},
                       {40, "%", Bound::AtLeast});
}

} // namespace

int main(int argc, char** argv)
{
    const std::vector<Path> given(argv + 1, argv + argc);
    if (!given.empty() && isThere(given[0]))
        measureTree(given[0]);
    else
        fmt::print("Skipped the tree: give the path of a checkout of google/oss-fuzz.\n");
    if (given.size() < 2) {
        fmt::print("Skipped the pairs and the real fixes: give their folder second.\n");
        return 0;
    }
    measurePairs(given[1] / "audit");
    measureFixes(given[1] / "harness-fixes.json", given.size() > 2 ? given[2] : given[0] / ".git");
}
