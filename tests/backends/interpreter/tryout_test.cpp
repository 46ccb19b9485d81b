#include "engine/run/stack_names.h"
#include "tests/support/staged_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

constexpr const char* header = R"(
typedef struct doc doc;
doc *doc_parse(const char *bytes, size_t count);
void doc_free(doc *freed);
void misbehave(const char *bytes, size_t count);
void set_up(void);
void remember(void);
void show(void (*visit)(const char *bytes, size_t count));
void count_into(int *first);
int never_defined(int number);
#define GONE_WRONG(number) (no_such_function(number))
)";

constexpr const char* source = R"(
void *volatile kept;
doc *doc_parse(const char *bytes, size_t count) {
  puts("noise");
  if (count > 1 && bytes[1] == '?') kept = NULL;
  return count > 0 && *bytes == '!' ? NULL : malloc(1);
}
void doc_free(doc *freed) { free(freed); }
void misbehave(const char *bytes, size_t count) {
  volatile int large = 2147483647;
  switch (count > 0 ? *bytes : 0) {
  case 'o': large = bytes[count]; break;
  case 'n': large = *(int *)kept; break;
  case 'a': assert(count == 0); break;
  case 'e': exit(0);
  case 'q': _exit(0);
  case 't': while (large) {} break;
  case 's': sleep(100); break;
  case 'm': kept = malloc(100 << 20); break;
  case 'r': for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20);
  case 'd': open("/dev/null", O_RDONLY); break;
  case 'l': kept = malloc(9); kept = NULL; break;
  case 'u': large += 1; break;
  case 'f': {
    struct { int status; int *found; } *result = malloc(sizeof *result);
    int *zeroes = calloc(2, sizeof *zeroes);
    kept = result;
    kept = zeroes;
    assert(((volatile int *)zeroes)[1] == 0);
    if (*(volatile int *)&result->status == 0) large = **(int *volatile *)&result->found;
    free(zeroes);
    free(result);
    kept = NULL;
    break;
  }
  case 'w': *(char *)bytes = 0; break;
  }
}
void set_up(void) {
  static FILE *volatile file;
  if (!file) file = fopen("/dev/null", "r");
}
void remember(void) {
  static void **volatile last;
  void **next = malloc(sizeof *next);
  *next = last;
  last = next;
}
void show(void (*visit)(const char *bytes, size_t count)) {
  char *bytes = calloc(4, 1);
  visit(bytes, 5);
  free(bytes);
}
void count_into(int *first) { first[1] = 1; }
)";

const StagedLibrary& library()
{
    static const StagedLibrary staged(header, source);
    return staged;
}

const Stage& stage()
{
    static const std::unique_ptr<Stage> prepared = library().prepare();
    return *prepared;
}

const std::vector<Value> wholeInput{value::Input{"input"}, value::LengthOf{"input"}};

Plan planOf(Sequence body)
{
    return library().plan().input("input", SliceKind::Bytes).resource("doc", "doc *").body(body);
}

Step parse()
{
    return library().call("parse", "doc_parse", wholeInput).binds("doc");
}

Step release()
{
    return library()
        .call("free", "doc_free", {value::Resource{"doc"}})
        .destroys("doc")
        .guardedBy("doc");
}

Plan misbehaving()
{
    return planOf({parse(), library().call("bad", "misbehave", wholeInput), release()});
}

Tryout tried(const Plan& plan, const std::vector<std::string>& inputs)
{
    return tryOne(stage(), candidateFor(plan, inputs.size()), inputs);
}

Stack stackOf(const Mishap& mishap)
{
    StackNames names(*library().backends().toolchain, stage().program());
    names.learn({&mishap.report, 1}, {});
    return names.named(mishap.report.stack);
}

} // namespace

TEST_CASE("a tryout counts runs, successes and edges, and names the runs that found them")
{
    const Tryout tryout = tried(planOf({parse(), release()}), {"ab", "cd", "!b", "a?"});
    CHECK(tryout.runs == 4);
    CHECK(tryout.mishaps.empty());
    CHECK(tryout.steps.at("parse").runs == 4);
    CHECK(tryout.steps.at("parse").successes == 3);
    CHECK(tryout.steps.at("parse").succeededIn == std::vector<Run>{{0}, {1}, {3}});
    CHECK(tryout.steps.at("free").runs == 3);
    CHECK(tryout.finders == std::vector<Run>{{0}, {2}, {3}});
    CHECK(std::ranges::is_sorted(tryout.edges));
    CHECK(tryout.edges.back() < stage().edgeCount());
    CHECK(tried(planOf({parse(), release()}), {"ab"}).edges.size() < tryout.edges.size());
}

