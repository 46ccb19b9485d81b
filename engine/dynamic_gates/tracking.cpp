#include "engine/dynamic_gates/tracking.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/control/experiment.h"
#include "engine/control/jvm_copy.h"
#include "engine/dynamic_gates/trial.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/ordering.h"
#include "model/message/texts/late_gates.def"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace assay {
namespace {

constexpr std::size_t mostInputs = 48;
constexpr std::size_t firstScreening = 4; // a small one, in case it is slow
constexpr int mostScreenings = 8;
constexpr Seconds sampleTime{0.12};
constexpr Seconds longestScreening{1};
constexpr std::size_t mostListed = 20;
constexpr int indexBits = 32;

struct Timed {
    std::string input;
    Seconds time;
};

std::vector<std::string> candidatesOf(const HarnessTrial& trial)
{
    const Knobs& knobs = trial.plan.knobs;
    std::set<std::string> distinct;
    for (const std::string& input : trial.corpus()) {
        if (input.size() >= knobs.minLength &&
            (knobs.maxLength == 0 || input.size() <= knobs.maxLength))
            distinct.insert(input);
    }
    if (distinct.size() < firstScreening)
        distinct.insert({trial.filler(1, 0), trial.filler(32, 'A'), trial.filler(32, '0')});

    std::vector<std::string> all(distinct.begin(), distinct.end());
    sortStably(all, [](const std::string& input) { return input.size(); });
    const std::size_t count = std::min(all.size(), mostInputs);
    std::vector<std::string> spread;
    for (std::size_t index = 0; index < count; ++index)
        spread.push_back(all[index * all.size() / count]);
    return spread;
}

std::vector<Timed> screen(HarnessTrial& trial, std::span<const std::string> left)
{
    std::vector<Timed> clean;
    Seconds spent{};
    const bool warmsUp = isJvm(trial.plan.target); // a first run there loads classes
    const std::size_t runs = warmsUp ? 2 : 1;
    for (int turn = 0; turn < mostScreenings && !left.empty() && spent < longestScreening; ++turn) {
        const std::size_t count =
            turn == 0 && !warmsUp ? std::min(firstScreening, left.size()) : left.size();
        const std::vector<std::size_t> order = warmsUp ? eachTwice(inOrder(count)) : inOrder(count);
        const TrackedRun track = trackHarness(trial, {left, order, trial.replayLimit(), false});
        const std::size_t finished = track.footprints.size() / runs;
        for (std::size_t index = 0; index < finished; ++index) {
            clean.push_back({left[index], track.footprints[(index + 1) * runs - 1].time});
            spent += clean.back().time;
        }
        if (track.timedOut)
            break;
        left = left.subspan(std::min(finished + 1, count));
    }
    return clean;
}

bool namesDestructor(std::string_view symbol)
{
    return symbol.starts_with("_Z") &&
           std::ranges::any_of(words("D0Ev", "D1Ev", "D2Ev"),
                               [&](std::string_view variant) { return symbol.ends_with(variant); });
}

} // namespace

const InputSample& sampleOf(HarnessTrial& trial)
{
    if (trial.sample)
        return *trial.sample;
    std::vector<Timed> clean = screen(trial, candidatesOf(trial));
    std::ranges::sort(clean, {}, &Timed::time);

    InputSample sample;
    for (Timed& each : clean) {
        if (sample.inputs.size() >= 2 && sample.time + each.time > sampleTime)
            break;
        sample.inputs.push_back(std::move(each.input));
        sample.time += each.time;
    }
    std::ranges::sort(sample.inputs);
    sortStably(sample.inputs, [](const std::string& input) { return input.size(); });
    if (sample.inputs.empty())
        sample.whyUnusable = text::sampleNoneClean();
    else if (sample.time > longestScreening)
        sample.whyUnusable = text::sampleTooSlow();
    return trial.sample.emplace(std::move(sample));
}

