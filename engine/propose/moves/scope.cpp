#include "engine/propose/moves/scope.h"

#include "engine/api/vocabulary.h"
#include "engine/propose/moves/round_trips.h"

#include <utility>

namespace assay {
namespace {

constexpr int statementsOfStage = 100; // a smaller call leaves its object in much the same state

struct Tracked {
    LiveObject object;
    std::vector<std::string> wholes; // what it may be a part of
    int level = 0;                   // of the optional step that made it
    bool isReadOnly = false;
    bool isOwned = false;
    std::string kind;
};

// Where a step stands.
struct Setting {
    const Sequence* sequence = nullptr;
    std::size_t index = 0;
    Position end;
};

class Survey {
public:
    Survey(const Catalogue& catalogue, const Plan& plan) : m_catalogue(catalogue), m_plan(plan) {}

    std::vector<Spot> run()
    {
        walk(m_plan.body, {});
        m_spots.push_back({.site = {.kind = "alone"}, .first = {}, .last = {}});
        return std::move(m_spots);
    }

private:
    void walk(const Sequence& sequence, const Position& end)
    {
        for (std::size_t index = 0; index < sequence.size(); ++index) {
            const Step& step = sequence[index];
            const Setting setting{&sequence, index, end};
            if (step.call())
                visitCall(step, setting);
            else if (isOptional(step))
                visitOptional(step);
            else if (std::holds_alternative<Loop>(step.action))
                visitLoop(step, setting);
            else
                walkChildren(step);
        }
    }

    void walkChildren(const Step& step)
    {
        Anchor anchor = Anchor::EndOfFirstChild;
        for (const Sequence* child : childrenOf(step)) {
            // An arm that only leaves the loop says nothing of the steps after it.
            if (child->empty() || !std::holds_alternative<Exit>(child->back().action))
                walk(*child, {anchor, step.id});
            anchor = Anchor::EndOfSecondChild;
        }
    }

    void visitOptional(const Step& step)
    {
        const std::vector<Tracked> before = m_live;
        const auto loop = std::exchange(m_loop, std::nullopt);
        ++m_level;
        walkChildren(step);
        --m_level;
        m_loop = loop;
        m_live = before;
    }

    void visitLoop(const Step& step, const Setting& setting)
    {
        const auto outer = m_loop;
        if (!m_loop)
            m_loop = setting;
        walkChildren(step);
        m_loop = outer;
    }

    Tracked* find(const std::string& id)
    {
        const auto found =
            std::ranges::find(m_live, id, [](const Tracked& each) { return each.object.id; });
        return found == m_live.end() ? nullptr : &*found;
    }

    void forget(const std::string& id)
    {
        std::erase_if(m_live, [&](const Tracked& each) { return each.object.id == id; });
        forgetPartsOf(id);
    }

    void forgetPartsOf(const std::string& id)
    {
        std::erase_if(m_live,
                      [&](const Tracked& each) { return std::ranges::count(each.wholes, id) > 0; });
    }

    void visitCall(const Step& step, const Setting& setting)
    {
        const Call& call = *step.call();
        const Function* function = m_plan.function(call.function);
        if (function == nullptr)
            return;
        if (!call.destroys.empty())
            return forget(call.destroys);

        std::vector<std::string> changed;
        for (const auto& [name, value] : call.arguments) {
            const auto* passed = std::get_if<value::Resource>(&value);
            const Parameter* parameter = function->parameter(name);
            if (passed == nullptr || parameter == nullptr || passed->resource == call.binds)
                continue;
            noticeSettings(passed->resource, step, setting);
            if (mayAlter(m_catalogue.library(), *function, *parameter))
                changed.push_back(passed->resource);
        }
        for (const std::string& id : call.handsOver)
            forget(id);
        for (const std::string& id : changed) {
            forgetPartsOf(id);
            noticeChange(id, step, *function, setting);
        }
        if (!call.binds.empty())
            noticeBinding(step, *function, setting);
        if (auto output = outputOf(m_plan, step); output && !m_loop) {
            Spot spot = spotAt(setting, {output->writer, step.id, "output of " + call.function});
            spot.output = std::move(output);
            m_spots.push_back(std::move(spot));
        }
    }

    // A struct that no call makes comes to light when it is first passed.
    void noticeSettings(const std::string& id, const Step& step, const Setting& setting)
    {
        const Resource* resource = m_plan.resource(id);
        if (resource == nullptr || resource->storage != Storage::Out || find(id))
            return;
        m_live.push_back({{id, pointerTo(resource->type)}, {}, m_level});
        const Step& anchor = m_loop ? (*m_loop->sequence)[m_loop->index] : step;
        Spot spot = spotAt(
            setting, {id, step.id, resource->type.resolved + " for " + step.call()->function});
        spot.first = spot.last = {Anchor::Before, anchor.id};
        spot.isSettable = true;
        add(std::move(spot), m_live.back());
        m_spots.back().isEarly = true;
    }

