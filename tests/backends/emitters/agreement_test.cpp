// The emitter shares guards, drops stores and narrows scopes. None of that may change what runs.
#include "model/match.h"
#include "tests/support/probe_library.h"

#include <doctest/doctest.h>
#include <random>

namespace assay::test {
namespace {

constexpr std::array resources{"first", "second", "found", "state"};
constexpr std::array switches{"0", "1", "2"}; // each names a byte of the input

class RandomSteps {
public:
    explicit RandomSteps(unsigned seed) : m_random(seed) {}

    Sequence sequence(std::size_t length, int depth, bool inLoop)
    {
        Sequence steps;
        while (steps.size() < length)
            steps.push_back(depth > 0 && below(4) == 0 ? compound(depth - 1, inLoop) : call());
        return steps;
    }

private:
    std::size_t below(std::size_t limit) { return m_random() % limit; }
    std::string id() { return std::to_string(++m_steps); }
    const char* resource() { return resources[below(resources.size())]; }
    Value bit() { return value::Input{switches[below(switches.size())]}; }

    CallBuilder bareCall()
    {
        const std::string name = id();
        const value::Resource state{"state"};
        switch (below(9)) {
        case 0:
        case 1:
            return probe("doc_lend", {bit()}, name).binds(resources[below(2)]);
        case 2:
            return probe("doc_find", {bit(), bit(), value::Resource{"found"}}, name).binds("found");
        case 3:
            return below(2) == 0 ? probe("stream_init", {state, bit()}, name).binds("state")
                                 : probe("stream_clear", {state}, name).binds("state");
        case 4:
            return probe("note", {value::Number{name}}, name).destroys(resource());
        default:
            return probe("note", {value::Number{name}}, name);
        }
    }

    Step call()
    {
        CallBuilder made = bareCall();
        for (std::size_t guards = below(3); guards > 0; --guards)
            made.guardedBy(resource());
        return made;
    }

    Step compound(int depth, bool inLoop)
    {
        const std::string name = id();
        if (below(3) == 0)
            return loop(name, 3, sequence(5, depth, true));
        Sequence then = sequence(1 + below(3), depth, inLoop);
        if (inLoop && below(2) == 0)
            then.push_back(leave(id(), below(8) == 0 ? ExitScope::Harness : ExitScope::Loop));
        const Sequence otherwise = sequence(below(2), depth, inLoop);
        return below(2) == 0 ? when(name, condition::Created{resource()}, then, otherwise)
                             : when(name, condition::NotCreated{resource()}, then, otherwise);
    }

    std::mt19937 m_random;
    int m_steps = 0;
};

// Runs such steps in the plainest way.
struct Interpreter {
    std::string input;
    std::map<std::string, bool> created;
    std::string printed;

    bool isSet(const Call& call, std::size_t argument) const
    {
        return input.at(std::stoul(*sliceOf(call.arguments[argument].value))) != 0;
    }

    void perform(const std::string& id, const Call& call)
    {
        if (!std::ranges::all_of(call.guards, [&](const auto& each) { return created[each]; }))
            return;
        if (call.function == "note")
            printed += id + ";";
        else if (call.function == "doc_lend")
            created[call.binds] = isSet(call, 0);
        else if (call.function == "doc_find")
            created[call.binds] = isSet(call, 0) && !isSet(call, 1);
        else
            created[call.binds] = call.function == "stream_clear" || isSet(call, 1);
        created[call.destroys] = false;
    }

    std::optional<ExitScope> run(const Sequence& steps)
    {
        std::optional<ExitScope> left;
        for (auto step = steps.begin(); step != steps.end() && !left; ++step) {
            match(
                step->action, [&](const Call& call) { perform(step->id, call); },
                [&](const Choice& choice) {
                    const auto* test = std::get_if<condition::Created>(&choice.when);
                    const bool holds =
                        test ? created[test->resource]
                             : !created[std::get<condition::NotCreated>(choice.when).resource];
                    left = run(holds ? choice.then : choice.otherwise);
                },
                [&](const Loop& loop) {
                    for (int turn = 0; turn < loop.maxTurns && !left; ++turn)
                        left = run(loop.body);
                    if (left == ExitScope::Loop)
                        left.reset();
                },
                [&](const Exit& exit) { left = exit.scope; }, [](const auto&) {});
        }
        return left;
    }
};

TEST_CASE("random trees of guarded calls run as a plain interpreter runs them")
{
    const ProbeLibrary library;
    for (unsigned seed = 0; seed < 8; ++seed) {
        PlanBuilder builder = library.plan();
        for (const char* name : switches)
            builder.input(name, SliceKind::U8);
        const Plan plan = builder.resource("first", "doc *")
                              .resource("second", "doc *")
                              .resource("found", "doc *", Storage::OutParam)
                              .resource("state", "stream", Storage::Inline)
                              .body(RandomSteps(seed).sequence(8 + seed * 12, 3, false));

        std::vector<std::string> inputs;
        std::string expected;
        for (char bits = 0; bits < 8; ++bits) {
            Interpreter interpreter{{char(bits & 1), char(bits >> 1 & 1), char(bits >> 2)}};
            interpreter.run(plan.body);
            inputs.push_back(interpreter.input);
            expected += interpreter.printed;
        }
        CHECK_MESSAGE(library.run(plan, inputs) == expected, seed);
    }
}

} // namespace
} // namespace assay::test
