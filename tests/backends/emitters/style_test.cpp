#include "backends/process/process.h"
#include "tests/support/example_library.h"
#include "tests/support/probe_library.h"

#include <doctest/doctest.h>
#include <random>

namespace assay::test {
namespace {

using namespace value;

std::string bodyOf(const Plan& plan)
{
    const std::string text = harnessOf(plan);
    return text.substr(text.find("size) {\n", text.find("LLVMFuzzerTestOneInput")) + 7);
}

// Calls of every shape, with names of many lengths.
Plan planWithLongLines(unsigned seed)
{
    std::mt19937 random(seed);
    const auto name = [&](char letter) { return letter + std::string(2 + random() % 22, 'x'); };
    const std::string handle = name('h');
    const std::string state = name('s');
    PlanBuilder builder;
    builder.input("pick", SliceKind::U8)
        .resource(handle, "doc *")
        .resource(state, "doc *", Storage::OutParam);
    Sequence steps;
    for (int index = 0; index < 12; ++index) {
        std::vector<std::pair<std::string, std::string>> parameters;
        std::vector<Value> values;
        for (auto left = 1 + random() % 6; left > 0; --left) {
            parameters.emplace_back("int", "p" + std::to_string(left));
            values.emplace_back(Constant{name('C')});
        }
        if (index == 0) {
            std::vector<std::string> options(2 + random() % 12);
            std::ranges::generate(options, [&] { return name('O'); });
            values.front() = OneOf{"pick", options};
        }
        const char* returns = std::array{"void", "int", "doc *", "int"}[index % 4];
        const Function called = function(returns, name('f') + std::to_string(index), parameters,
                                         Role::Consume, {claim::FailsWith{Failure::NonZero}});
        builder.declare({called});
        CallBuilder call("step" + std::to_string(index), called, values);
        if (index % 4 > 1)
            call.binds(index % 4 == 2 ? handle : state);
        else if (index > 3)
            call.guardedBy(handle).guardedBy(state);
        steps.push_back(call);
    }
    Plan plan = builder.body(steps);
    for (int word = 0; word < 9; ++word)
        plan.notes += name('n') + " ";
    return plan;
}

TEST_CASE("a harness has the plan's names, shares its guards and declares at first use")
{
    CHECK(bodyOf(examplePlan()) == R"(
  if (size > 65536)
    return 0;

  miniconf *conf = miniconf_parse_buffer((const char *)data, size);
  if (conf) {
    fuzz_sink = miniconf_count(conf);
    char *text = miniconf_print(conf);
    if (text)
      miniconf_free_text(text);
    miniconf_free(conf);
  }

  return 0;
}
)");
}

TEST_CASE("an object that cannot fail to be created needs no flag and no test")
{
    const value::Resource state{"state"};
    Plan plan = ProbeLibrary()
                    .plan()
                    .input("in", SliceKind::CString)
                    .resource("state", "stream", Storage::Inline)
                    .body({probe("stream_clear", {state}).binds("state"),
                           when("ready", condition::Created{"state"},
                                {probe("note_text", {Input{"in"}}).guardedBy("state")})});
    plan.knobs.maxLength = 0;

    CHECK(bodyOf(plan) == R"(
  char *in = malloc(size + 1);
  if (!in)
    return 0;
  memcpy(in, data, size);
  in[size] = '\0';

  stream state = {0};
  stream_clear(&state);
  note_text(in);

  free(in);
  return 0;
}
)");
}

TEST_CASE("a header is included once, relative to its include folder")
{
    Plan plan = examplePlan();
    plan.target.publicHeaders = {"/opt/include/mini/conf.h", "miniconf.h"};
    plan.target.includeDirs = {"/opt/include/"};

    CHECK(harnessOf(plan).find("\n\n#include \"mini/conf.h\"\n#include \"miniconf.h\"\n\n") !=
          std::string::npos);
}

TEST_CASE("clang-format's LLVM style changes nothing")
{
    const ScratchFolder folder;
    Command format{.arguments = {"clang-format-19", "--style=LLVM", "-i"}};
    std::vector<std::string> texts;
    for (unsigned seed = 0; seed < 20; ++seed) {
        texts.push_back(harnessOf(planWithLongLines(seed)));
        format.arguments.push_back(folder / (std::to_string(seed) + ".c"));
        writeFile(format.arguments.back(), texts.back());
    }
    REQUIRE(runProcess(format, {}).succeeded());
    for (std::size_t seed = 0; seed < texts.size(); ++seed)
        CHECK(readBytes(folder / (std::to_string(seed) + ".c")) == texts[seed]);
}

} // namespace
} // namespace assay::test