    void noticeChange(const std::string& id, const Step& step, const Function& function,
                      const Setting& setting)
    {
        const Tracked* tracked = find(id);
        const Callable* callable = m_catalogue.callable(function.key());
        if (!tracked || tracked->level != m_level || isStandard(tracked->object.pointer) ||
            tracked->object.pointer.base != BaseType::Record)
            return;
        const bool isStage = callable == nullptr || callable->inputParameter() ||
                             callable->api->reach.value_or(statementsOfStage) >= statementsOfStage;
        if (!isStage)
            return;
        const std::string kind = tracked->object.pointer.resolved + " after " + function.key();
        add(spotAt(m_loop.value_or(setting), {id, step.id, kind}), *tracked);
    }

    void noticeBinding(const Step& step, const Function& maker, const Setting& setting)
    {
        const Resource* resource = m_plan.resource(step.call()->binds);
        if (resource == nullptr)
            return;
        if (const Tracked* walker = find(resource->id))
            return noticeWalk(*walker, step);
        const bool isHeld =
            resource->storage == Storage::Inline || resource->storage == Storage::Object;
        Tracked made{
            {resource->id, isHeld ? pointerTo(resource->type) : resource->type, maker.symbol},
            {},
            m_level};
        const bool isPart = maker.contract.first<claim::ReturnsBorrowed>() != nullptr ||
                            (resource->storage == Storage::Object && !isStandard(resource->type));
        bool isDerived = false;
        for (const Argument& argument : step.call()->arguments) {
            const std::string* id = resourceOf(argument.value);
            const Tracked* source = id ? find(*id) : nullptr;
            if (source == nullptr || isStandard(source->object.pointer))
                continue;
            isDerived = true;
            made.isReadOnly = made.isReadOnly || (isPart && source->isReadOnly);
            made.wholes.insert(made.wholes.end(), source->wholes.begin(), source->wholes.end());
            if (isPart || !isKindOf(made.object.pointer, source->object.pointer))
                made.wholes.push_back(*id);
        }
        // Through its parent, a part could be destroyed while the plan still holds it.
        made.isReadOnly =
            made.isReadOnly || (!made.wholes.empty() && speaksOf(maker.symbol, Topic::Upward));
        if (!isPart)
            made.wholes.clear();
        made.isOwned = !isPart;
        const Type& pointer = made.object.pointer;
        made.kind = pointer.resolved + (!isDerived ? " from " + maker.key()
                                        : isPart   ? " part"
                                                   : " derived");
        m_live.push_back(made);
        if (isStandard(pointer) || (pointer.base != BaseType::Record && !isPart))
            return;
        Spot spot = spotAt(setting, {resource->id, step.id, made.kind});
        spot.isSettable = !isDerived && isHeld;
        add(std::move(spot), made);
    }

    void noticeWalk(const Tracked& walker, const Step& step)
    {
        if (!m_loop)
            return;
        const std::string& loop = (*m_loop->sequence)[m_loop->index].id;
        const Position end{Anchor::EndOfFirstChild, loop};
        const auto isTheSame = [&](const Spot& spot) {
            return spot.site.subject == walker.object.id;
        };
        std::erase_if(m_spots, isTheSame);
        add({.site = {walker.object.id, step.id, walker.object.pointer.resolved + " on a walk"},
             .first = end,
             .last = end,
             .isOnWalk = true},
            walker);
    }

    Spot spotAt(const Setting& setting, Site site) const
    {
        const Sequence& sequence = *setting.sequence;
        const auto next =
            std::find_if_not(sequence.begin() + static_cast<std::ptrdiff_t>(setting.index) + 1,
                             sequence.end(), isOptional);
        Spot spot{std::move(site),
                  {Anchor::After, sequence[setting.index].id},
                  next == sequence.end() ? setting.end : Position{Anchor::Before, next->id}};
        for (const Tracked& each : m_live) {
            spot.objects.push_back(each.object);
            spot.objects.back().isFrozen = true;
        }
        return spot;
    }

    void add(Spot spot, const Tracked& subject)
    {
        for (Spot& earlier : m_spots)
            earlier.isEarly = earlier.isEarly || earlier.site.subject == subject.object.id;
        spot.isReadOnly = subject.isReadOnly;
        spot.isOwned = subject.isOwned;
        spot.objects.clear();
        for (const Tracked& each : m_live) {
            if (each.object.id == subject.object.id)
                continue;
            const auto isPartOfIt = [&](const Tracked& other) {
                return std::ranges::count(other.wholes, each.object.id) > 0;
            };
            // An iterator is no use without its container.
            const bool isCookie = subject.object.pointer.base == BaseType::Void;
            spot.objects.push_back(each.object);
            spot.objects.back().isFrozen =
                each.isReadOnly || (!isCookie && std::ranges::any_of(m_live, isPartOfIt));
        }
        spot.objects.push_back(subject.object);
        m_spots.push_back(std::move(spot));
    }

    const Catalogue& m_catalogue;
    const Plan& m_plan;
    std::vector<Tracked> m_live;
    std::vector<Spot> m_spots;
    std::optional<Setting> m_loop; // the outermost that is open, inside the current optional step
    int m_level = 0;
};

} // namespace

std::vector<Spot> spotsOf(const Catalogue& catalogue, const Plan& plan)
{
    return Survey(catalogue, plan).run();
}

} // namespace assay
