#include "backends/coverage/llvm_export.h"

#include "engine/run/lines.h"

#include <cxxabi.h>
#include <nlohmann/json.hpp>
#include <set>

namespace assay {
namespace {

using Json = nlohmann::json;

// A region or branch is an array that starts with two points.
enum RegionField : std::size_t { Count = 4, File, ExpandedFile, Kind };
enum BranchField : std::size_t { TimesTrue = 4, TimesFalse, BranchFile };
enum RegionKind { CodeRegion, ExpansionRegion, SkippedRegion, GapRegion };

// Some counts are differences, which a crash or a longjmp can take below zero.
std::uint64_t plausible(std::uint64_t count)
{
    constexpr std::uint64_t wrapped = std::uint64_t{1} << 62;
    return count >= wrapped ? 0 : count;
}

TextPoint startOf(const Json& region)
{
    return {region.at(0), region.at(1)};
}

TextPoint endOf(const Json& region)
{
    return {region.at(2), region.at(3)};
}

std::string demangled(const std::string& name)
{
    if (!name.starts_with("_Z"))
        return name;
    const std::unique_ptr<char, decltype(&std::free)> plain(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
    return plain ? plain.get() : name;
}

// Each use of a macro is a file of its own, whose places are in the macro's definition.
class Expansions {
public:
    explicit Expansions(const Json& regions)
    {
        for (const Json& region : regions) {
            if (region.at(Kind) == ExpansionRegion)
                m_uses[region.at(ExpandedFile)] = &region;
        }
    }

    bool isMacro(int file) const { return m_uses.contains(file); }

    // `part` itself, or the outermost use of the macro that it is in.
    const Json& placeOf(const Json& part, int file) const
    {
        const Json* place = &part;
        for (std::size_t depth = 0; isMacro(file) && depth < m_uses.size(); ++depth) {
            place = m_uses.at(file);
            file = place->at(File);
        }
        return *place;
    }

private:
    std::map<int, const Json*> m_uses;
};

void addRegions(const Json& regions, const Expansions& expansions, CountedFunction& function)
{
    std::set<TextPoint> gapEnds;
    for (const Json& region : regions) {
        if (region.at(Kind) == GapRegion && !expansions.isMacro(region.at(File)))
            gapEnds.insert(endOf(region));
    }
    for (const Json& region : regions) {
        if (region.at(Kind) != CodeRegion)
            continue;
        const Json& place = expansions.placeOf(region, region.at(File));
        function.regions.push_back({startOf(place), endOf(place), plausible(region.at(Count)),
                                    gapEnds.contains(startOf(place)), &place != &region});
    }
}

std::optional<CountedFunction> functionOf(const Json& record)
{
    const Json& regions = record.at("regions");
    const Expansions expansions(regions);
    const auto body = std::ranges::find_if(
        regions, [&](const Json& region) { return !expansions.isMacro(region.at(File)); });
    if (body == regions.end())
        return std::nullopt;

    // The name of a static function follows its file's.
    const std::string recorded = record.at("name");
    const std::string name = recorded.substr(recorded.find_last_of(":;") + 1);
    const std::string file = record.at("filenames").at(body->at(File).get<std::size_t>());
    CountedFunction function{demangled(name), recorded,     absolutePath(file),
                             startOf(*body),  endOf(*body), plausible(record.at("count"))};
    addRegions(regions, expansions, function);
    for (const Json& branch : record.at("branches")) {
        const Json& place = expansions.placeOf(branch, branch.at(BranchFile));
        function.branches.push_back({startOf(place), endOf(place), plausible(branch.at(TimesTrue)),
                                     plausible(branch.at(TimesFalse)), &place != &branch});
    }
    return function;
}

// The larger part of the text, and of no use here.
bool isWanted(int /*depth*/, Json::parse_event_t event, const Json& parsed)
{
    return event != Json::parse_event_t::key || parsed != "files";
}

} // namespace

std::optional<std::vector<CountedFunction>> readExportedFunctions(std::string_view json)
{
    try {
        const Json exported = Json::parse(json, isWanted);
        std::vector<CountedFunction> functions;
        for (const Json& record : exported.at("data").at(0).at("functions")) {
            if (auto function = functionOf(record))
                functions.push_back(std::move(*function));
        }
        return functions;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

std::map<std::string, LineCounts> readLcovLines(std::string_view lcov)
{
    std::map<std::string, LineCounts> files;
    LineCounts* file = nullptr;
    for (const std::string_view line : linesOf(lcov)) {
        if (line.starts_with("SF:"))
            file = &files[absolutePath(line.substr(3))];
        else if (file && line.starts_with("DA:"))
            (*file)[static_cast<int>(numberAfter(line, ":").value_or(0))] +=
                plausible(numberAfter(line, ",").value_or(0));
    }
    return files;
}

} // namespace assay
