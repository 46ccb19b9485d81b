#include "engine/search/graft.h"

#include "engine/edit/references.h"

#include <algorithm>
#include <cctype>

namespace assay::search {
namespace {

// Two uses of one move must not draw alike.
void resalt(Plan& parts, std::uint32_t salt)
{
    for (Slice& slice : parts.slices)
        slice.salt = saltFrom(salt, slice.salt != 0 ? std::to_string(slice.salt) : slice.id);
    forEachStep(parts.body, [&](Step& step) {
        if (!isOptional(step))
            return;
        auto& when = std::get<condition::Sometimes>(std::get<Choice>(step.action).when);
        when.salt = saltFrom(salt, std::to_string(when.salt));
    });
}

void stopConsuming(Slice& slice)
{
    if (slice.origin != SliceOrigin::Front)
        return;
    if (slice.fixedWidth())
        slice.origin = SliceOrigin::Hash;
    else
        slice.origin = slice.remainder ? SliceOrigin::Whole : SliceOrigin::Window;
    slice.remainder = false;
}

std::string withoutNumber(const std::string& id)
{
    const std::size_t last = id.find_last_not_of("0123456789");
    return last != std::string::npos && last > 0 && last + 1 < id.size() && id[last] == '_'
               ? id.substr(0, last)
               : id;
}

std::string takeFresh(const std::string& wanted, Ids& taken)
{
    std::string id = wanted;
    for (int number = 2; !taken.insert(id).second; ++number)
        id = withoutNumber(wanted) + "_" + std::to_string(number);
    return id;
}

} // namespace

// FNV-1a, which is the same on every machine. Never 0, which means no salt.
std::uint32_t saltFrom(std::uint32_t salt, std::string_view text)
{
    constexpr std::uint32_t basis = 2166136261U;
    constexpr std::uint32_t prime = 16777619U;
    std::uint32_t hash = (basis ^ salt) * prime;
    for (const unsigned char byte : text)
        hash = (hash ^ byte) * prime;
    return std::max(hash, 1U);
}

std::string identifierFrom(std::string_view topic)
{
    std::string_view symbol = topic.substr(0, topic.find('('));
    const bool isCall = symbol.size() < topic.size();
    while (isCall && std::ranges::count(symbol, '.') > 1)
        symbol.remove_prefix(symbol.find('.') + 1);
    std::string name;
    for (const char each : symbol) {
        if (std::isalnum(static_cast<unsigned char>(each)) != 0)
            name += each;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

Graft graftOf(Opening opening, std::uint32_t salt)
{
    Graft graft{.topic = opening.entry,
                .parts = std::move(opening.plan),
                .step = "maybe_" + identifierFrom(opening.entry),
                .salt = salt,
                .assumptions = std::move(opening.assumptions),
                .isIncidental = opening.isIncidental,
                .writes = std::move(opening.writes)};
    std::ranges::for_each(graft.parts.slices, stopConsuming);
    resalt(graft.parts, salt);
    return graft;
}

Graft graftOf(Extension extension, GraftId parent, const Site& site, std::uint32_t salt)
{
    Graft graft{.parent = parent,
                .topic = extension.topic,
                .siteKind = site.kind,
                .at = extension.at,
                .parts = std::move(extension.parts),
                .step = "maybe_" + identifierFrom(extension.topic),
                .salt = salt,
                .assumptions = std::move(extension.assumptions)};
    Sequence& body = graft.parts.body;
    if (body.size() == 1 && isOptional(body.front()))
        body = Sequence(std::get<Choice>(body.front().action).then);
    resalt(graft.parts, salt);
    return graft;
}

Ids idsOf(Plan plan)
{
    Ids ids;
    forEachDefinition(plan, [&](PlaceKind, const std::string& id) { ids.insert(id); });
    return ids;
}

void makeIdsFresh(Graft& graft, Ids& taken)
{
    std::map<Place, std::string> renamed;
    forEachDefinition(graft.parts, [&](PlaceKind kind, const std::string& id) {
        renamed[{kind, id}] = takeFresh(id, taken);
    });
    const ReferenceVisitor rename = [&](PlaceKind kind, std::string& id) {
        if (const auto found = renamed.find({kind, id}); found != renamed.end())
            id = found->second;
    };
    forEachReference(graft.parts, rename);
    forEachDefinition(graft.parts, rename);
    graft.step = takeFresh(graft.step, taken);
}

bool defines(const Graft& graft, const std::string& id)
{
    return id == graft.step || graft.parts.freshId(id) != id;
}

StepTally topicTally(const Graft& graft, const Tryout& tryout)
{
    std::optional<StepTally> sum;
    for (const Step* step : graft.parts.calls()) {
        if (step->call()->function != graft.topic)
            continue;
        sum = sum.value_or(StepTally());
        sum->runs += tallyOf(tryout, step->id).runs;
        sum->successes += tallyOf(tryout, step->id).successes;
    }
    if (sum || graft.parts.body.empty())
        return sum.value_or(StepTally());
    const int runs = tallyOf(tryout, graft.parts.body.back().id).runs;
    return {.runs = runs, .successes = runs};
}

} // namespace assay::search
