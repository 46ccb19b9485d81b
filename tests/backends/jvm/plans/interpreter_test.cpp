#include "app/wiring/wiring.h"
#include "engine/explain/draws.h"
#include "engine/interpret/interpreter.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/device.h"
#include "tests/support/failure.h"
#include "tests/support/java_probe.h"
#include "tests/support/planted_jar.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace assay::test {
namespace {

using namespace value;
using Inputs = std::vector<std::string>;

struct ProbeStage {
    ScratchFolder folder;
    Target target = JavaProbe::get().aimed(JavaSketch().plan).target;
    Backends backends = backendsFor(wireBackends(), target);
    BuiltLibrary library = backends.toolchain->buildLibrary(target, {}, folder / "cache", 1, {});
    Api api;
    std::unique_ptr<Stage> stage =
        backends.interpreter->prepare(library, {api, {}}, folder.path(), backends, {});

    static const ProbeStage& get()
    {
        static const ProbeStage probe;
        return probe;
    }
};

Tryout triedOn(const Plan& plan, const Inputs& inputs, Seconds timeEach = Seconds(30))
{
    Candidate candidate{plan, {}, Seconds(600), timeEach, 10, "take"};
    for (std::size_t input = 0; input < inputs.size(); ++input)
        candidate.runs.push_back({input});
    return ProbeStage::get().stage->tryOut({&candidate, 1}, inputs, {}).front();
}

Plan trapPlan(const std::string& method)
{
    JavaSketch sketch;
    sketch.plan.slices = {{.id = "input", .remainder = true}};
    sketch.plan.body = {sketch.call("start", probeFunction("void", "Log.start")),
                        sketch.call("trap",
                                    probeFunction("int", "Traps." + method, {{"byte[]", "input"}}),
                                    {Input{"input"}})};
    return sketch.plan;
}

Sequence numberSteps(JavaSketch& sketch)
{
    const std::string log = "org.example.probe.Log.";
    const std::vector<Slice> slices{
        {.id = "first", .kind = SliceKind::U8},
        {.id = "salted", .kind = SliceKind::U32, .origin = SliceOrigin::Hash, .salt = 7},
        {.id = "wide", .kind = SliceKind::U64, .origin = SliceOrigin::Hash},
        {.id = "next", .kind = SliceKind::U16, .origin = SliceOrigin::Hash},
        {.id = "few",
         .kind = SliceKind::U8,
         .origin = SliceOrigin::Hash,
         .salt = 2,
         .sparse = true},
        {.id = "window", .maxLength = 9, .origin = SliceOrigin::Window, .salt = 4'000'000'000}};
    sketch.plan.slices = slices;
    return {sketch.show("long", Input{"salted"}),
            sketch.show("long", Input{"wide"}),
            sketch.show("long", Input{"next"}),
            sketch.show("long", Input{"few"}),
            sketch.show("byte[]", Input{"window"}),
            sketch.show("byte", Input{"first"}),
            sketch.show("boolean", Input{"first"}),
            sketch.show("char", Number{"0x41"}),
            sketch.show("float", Number{"-1.5"}),
            sketch.show("java.lang.Integer", Bounded{"wide", -3, 3}),
            sketch.show("java.lang.Object", Number{"5000000000"}),
            sketch.show("int", Flags{"first", {log + "LOW", log + "HIGH"}}),
            sketch.show("Log.Mode", OneOf{"next", {log + "Mode.FAST", "SAFE", "null"}}),
            sketch.show("java.lang.Class<?>", Constant{"int[].class"}),
            sketch.call("pair",
                        probeFunction("void", "Log.pair",
                                      {{"java.lang.Class<java.lang.Object>", "type"},
                                       {"java.lang.Object", "value"}}),
                        {Constant{"java.lang.String.class"}, Text{"x"}})};
}

Sequence byteSteps(JavaSketch& sketch)
{
    Plan& plan = sketch.plan;
    plan.slices.insert(
        plan.slices.end(),
        {{.id = "head", .kind = SliceKind::CString, .maxLength = 2},
         {.id = "class", .remainder = true},
         {.id = "word",
          .origin = SliceOrigin::Sample,
          .salt = 3,
          .samples = {"a\\u0022", "\xff\n"}},
         {.id = "piece", .origin = SliceOrigin::Piece, .source = "class"},
         {.id = "each", .kind = SliceKind::U8, .origin = SliceOrigin::Turn, .salt = 5}});
    plan.scratch = {
        {.id = "in", .kind = ScratchKind::Stream, .startsFrom = "class"},
        {.id = "out", .kind = ScratchKind::Stream},
        {.id = "org", .kind = ScratchKind::Path, .startsFrom = "head"},
        {.id = "full", .kind = ScratchKind::Filled, .capacity = 5, .startsFrom = "head"},
        {.id = "room", .capacity = 3}};
    return {sketch.show("byte[]", Input{"class"}),
            sketch.show("byte[]", Input{"class"}),
            sketch.show("java.lang.CharSequence", Input{"head"}),
            sketch.show("java.lang.String", Null{}),
            sketch.show("java.lang.String", Text{"\"é😀\\u0022\n"}),
            sketch.show("java.lang.String[]", Default{}),
            sketch.show("java.lang.String[]", Input{"head"}),
            sketch.show("byte[]", Input{"word"}),
            sketch.show("java.io.Reader", Input{"class"}),
            sketch.show("java.nio.channels.SeekableByteChannel", Input{"class"}),
            sketch.show("java.io.Writer", value::Scratch{"out"}),
            sketch.show("java.nio.file.Path", value::Scratch{"org"}),
            sketch.show("byte[]", value::Scratch{"full"}),
            sketch.show("java.nio.ByteBuffer", value::Scratch{"room"}),
            sketch.call("chars",
                        probeFunction("void", "Log.show", {{"char[]", "value"}, {"int", "length"}}),
                        {Input{"class"}, LengthOf{"class"}}),
            loop("pieces", 4,
                 {advanceStep("cut", "piece", Bounded{"each", 1, 3}),
                  sketch.show("java.lang.String", Input{"piece"}),
                  sketch.show("java.io.InputStream", value::Scratch{"in"}),
                  optionalStep("often", {sketch.show("int", TurnOf{"pieces"})}),
                  when("done", condition::Compare{ResultOf{"cut"}, Comparison::Equal, Number{"1"}},
                       {leave("stop", ExitScope::Loop)})})};
}

Sequence objectSteps(JavaSketch& sketch)
{
    const value::Resource doc{"doc"};
    sketch.resource("doc", "Doc");
    sketch.resource("part", "java.lang.Object");
    sketch.resource("letter", "java.lang.String");
    const Function add =
        probeFunction("boolean", "java.util.List.add",
                      {{"java.util.List", "self"}, {"java.lang.Object", "element"}});
    const Function get = probeFunction("java.lang.Object", "java.util.function.Supplier.get",
                                       {{"java.util.function.Supplier", "self"}});
    const Sequence turn{
        sketch.call("more", probeFunction("java.lang.Object", "Doc.next", {{"Doc", "self"}}), {doc})
            .binds("part")
            .guardedBy("doc"),
        when("end", condition::NotCreated{"part"}, {leave("drained", ExitScope::Loop)}),
        putStep("narrow", value::Resource{"letter"}, value::Resource{"part"}),
        sketch.call("add", add, {doc, value::Resource{"letter"}}).guardedBy("letter")};
    return {attemptStep(
                "attempt",
                {sketch
                     .call("open", probeFunction("Doc", "Doc.Doc", {{"byte[]", "input"}}),
                           {Input{"class"}})
                     .binds("doc"),
                 loop("drain", 100, turn), sketch.call("bridged", get, {doc}),
                 sketch.call("close", probeFunction("void", "Doc.close", {{"Doc", "self"}}), {doc})
                     .destroys("doc")
                     .guardedBy("doc")},
                {"org.example.probe.Doc$Truncated", "org.example.probe.Doc.Refusal",
                 "java.sql.SQLException"}),
            sketch.show("boolean", ResultOf{"attempt"})};
}

// Every construct, and so many optional steps that one method could not hold them.
Plan planOfEverything()
{
    JavaSketch sketch;
    Sequence body{sketch.call("start", probeFunction("void", "Log.start"))};
    for (const auto steps : {numberSteps, byteSteps, objectSteps})
        std::ranges::move(steps(sketch), std::back_inserter(body));
    for (std::uint32_t salt = 100; salt < 500; ++salt) {
        Sequence steps;
        while (steps.size() < 6)
            steps.push_back(sketch.show("java.lang.Integer", Bounded{"salted", 0, salt}));
        body.push_back(optionalStep(fmt::format("extra{}", salt), steps, 100, salt));
    }
    body.push_back(sketch.call("take", probeFunction("java.lang.String", "Log.take")));
    sketch.plan.body = body;
    sketch.plan.notes = "C:\\users \\u000a } */ é";
    return sketch.plan;
}

TEST_CASE("the JVM's interpreter and the emitted harness make the same calls with the same values" *
          doctest::skip(!hasJava()))
{
    const ProbeStage& probe = ProbeStage::get();
    const Plan plan = planOfEverything();
    const Inputs inputs{"\x03hdab1c", "xyz!refused", "\xfeokab!cd", "1",
                        "éé and more than sixteen bytes"};
    const Emitted emitted = emitPlan(plan, probe.backends);
    const ScratchFolder folder;
    const Program program = probe.backends.toolchain->buildProgram(
        probe.library, emitted.harness, {{emitted.replayDriver}}, folder / "built", {});
    Command replay{.arguments = {program.file}, .workFolder = folder.path()};
    for (const std::string& input : inputs)
        writeFile(folder / replay.arguments.emplace_back(std::to_string(replay.arguments.size())),
                  input);
    const RunResult replayed = probe.backends.device->run(replay, {});
    REQUIRE_MESSAGE(replayed.succeeded(), replayed.errors);

    const Tryout tryout = triedOn(plan, inputs);
    REQUIRE_MESSAGE(!tryout.refusal, inWords(tryout.refusal.value_or(Message())));
    REQUIRE(tryout.written.size() == inputs.size());
    CHECK(fmt::format("{}\n", fmt::join(tryout.written, "\n")) == replayed.output);

    const std::string& log = tryout.written.front();
    CHECK(log == Mentioning("byte=3;boolean=true;char=65;float=-1.5;"));
    CHECK(log == Mentioning("Object=5000000000;int=65;"));
    CHECK(log == Mentioning("bytes=ab1c;bytes=ab1c;CharSequence=hd;String=null;"
                            "String=\"<233><55357><56832>\\u0022~;Strings=[];Strings=[hd];"));
    CHECK(log == Mentioning("channel=4;Writer=true;Path=2;bytes=hdhdh;ByteBuffer=3;chars=ab1c;"));
    CHECK(log == Mentioning("closed=3;boolean=false;"));
    CHECK(tryout.written[2] == Mentioning("closed=2;boolean=true;"));
    CHECK(tryout.steps.at("open").runs == 5);
    CHECK(tryout.steps.at("open").successes == 4);

    // The draws are those of a harness in C.
    const std::string& longest = inputs.back();
    InputDraws draws(longest);
    std::string drawn;
    for (const Slice& slice : std::span(plan.slices).subspan(1, 4))
        drawn += fmt::format("long={};", static_cast<std::int64_t>(draws.numberOf(slice)));
    CHECK(tryout.written.back().starts_with(drawn));
    const auto [offset, length] = InputDraws(inputs[1]).windowOf(*plan.slice("window"));
    CHECK(tryout.written[1] == Mentioning("bytes=" + inputs[1].substr(offset, length) + ";byte="));

    const Itinerary itinerary{inputs, {0, 1, 2}, Seconds(30)};
    const TrackedRun interpreted = probe.stage->track(plan, itinerary, {});
    const TrackedRun built = probe.stage->trackBuilt(program, itinerary, {}).value_or(TrackedRun());
    REQUIRE(built.footprints.size() == 3);
    CHECK(std::ranges::equal(interpreted.footprints, built.footprints, {}, &Footprint::edges,
                             &Footprint::edges));
    CHECK(built.footprints[0].edges != built.footprints[1].edges);
}

TEST_CASE("the JVM's interpreter goes on after an exception, exhaustion, a hang and an exit" *
          doctest::skip(!hasJava()))
{
    const Plan plan = trapPlan("spring");
    const Tryout tryout = triedOn(plan, {"", "deep", "huge", "hang", "fine"}, Seconds(1));
    std::vector<std::string> kinds;
    for (const Mishap& mishap : tryout.mishaps) {
        CHECK(mishap.run.input == kinds.size());
        CHECK(mishap.step == "trap");
        CHECK(mishap.report.text == Mentioning("org.example.probe.Traps.spring"));
        kinds.push_back(mishap.report.kind);
    }
    CHECK(kinds == Inputs{"java.lang.ArrayIndexOutOfBoundsException",
                          "java.lang.StackOverflowError", "java.lang.OutOfMemoryError", "timeout"});
    CHECK(tryout.runs == 1);

    const Tryout ended = triedOn(plan, {"fine", "exit"});
    REQUIRE(ended.mishaps.size() == 1);
    CHECK(ended.mishaps.front().report.kind == "fuzz-target-exited");
    CHECK(ended.mishaps.front().run.input == 1);
    CHECK(ended.mishaps.front().step == "trap");

    const Tryout anew = triedOn(plan, {"fine"});
    CHECK(anew.edges == tryout.edges);
    REQUIRE_FALSE(anew.edges.empty());
    CHECK(anew.edges.back() < ProbeStage::get().stage->edgeCount());
}

TEST_CASE("the JVM's interpreter refuses a plan that calls what the library lacks" *
          doctest::skip(!hasJava()))
{
    const Tryout tryout = triedOn(trapPlan("absent"), {"x"});
    CHECK(inWords(tryout.refusal.value_or(Message())) == Mentioning("Traps.absent"));
    CHECK(triedOn(trapPlan("guarded"), {"x"}).runs == 1);
}

TEST_CASE("a campaign on the JVM's interpreter follows edges to a fault" *
          doctest::skip(!hasJava()))
{
    const FuzzRequest request{
        .time = Seconds(600), .seed = 1, .corpus = {"abcd"}, .mostExecutions = 60000};
    const FuzzRun run = ProbeStage::get().stage->fuzz(trapPlan("guarded"), request, {});
    CHECK(run.executions == request.mostExecutions);
    CHECK(run.coverageGrew == true);
    REQUIRE(run.reports.size() == 1);
    CHECK(run.reports.front().kind == "java.lang.ArithmeticException");
    CHECK(run.reports.front().input.value_or("").starts_with("key7"));
}

} // namespace
} // namespace assay::test
