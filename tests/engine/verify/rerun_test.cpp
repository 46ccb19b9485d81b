#include "engine/certify/certify.h"
#include "engine/run/device.h"
#include "engine/verify/hazards.h"
#include "tests/engine/verify/filed_certificate.h"
#include "tests/support/failure.h"
#include "tests/support/plan_builder.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using FlagList = std::vector<std::string>;

Plan planFor(const Path& library)
{
    writeFile(library / "first.h", "int first(const char* text);\n");
    writeFile(library / "first.c",
              "#include \"first.h\"\nint first(const char* text) { return text[0] == 'a'; }\n");
    writeFile(library / "seeds/a", "a");
    Function first = function("int", "first", {{"const char *", "text"}}, Role::Consume);
    first.header = "first.h";
    return PlanBuilder("first")
        .target({.name = "first",
                 .publicHeaders = {"first.h"},
                 .includeDirs = {library},
                 .sources = {library / "first.c"},
                 .seedDirs = {library / "seeds"}})
        .declare({first})
        .input("in", SliceKind::CString)
        .body({CallBuilder("first", first, {value::Input{"in"}})});
}

std::size_t hazardsIn(const FlagList& cflags, const FlagList& linkLibs = {})
{
    const Plan plan{.target = {.cflags = cflags, .linkLibs = linkLibs}};
    return hazardsOf(plan, {}, {"/lib/listed.a"}).size();
}

TEST_CASE("a stranger's checkout repeats the gates, and a false outcome is exposed")
{
    FiledCertificate filed;
    const Backends backends = wireBackends();
    filed.certificate = certify({.plan = planFor(filed.scratch / "ours"),
                                 .options = {filed.scratch / "project", 1},
                                 .campaignSeconds = 0,
                                 .positiveControl = false},
                                backends, {})
                            .stored.certificate;
    filed.save();
    std::filesystem::remove_all(filed.scratch / "project");
    std::filesystem::rename(filed.scratch / "ours", filed.scratch / "theirs");
    const VerifyRequest request{.root = filed.scratch / "theirs",
                                .rerun = true,
                                .trust = !backends.device->sandboxed(),
                                .jobs = 1};
    const Verification honest = filed.verified(request);
    INFO(wordsIn(honest));
    CHECK(honest.outcome(Aspect::Rerun) == Outcome::Pass);

    // It now claims a campaign that its recipe does not run.
    std::ranges::find(filed.certificate.gates, Gate::D8, &GateResult::gate)->verdict = Checked{};
    filed.save();
    CHECK(filed.verified({.root = request.root}).valid());
    CHECK(subjectsOf(filed.verified(request)) == Subjects{"D8"});
}

TEST_CASE_FIXTURE(FiledCertificate, "a plan with an unknown flag is built only if it is trusted")
{
    Plan plan = planFor(scratch / "ours");
    const Path written = scratch / "written by the compiler";
    plan.target.cflags = {"-MJ", written};
    certificate.planSha256 = planDigest(plan);
    certificate.recipe = Recipe{.planText = planToJson(plan), .positiveControl = false};
    addSource(plan.target.sources[0], readText(plan.target.sources[0]));

    CHECK(verified().valid());
    const Verification refused = verified({.rerun = true});
    CHECK(!refused.valid());
    CHECK(refused.outcome(Aspect::Rerun) == Outcome::NotRun);
    CHECK(wordsIn(refused) == Mentioning("`-MJ`"));
    CHECK(!std::filesystem::exists(written));

    verified({.rerun = true, .trust = true, .jobs = 1});
    CHECK(std::filesystem::exists(written));
}

TEST_CASE("only flags that are known to be harmless reach the compiler and the linker")
{
    CHECK(hazardsIn({"-DA=\"/b,c\"", "-I", "/x", "-std=c11", "-Wall", "-O2", "-fPIC", "-pthread",
                     "-fno-strict-aliasing", "-include", "/x/config.h"},
                    {"-lm", "-L/x", "/lib/listed.a"}) == 0);
    for (const FlagList& flags : std::vector<FlagList>{{"-fplugin=a.so"},
                                                       {"-fpass-plugin=a.so"},
                                                       {"-Xclang"},
                                                       {"-B."},
                                                       {"@more"},
                                                       {"-D@more"},
                                                       {"-I", "@more"},
                                                       {"-D"},
                                                       {"-D", "-Wl,-plugin=a.so"},
                                                       {"-Wp,-MD,a"},
                                                       {"-o", "a"},
                                                       {"--config=a"}})
        CHECK_MESSAGE(hazardsIn(flags) > 0, flags[0]);
    for (const char* word : {"-fuse-ld=a", "/lib/other.a", "@more"})
        CHECK_MESSAGE(hazardsIn({}, {word}) == 1, word);
}

TEST_CASE("raw code, unlisted sources, force and long campaigns are hazards too")
{
    CHECK(hazardsOf({}, {}, {}).empty());
    CHECK(hazardsOf({.rawBlocks = {{"r"}}}, {}, {}).size() == 1);
    CHECK(hazardsOf({.target = {.sources = {"/a.c"}}}, {}, {}).size() == 1);
    CHECK(hazardsOf({.knobs = {.optimisation = "-ObjC"}}, {}, {}).size() == 1);
    CHECK(hazardsOf({.knobs = {.rssLimitMb = 0}}, {}, {}).size() == 1);
    CHECK(hazardsOf({}, {.force = true}, {}).size() == 1);
    CHECK(hazardsOf({}, {.campaignSeconds = 1e6}, {}).size() == 1);
}

} // namespace
} // namespace assay::test