TEST_CASE("each kind of mishap has its harm, its run and its step")
{
    const std::tuple<const char*, const char*, Harm> cases[] = {
        {"o", "heap-buffer-overflow", Harm::Overflow},
        {"n", "SEGV", Harm::NullAccess},
        {"a", "ABRT", Harm::Other},
        {"e", "fuzz-target-exited", Harm::Other},
        {"q", "exit", Harm::Other},
        {"m", "out-of-memory", Harm::Exhaustion},
        {"r", "out-of-memory", Harm::Exhaustion},
        {"d", "descriptor-leak", Harm::Leak},
        {"l", "memory-leak", Harm::Leak}};
    Plan plan = misbehaving();
    plan.knobs.mallocLimitMb = 50;
    plan.knobs.rssLimitMb = 150;
    for (const auto& [input, kind, harm] : cases) {
        const Tryout tryout = tried(plan, {"fine", input, "never run"});
        INFO(std::string(input));
        REQUIRE(tryout.mishaps.size() == 1);
        CHECK(tryout.runs == 1);
        CHECK(tryout.mishaps[0].report.kind == std::string(kind));
        CHECK(tryout.mishaps[0].report.harm == harm);
        CHECK(tryout.mishaps[0].run == Run{1});
        CHECK(tryout.mishaps[0].step == "bad");
    }
    CHECK(tried(plan, {"w"}).mishaps.at(0).report.harm == Harm::InputOverwritten);
}

TEST_CASE("under another roll, memory that was never set does not read as an error")
{
    Candidate candidate = candidateFor(misbehaving(), 1);
    candidate.runs = {{0, 0}, {0, 1}, {0, 2}, {0, 3}};
    const Tryout tryout = tryOne(stage(), candidate, std::vector<std::string>{"f"});
    REQUIRE(tryout.mishaps.size() == 1);
    CHECK(tryout.mishaps[0].run.roll != 0);
    CHECK(tryout.mishaps[0].report.kind == "SEGV");
}

TEST_CASE("a run that spins or sleeps is a timeout, and the next run goes on")
{
    Candidate candidate = candidateFor(misbehaving(), 3);
    candidate.timeEach = Seconds(0.1);
    candidate.mostMishaps = 3;
    const Tryout tryout = tryOne(stage(), candidate, std::vector<std::string>{"t", "s", "fine"});
    REQUIRE(tryout.mishaps.size() == 2);
    CHECK(tryout.mishaps[0].report.kind == "timeout");
    CHECK(tryout.mishaps[1].report.kind == "timeout");
    CHECK(tryout.runs == 1);
}

TEST_CASE("a handle that is never released leaks, at the step that made it")
{
    const Tryout tryout =
        tried(planOf({library().call("keep", "set_up", {}), parse()}), {"!", "leaks"});
    REQUIRE(tryout.mishaps.size() == 1);
    CHECK(tryout.mishaps[0].report.harm == Harm::Leak);
    CHECK(tryout.mishaps[0].step == "parse");
    CHECK(stackOf(tryout.mishaps[0]).top()->frame.function == "doc_parse");
}

TEST_CASE("start-up, a growing cache and undefined behaviour are no mishaps")
{
    const Plan plan =
        planOf({library().call("once", "set_up", {}), library().call("cache", "remember", {}),
                library().call("bad", "misbehave", wholeInput)});
    const Tryout tryout = tried(plan, std::vector<std::string>(8, "u"));
    CHECK(tryout.mishaps.empty());
    CHECK(tryout.steps.at("cache").runs == 8);
}

TEST_CASE("a cache that was ruled out does not hide another step's leak")
{
    const Plan plan = planOf(
        {library().call("cache", "remember", {}), library().call("bad", "misbehave", wholeInput)});
    const Tryout tryout = tried(plan, {"1", "2", "3", "4", "5", "l"});
    REQUIRE(tryout.mishaps.size() == 1);
    CHECK(tryout.mishaps[0].step == "bad");
}