std::vector<std::size_t> inOrder(std::size_t count)
{
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

std::vector<std::size_t> eachTwice(const std::vector<std::size_t>& order)
{
    std::vector<std::size_t> doubled;
    for (const std::size_t input : order)
        doubled.insert(doubled.end(), {input, input});
    return doubled;
}

const std::string& symbolOf(const Function& function)
{
    return function.linkName.empty() ? function.symbol : function.linkName;
}

TrackedRun trackHarness(HarnessTrial& trial, const Itinerary& itinerary)
{
    const std::stop_token& stop = trial.job.stop;
    TrackedRun track =
        isJvm(trial.plan.target)
            ? trackOnCopy(plantedHarnessOf(trial), *trial.backends.device, itinerary, stop)
            : trial.backends.fuzzer->track(trial.runnable(), itinerary, stop);
    trial.inputsRun += std::ssize(track.footprints);
    trial.faults.record(track.reports, trial.job.stop);
    return track;
}

void addDifference(const EdgeSet& left, const EdgeSet& right, EdgeBag& into)
{
    if (left != right)
        std::ranges::set_symmetric_difference(left, right, std::inserter(into, into.end()));
}

void addDifference(const EdgeTrail& left, const EdgeTrail& right, EdgeBag& into)
{
    for (std::size_t run = 0; run < std::min(left.size(), right.size()); ++run)
        addDifference(left[run], right[run], into);
}

EdgeBag without(const EdgeBag& edges, const EdgeBag& excused)
{
    EdgeBag left;
    std::ranges::set_difference(edges, excused, std::inserter(left, left.end()));
    return left;
}

bool isMuchOf(std::size_t differing, std::size_t covered)
{
    constexpr std::size_t few = 4;
    return differing > std::max(std::min(few, covered / 3), covered / 10);
}

EdgeNumbers::EdgeNumbers(const HarnessTrial& trial)
    : m_toolchain(*trial.backends.toolchain),
      m_modules(binaryModulesOf(trial.plan.target)),
      m_stop(trial.job.stop)
{
    if (isJvm(trial.plan.target))
        m_code = trial.backends.jvm->classReader->readCode(trial.plan.target, m_stop);
}

void EdgeNumbers::leaveOutCopiesIn(const Program& program, const Plan& plan)
{
    if (m_code)
        return;
    m_leavesOutDestructors = true;
    for (const Symbol& symbol : m_toolchain.symbols(program.harnessObject, m_stop)) {
        if (symbol.address)
            m_leftOut.insert(symbol.name);
    }
    for (const auto& [key, function] : plan.functions) {
        if (function.isInline)
            m_leftOut.insert(symbolOf(function));
    }
}

// Static functions of one name share a number, since each program may link different ones.
const EdgeNumbers::ByOffset& EdgeNumbers::functionsIn(const Path& program)
{
    if (m_programs.contains(program))
        return m_programs.at(program);
    const std::vector<Symbol> symbols = m_toolchain.symbols(program, m_stop);
    const auto entry = std::ranges::find(symbols, entryPoint, &Symbol::name);
    const std::uint64_t origin = entry == symbols.end() ? 0 : entry->address.value_or(0);
    ByOffset& functions = m_programs[program];
    for (const Symbol& symbol : symbols) {
        if (!symbol.address || symbol.size == 0 || m_leftOut.contains(symbol.name) ||
            (m_leavesOutDestructors && namesDestructor(symbol.name)))
            continue;
        const auto [known, isNew] = m_bySymbol.emplace(symbol.name, m_functions.size());
        if (isNew)
            m_functions.push_back({symbol.name, {program, *symbol.address}});
        functions.emplace(static_cast<std::int64_t>(*symbol.address - origin), known->second);
    }
    return functions;
}

// A stripped module has names only for what it exports.
void EdgeNumbers::numberModuleFunctions(const TrackedRun& track)
{
    std::vector<CodeAddress> fresh;
    for (const Footprint& footprint : track.footprints) {
        for (const CoveredEdge& edge : footprint.edges) {
            const auto function = ModuleFunction::named(edge.function);
            if (function && function->module < m_modules.size() &&
                m_inModules.emplace(edge.function, m_functions.size() + fresh.size()).second)
                fresh.push_back({m_modules[function->module], function->offset});
        }
    }
    if (fresh.empty())
        return;
    const std::vector<std::vector<Frame>> frames = m_toolchain.symbolise(fresh, m_stop);
    for (std::size_t at = 0; at < fresh.size(); ++at) {
        const std::string place =
            fmt::format("{}+{:#x}", Path(fresh[at].module).filename().string(), fresh[at].offset);
        m_functions.push_back(
            {frames.at(at).empty() ? place : frames[at].back().function, fresh[at]});
    }
}

void EdgeNumbers::numberJavaMethods(const TrackedRun& track)
{
    ByOffset fresh;
    for (const Footprint& footprint : track.footprints) {
        for (const CoveredEdge& edge : footprint.edges) {
            if (!m_inModules.emplace(edge.function, m_functions.size()).second)
                continue;
            fresh.emplace(edge.function, m_functions.size());
            m_functions.push_back({fmt::format("#{}", edge.function)});
        }
    }
    for (const MappedMethod& method : m_code->methods) {
        if (const auto met = fresh.find(javaMethodNumber(method.linkName)); met != fresh.end())
            m_functions[met->second].symbol = method.linkName;
    }
}

std::vector<Frame> EdgeNumbers::framesOf(const std::vector<Numbered>& functions) const
{
    std::vector<Frame> named;
    std::vector<CodeAddress> addresses;
    for (const auto& [symbol, address] : functions) {
        named.push_back({symbol});
        addresses.push_back(address);
        if (const auto index = m_code ? m_code->find(symbol) : std::nullopt) {
            const MappedMethod& method = m_code->methods.at(static_cast<std::size_t>(*index));
            named.back() = {method.displayName(), {{method.sourceFile, method.firstLine}}};
        }
    }
    if (m_code)
        return named;
    try {
        const std::vector<std::vector<Frame>> frames = m_toolchain.symbolise(addresses, m_stop);
        for (std::size_t index = 0; index < named.size(); ++index)
            named[index] = frames.at(index).empty() ? named[index] : frames[index].back();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the symbols will do
    }
    return named;
}

EdgeTrail EdgeNumbers::trailOf(const TrackedRun& track, const Path& program)
{
    ByOffset functions;
    if (m_code) {
        numberJavaMethods(track);
    } else {
        numberModuleFunctions(track);
        functions = functionsIn(program);
    }
    functions.insert(m_inModules.begin(), m_inModules.end());
    EdgeTrail trail;
    for (const Footprint& footprint : track.footprints) {
        EdgeSet& edges = trail.emplace_back();
        for (const auto& [offset, index] : footprint.edges) {
            if (const auto function = functions.find(offset); function != functions.end())
                edges.push_back(std::uint64_t{function->second} << indexBits | index);
        }
        std::ranges::sort(edges);
        edges.erase(std::ranges::unique(edges).begin(), edges.end());
    }
    return trail;
}

std::optional<std::string> EdgeNumbers::functionEnteredBy(EdgeSet::value_type edge) const
{
    if (static_cast<std::uint32_t>(edge) != 0)
        return std::nullopt;
    return m_functions.at(edge >> indexBits).symbol;
}

ExhibitList EdgeNumbers::functionsOf(const EdgeBag& edges, Message title) const
{
    std::map<std::uint64_t, int> counts;
    for (const auto edge : edges)
        ++counts[edge >> indexBits];
    std::vector<std::pair<std::uint64_t, int>> listed(counts.begin(), counts.end());
    sortStably(listed, [](const auto& each) { return -each.second; });
    listed.resize(std::min(listed.size(), mostListed));

    std::vector<Numbered> functions;
    functions.reserve(listed.size());
    for (const auto& [function, count] : listed)
        functions.push_back(m_functions.at(function));
    const std::vector<Frame> frames = framesOf(functions);

    ExhibitList list{"functions", std::move(title), {}, std::ssize(counts) - std::ssize(listed)};
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const auto& [function, count] = listed[index];
        const Frame& frame = frames[index];
        list.exhibits.push_back({text::edgesThatDiffer(frame.function, count), Outcome::Fail,
                                 frame.function, frame.location});
    }
    return list;
}

} // namespace assay
