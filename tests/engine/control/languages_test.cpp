#include "tests/engine/control/control_bench.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Said = std::multiset<std::string>;

constexpr const char* cxxHeader = R"(
template <class T> T lastOf(const T *items, size_t count) { return items[count - 1]; }
int digest(const char *data, size_t size);
inline int viaHeader(const char *data, size_t size) {
    return size ? lastOf(data, size) + digest(data, size) : 0;
}
)";

constexpr const char* cxxSource = R"(#include "sample.h"
inline void *operator new(size_t, void *place) { return place; }
namespace {
struct Step { virtual int apply(const char *text) const = 0; };
struct First : Step { int apply(const char *text) const override { return text[0]; } };
struct Unused : Step { int apply(const char *text) const override { return text[1]; } };
struct Buffer {
    explicit Buffer(size_t size) : bytes(new char[size]) {}
    ~Buffer() { delete[] bytes; }
    void rare() { bytes[1] = 0; }
    char *bytes;
};
template <class T> void poke(T &it, bool now) { if (now) it.rare(); }
constexpr char initial(const char *word) { return word[0]; }
static_assert(initial("x") == 'x', "");
}
int digest(const char *data, size_t size) {
    Buffer buffer(size);
    for (size_t at = 0; at < size; ++at)
        new (buffer.bytes + at) char(data[at]);
    poke(buffer, size == 99);
    First first;
    const Step &step = first;
    return size == 98 ? step.apply(data) : initial(data);
}
)";

TEST_CASE("C++ is read through templates, virtual calls, destructors and inline functions")
{
    ControlBench bench("sample.cpp", cxxHeader, cxxSource);
    const Certified run = bench.run(bench.plan("viaHeader", true), {"some letters"});
    const auto sinksIn = [&](const char* function) {
        return exhibitsIn(run, Gate::D4, "sinks", function);
    };
    CHECK(sinksIn("lastOf") == Said{"pass: indexing"});
    CHECK(sinksIn("initial") == Said{"pass: indexing"});
    CHECK(sinksIn("digest") == Said{"pass: indexing"});
    CHECK(sinksIn("(anonymous namespace)::Buffer::rare") == Said{"fail: indexing"});
    CHECK(sinksIn("(anonymous namespace)::First::apply") == Said{"fail: indexing"});
    CHECK(sinksIn("(anonymous namespace)::Unused::apply") == Said{"not_applicable: indexing"});
    CHECK(sinksIn("(anonymous namespace)::Buffer::~Buffer") == Said{"pass: free by `delete`"});
    CHECK(exhibitsIn(run, Gate::D2, "mutants", "(anonymous namespace)::Buffer") ==
          Said{"pass: the size given to `new[]` halved: caught as heap-buffer-overflow",
               "pass: the memory from `new[]` freed early: caught as heap-use-after-free"});
}

TEST_CASE("a library that is all headers is its own source")
{
    ControlBench bench("sample.c", R"(static inline int sum(const char *data, size_t size) {
        int total = 0;
        for (size_t at = 0; at < size; ++at) total += data[at];
        return total;
    })",
                       "");
    Plan plan = bench.plan("sum", true);
    plan.target.sources.clear();
    const Certified run = bench.run(plan, {"abc"});
    CHECK(exhibitsIn(run, Gate::D2, "mutants", "sum") ==
          Said{"pass: the bound `<` weakened by 1: caught as heap-buffer-overflow"});
}

TEST_CASE("code that links only when it is optimised is copied as the plan builds it")
{
    ControlBench bench("sample.c", "int peek(const char *data, size_t size);", R"(
        #include "sample.h"
        inline int fits(size_t size) { return size > 0; }
        int peek(const char *data, size_t size) { return fits(size) ? data[size - 1] : 0; })");
    const Certified run = bench.run(bench.plan("peek"), {"abc"});
    CHECK(exhibitsIn(run, Gate::D4, "sinks", "peek") == Said{"pass: indexing"});
}

} // namespace
} // namespace assay::test
