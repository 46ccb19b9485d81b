#include "engine/static_gates/input_flow.h"

#include "engine/static_gates/input_origin.h"
#include "engine/static_gates/jvm/java_calls.h"
#include "engine/static_gates/lifted_marks.h"
#include "engine/static_gates/paths/teardown.h"
#include "engine/static_gates/standard_headers.h"

namespace assay {
namespace {

class Tracer {
public:
    explicit Tracer(const PlanIndex& index) : m_index(index) {}

    // What is set in a loop also reaches the steps before it, on the next turn: hence two passes.
    InputFlow run() &&
    {
        for (const Step* step : m_index.steps()) {
            if (readsInput(*step) && !isLibraryCall(*step))
                passOn(*step);
        }
        for (const Step* step : m_index.steps()) {
            if (isLibraryCall(*step) && readsInput(*step) &&
                !markerOf(*step->call(), mark::withoutInput))
                ++m_flow.callsFed;
        }
        for (const Slice& slice : m_index.plan().slices) {
            if (slice.origin == SliceOrigin::Piece)
                m_flow.slicesRead.insert(m_index.slice(slice.source));
        }
        return std::move(m_flow);
    }

private:
    using Carriers = std::unordered_map<std::string_view, std::size_t>; // from which step on

    bool isLibraryCall(const Step& step) const
    {
        const auto site = m_index.site(&step);
        if (!site)
            return step.call() != nullptr;
        if (m_index.isOnJvm())
            return entersJavaLibrary(m_index, *site);
        return isPublicHeader(m_index.plan().target, site->function.header) ||
               !isStandardHeader(site->function.header);
    }

    bool readsInput(const Step& step)
    {
        bool reads = false;
        for (const Value* value : valuesOf(step))
            reads = isInput(*value, m_index.orderOf(step)) || reads;
        return reads;
    }

    bool isInput(const Value& value, std::size_t order)
    {
        const Stub* stub = stubOf(value) ? m_index.stub(*stubOf(value)) : nullptr;
        const Slice* slice = stub && stub->use == CallbackUse::Supply ? m_index.slice(stub->source)
                                                                      : sliceBehind(m_index, value);
        if (slice)
            m_flow.slicesRead.insert(slice);
        const auto carries = [&](const Carriers& carriers, const std::string* id) {
            const auto found = id ? carriers.find(*id) : carriers.end();
            return found != carriers.end() && found->second < order;
        };
        return (slice ? isFromFuzzer(m_index, slice) : sliceOf(value) != nullptr) ||
               carries(m_resources, resourceOf(value)) || carries(m_scratch, scratchOf(value)) ||
               carries(m_results, stepOf(value));
    }

    void passOn(const Step& step)
    {
        const Step* loop = m_index.loopAround(step);
        const std::size_t from = m_index.orderOf(loop ? *loop : step);
        const auto fill = [&](const Value& target) {
            if (const std::string* id = resourceOf(target))
                m_resources.emplace(*id, from);
            if (const std::string* id = scratchOf(target))
                m_scratch.emplace(*id, from);
        };
        if (const auto* assign = std::get_if<Assign>(&step.action))
            m_resources.emplace(assign->target.resource, from);
        if (const auto* put = std::get_if<Put>(&step.action))
            fill(put->target);
        if (const Call* call = step.call()) {
            m_resources.emplace(call->binds, from);
            m_results.emplace(step.id, from);
            for (const Argument& argument : call->arguments)
                fill(argument.value);
        }
    }

    const PlanIndex& m_index;
    InputFlow m_flow;
    Carriers m_resources;
    Carriers m_scratch;
    Carriers m_results;
};

} // namespace

InputFlow inputFlowOf(const PlanIndex& index)
{
    return Tracer(index).run();
}

} // namespace assay
