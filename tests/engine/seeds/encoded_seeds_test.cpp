#include "engine/seeds/encoded_seeds.h"

#include "app/wiring/wiring.h"
#include "tests/support/plan_builder.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Texts = std::vector<std::string>;

struct Codec {
    WrittenLibrary written{
        "size_t pack(const char *in, size_t size, char *out, size_t room);\n"
        "int unpack(const char *in, size_t size);\n"
        "char *print(const char *in, size_t size);\nint parse(const char *text);\n",
        R"(size_t pack(const char *in, size_t size, char *out, size_t room) {
               if (size + 2 > room) return 0;
               memcpy(out, "P", 2); memcpy(out + 2, in, size); return size + 2; }
           int unpack(const char *in, size_t size) { return size > 1 && in[0] == 'P'; }
           char *print(const char *in, size_t size) { return size > 1 ? "long" : "short"; }
           int parse(const char *text) { return text[0] == 'l'; })"};
    Target target = written.read().target;
    const std::pair<std::string, std::string> in{"const char *", "in"};
    const std::pair<std::string, std::string> size{"size_t", "size"};
    Function pack = function("size_t", "pack", {in, size, {"char *", "out"}, {"size_t", "room"}},
                             Role::Consume);
    Function unpack =
        function("int", "unpack", {in, size}, Role::Consume, {claim::Length{"in", "size"}});
    Function print = function("char *", "print", {in, size}, Role::Query);
    Function parse = function("int", "parse", {{"const char *", "text"}}, Role::Consume,
                              {claim::Has{"text", Property::NulTerminated}});

    Plan planOf(Sequence body) const
    {
        Plan plan = PlanBuilder()
                        .target(target)
                        .declare({pack, unpack, print, parse})
                        .input("data", SliceKind::Bytes)
                        .scratch({"packed"})
                        .body(std::move(body));
        for (auto& [key, each] : plan.functions)
            each.header = "lib.h";
        return plan;
    }
};

TEST_CASE_FIXTURE(Codec, "the buffers and strings that a plan reads back become seeds, each once")
{
    const Value data = value::Input{"data"};
    const Value length = value::LengthOf{"data"};
    const Value packed = value::Scratch{"packed"};
    const Plan plan =
        planOf({CallBuilder("write", pack, {data, length, packed, value::CapacityOf{"packed"}}),
                loop("twice", 2, {CallBuilder("read", unpack, {packed, value::ResultOf{"write"}})}),
                CallBuilder("text", print, {data, length}),
                CallBuilder("reread", parse, {value::ResultOf{"text"}})});
    const Backends backends = wireBackends();
    const BuiltLibrary library = backends.toolchain->buildLibrary(
        target, Flavour::of(plan.knobs), written.folder() / "cache", 1, {});
    CHECK(encodedSeeds(plan, library, Texts{"a", "bc"}, backends, {}) ==
          Texts{std::string("P\0a", 3), "short", std::string("P\0bc", 4), "long"});
    CHECK_FALSE(readsBackWhatItWrote(planOf({CallBuilder("read", unpack, {data, length})})));
}

} // namespace
} // namespace assay::test
