#include "engine/control/control_program.h"

#include "engine/run/knobs_in_force.h"
#include "model/message/texts/control.def"

#include <cmath>
#include <fmt/format.h>
#include <sstream>

namespace assay {
namespace {

// A row of the file "marks": how the input ended, more that only the program reads, and then one
// bit for each site.
enum class RowState : char { NotRun, Faulted, Clean, Hung };
constexpr std::size_t rowHeaderBytes = 8;
constexpr std::size_t mostMarkBytes = 128 * mebibyte;
constexpr std::size_t mostLogBytes = 16 * mebibyte;

// The program keeps to its budget by itself. This ends one that cannot.
constexpr int wallTimeFactor = 10;
constexpr Seconds grace{120};

std::size_t bitBytesFor(std::size_t sites)
{
    return (sites + 63) / 64 * 8;
}

std::string millisecondsOf(Seconds time)
{
    return std::to_string(std::llround(time.count() * 1000));
}

void addBits(std::string& sum, std::string_view bits)
{
    std::ranges::transform(sum, bits, sum.begin(), std::bit_or<char>());
}

std::vector<bool> unpacked(std::string_view bits, std::size_t sites)
{
    std::vector<bool> each(sites);
    for (std::size_t site = 0; site < sites; ++site)
        each[site] = (bits[site / 8] >> (site % 8) & 1) != 0;
    return each;
}

Fate fateFrom(char letter)
{
    static const std::map<char, Fate> fates{
        {'S', Fate::Survived}, {'K', Fate::Caught}, {'H', Fate::Hung}, {'B', Fate::CleanFaults}};
    return fates.contains(letter) ? fates.at(letter) : Fate::Untried;
}

std::string faultKindIn(const Path& log)
{
    std::error_code missing;
    if (std::filesystem::file_size(log, missing) > mostLogBytes)
        return {};
    const std::vector<Report> reports = parseReports(readBytes(log));
    return reports.empty() ? "" : reports.back().kind;
}

} // namespace

std::string packedInputs(std::span<const std::string> inputs)
{
    std::string bytes;
    for (const std::string& input : inputs)
        bytes.append(fmt::format("{}\n", input.size())).append(input);
    return bytes;
}

ControlProgram::ControlProgram(const Runnable& runnable, std::size_t sites)
    : m_runnable(runnable), m_sites(sites), m_folder(runnable.scratchParent)
{
}

SiteTrace ControlProgram::trace(std::span<const std::string> inputs, Seconds budget,
                                const std::stop_token& stop) const
{
    const std::size_t bitBytes = bitBytesFor(m_sites);
    const std::size_t rowBytes = rowHeaderBytes + bitBytes;
    const std::size_t rows = std::min(inputs.size(), mostMarkBytes / rowBytes);
    writeFile(m_folder / "inputs", packedInputs(inputs.first(rows)));
    writeFile(m_folder / "marks", std::string(rows * rowBytes, '\0'));
    execute({millisecondsOf(budget)}, budget, stop);

    const std::string marks = readBytes(m_folder / "marks");
    SiteTrace trace{.inputs = std::ssize(inputs)};
    std::string byClean(bitBytes, '\0');
    std::string byAny = byClean;
    for (std::size_t at = 0; at + rowBytes <= marks.size(); at += rowBytes) {
        const auto state = static_cast<RowState>(marks[at]);
        addBits(state == RowState::Clean ? byClean : byAny,
                std::string_view(marks).substr(at + rowHeaderBytes, bitBytes));
        trace.inputsRun += state == RowState::NotRun ? 0 : 1;
        trace.inputsFaulting += state == RowState::Faulted ? 1 : 0;
    }
    addBits(byAny, byClean);
    trace.reached = unpacked(byAny, m_sites);
    trace.reachedCleanly = unpacked(byClean, m_sites);
    return trace;
}

std::vector<MutantRun> ControlProgram::run(std::span<const Mutant> mutants, Seconds budgetEach,
                                           const std::stop_token& stop) const
{
    if (mutants.empty())
        return {};
    std::vector<std::string> arguments{millisecondsOf(budgetEach)};
    for (const Mutant& mutant : mutants)
        arguments.push_back(fmt::format("{}:{}", mutant.site, mutant.strength));
    writeFile(m_folder / "fates", "");
    execute(std::move(arguments), budgetEach * mutants.size(), stop);

    std::istringstream fates(readBytes(m_folder / "fates"));
    std::vector<MutantRun> runs;
    for (const Mutant& mutant : mutants) {
        MutantRun run{mutant};
        char letter = 0;
        if (fates >> letter >> run.inputsRun >> run.inputsReaching)
            run.fate = fateFrom(letter);
        if (run.fate == Fate::Caught)
            run.faultKind = faultKindIn(m_folder / fmt::format("log-{}", runs.size()));
        runs.push_back(std::move(run));
    }
    return runs;
}

void ControlProgram::execute(std::vector<std::string> arguments, Seconds budget,
                             const std::stop_token& stop) const
{
    Knobs knobs = m_runnable.knobs;
    knobs.detectLeaks = false; // no planted defect is a leak
    arguments.insert(arguments.begin(),
                     {m_runnable.program.string(), std::to_string(bitBytesFor(m_sites))});
    Command command{.arguments = std::move(arguments),
                    .environment = detectorEnvironment(knobs),
                    .workFolder = m_folder.path(),
                    .limits = {.time = budget * wallTimeFactor + grace, .outputBytes = mebibyte}};
    if (knobs.rssLimitMb > 0)
        command.limits.memoryBytes = 2 * static_cast<std::size_t>(knobs.rssLimitMb) * mebibyte;
    const RunResult result = m_runnable.device.run(command, stop);
    // What was recorded before a limit ended the run still holds.
    if (!result.succeeded() && result.ending != Ending::TimedOut &&
        result.ending != Ending::OutOfMemory)
        throw Error(ErrorKind::CannotRun, text::controlDoesNotStart(),
                    {command.arguments, result.errors});
}

} // namespace assay