TEST_CASE("a stack tells a fault in a stub from one in the library")
{
    Plan plan = planOf({library().call("show", "show", {value::Callback{"visit"}})});
    Function signature = library().api().callbacks.at(0);
    signature.contract = {
        {{claim::Length{signature.parameters[0].name, signature.parameters[1].name}}}};
    plan.stubs = {{.id = "visit", .signature = signature}};
    CHECK(stackOf(tried(plan, {""}).mishaps.at(0)).startsIn(Owner::Harness));

    const Mishap past =
        tried(planOf({library().call("count", "count_into", {value::Out{}})}), {""}).mishaps.at(0);
    CHECK(past.report.harm == Harm::Overflow);
    CHECK(stackOf(past).startsIn(Owner::Library));
}

TEST_CASE("a roll changes the draws, and an optional step runs when it is taken")
{
    Candidate candidate =
        candidateFor(planOf({when("maybe", condition::Sometimes{4, 7}, {parse(), release()})}), 0);
    for (std::uint32_t roll = 0; roll < 200; ++roll)
        candidate.runs.push_back({0, roll});
    const std::vector<std::string> inputs{"same"};
    const Tryout tryout = tryOne(stage(), candidate, inputs);
    CHECK(tryout.steps.at("maybe").runs == tryout.steps.at("parse").runs);
    CHECK(tryout.steps.at("maybe").runs > 25);
    CHECK(tryout.steps.at("maybe").runs < 75);
    CHECK(tryOne(stage(), candidate, inputs).steps.at("maybe").succeededIn ==
          tryout.steps.at("maybe").succeededIn);
}

TEST_CASE("a function that does not link is unusable, and only its plan is refused")
{
    CHECK(stage().unusable().contains("never_defined"));
    CHECK_FALSE(stage().unusable().contains("doc_parse"));

    Plan raw = planOf({});
    raw.rawBlocks = {{.id = "raw", .code = ";"}};
    const std::vector<Candidate> candidates{
        candidateFor(planOf({library().call("gone", "never_defined", {value::Number{"1"}})}), 1),
        candidateFor(planOf({parse(), release()}), 1), candidateFor(raw, 1)};
    const std::vector<Tryout> tryouts = stage().tryOut(candidates, std::vector<std::string>(1), {});
    CHECK(tryouts[0].refusal);
    CHECK(tryouts[1].runs == 1);
    CHECK(tryouts[2].refusal);
    CHECK_THROWS_AS(stage().fuzz(raw, {}, {}), EmitRefused);
}

TEST_CASE("a call that does not compile is left out, and a plan's text stays out of the source")
{
    Plan plan =
        planOf({library().call("odd", "never_defined", {value::Constant{"0); } oops {("}})});
    plan.functions["GONE_WRONG"] =
        test::function("int", "GONE_WRONG", {{"int", "number"}}, Role::Query);
    const std::unique_ptr<Stage> prepared = library().prepare({&plan, 1});
    CHECK(inWords(prepared->unusable().at("GONE_WRONG")).find("no_such_function") !=
          std::string::npos);
    CHECK(readText(prepared->program().harnessSource).find("oops") == std::string::npos);
}

TEST_CASE("the same program fuzzes a plan, and drops inputs that are too short")
{
    Plan plan = misbehaving();
    const FuzzRequest request{.time = Seconds(20), .seed = 1, .corpus = {"o"}, .mostExecutions = 2};
    const FuzzRun crashed = stage().fuzz(plan, request, {});
    REQUIRE(crashed.reports.size() == 1);
    CHECK(crashed.reports[0].harm == Harm::Overflow);
    CHECK(crashed.reports[0].input == "o");

    plan.knobs.minLength = 2;
    CHECK(stage().fuzz(plan, request, {}).reports.empty());

    const FuzzRun clean = stage().fuzz(
        planOf({parse(), release()}), {.time = Seconds(20), .seed = 1, .mostExecutions = 2000}, {});
    CHECK(clean.executions >= 2000);
    CHECK(clean.reports.empty());
    CHECK_FALSE(clean.edges.empty());
}

} // namespace assay::test
