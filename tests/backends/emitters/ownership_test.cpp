#include "tests/support/printing_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using namespace value;

const value::Resource first{"first"};
const value::Resource second{"second"};

PrintingLibrary makeLibrary()
{
    return {R"(#include <setjmp.h>
               typedef struct { int x, y; } point;
               typedef struct node { int count; struct node *next; point at; point *same; } node;
               node *make(void);
               void drop(node *dropped);
               void drop_both(node **one, node **other);
               void keep(node *kept);
               int adopt(node *parent, node *child, int fails);
               node *next_of(node *before);
               point point_at(int x);
               void show(point shown);
               void show_at(const point *shown);
               void note(int number);
               jmp_buf *landing(void);
               void fail_if(int fails);
               void open_into(node **made);
               void each(void (*shown)(void *, const char *, const char *, int));
               void pull(size_t (*counts)(void *, char *, size_t));
               void pull_all(void (*fills)(char *, size_t));
               void panic(void (*handler)(const char *));
               void lease(void *(*get)(void *, unsigned, unsigned), void *(*grow)(void *, size_t),
                          void (*put)(void *, void *));)",
            R"(static jmp_buf jump;
               node *make(void) { node *made = calloc(1, sizeof(node)); made->count = 1; made->same = &made->at; return made; }
               void drop(node *it) { if (it && --it->count == 0) { printf("drop;"); drop(it->next); free(it); } }
               void drop_both(node **one, node **other) { drop(*one); drop(*other); }
               void keep(node *kept) { kept->count++; }
               int adopt(node *parent, node *child, int fails) { if (!fails) parent->next = child; return fails; }
               node *next_of(node *before) { printf("next;"); return before->next; }
               point point_at(int x) { return (point){x, 2}; }
               void show(point shown) { printf("%d,%d;", shown.x, shown.y); }
               void show_at(const point *shown) { show(*shown); }
               void note(int number) { printf("%d;", number); }
               jmp_buf *landing(void) { return &jump; }
               void fail_if(int fails) { if (fails) longjmp(jump, 1); }
               void open_into(node **made) { *made = make(); }
               void each(void (*shown)(void *, const char *, const char *, int)) { shown(0, 0, "ab", 2); printf("shown;"); }
               void pull(size_t (*counts)(void *, char *, size_t)) {
                 char two[2];
                 for (size_t got; (got = counts(0, two, 2));) printf("%.*s;", (int)got, two);
               }
               void pull_all(void (*fills)(char *, size_t)) { for (char two[2];; printf("%.2s;", two)) fills(two, 2); }
               void panic(void (*handler)(const char *)) { handler("no"); abort(); }
               void lease(void *(*get)(void *, unsigned, unsigned), void *(*grow)(void *, size_t), void (*put)(void *, void *)) {
                 put(jump, memset(grow(memset(get(0, 3, 4), 0, 12), 20), 0, 20));
               })"};
}

Plan withNodes(PrintingLibrary& library, Sequence body)
{
    Plan plan = library.plan(std::move(body));
    const Type& node = library.function("make").returns;
    plan.resources = {{"first", node}, {"second", node}};
    return plan;
}

Step drop(PrintingLibrary& library, const value::Resource& node)
{
    return library.call("drop", {node}).destroys(node.resource).guardedBy(node.resource);
}

TEST_CASE("what is handed over is released by the harness only if the call failed")
{
    PrintingLibrary library = makeLibrary();
    library.state("adopt", {claim::Has{"child", Property::TakenOnSuccess},
                            claim::FailsWith{Failure::NonZero}});
    Step adopt = library.call("adopt", {first, second, LengthOf{"in"}});
    adopt.call()->handsOver = {"second"};
    const value::Resource walker{"walker"};
    Plan plan = withNodes(
        library,
        {library.call("make", {}).binds("first"),
         library.call("make", {}).binds("second"),
         adopt,
         {"start", Put{walker, first}},
         loop("walk", 9, {library.call("next_of", {walker}).binds("walker").guardedBy("walker")}),
         drop(library, second),
         drop(library, first)});
    plan.resources.push_back({"walker", plan.resources.front().type});

    CHECK(library.run(plan, {"", "!"}) == "next;next;drop;drop;next;drop;drop;");
}

TEST_CASE("an added reference is a handle, and one call can end two through their addresses")
{
    PrintingLibrary library = makeLibrary();
    library.state("keep", {claim::Has{"kept", Property::Referenced}});
    Step both = library.call("drop_both", {first, second}).destroys("first");
    both.call()->alsoDestroys = {"second"};
    const Plan plan = withNodes(library, {library.call("make", {}).binds("first"),
                                          library.call("keep", {first}).binds("second"), both,
                                          drop(library, second), drop(library, first)});

    CHECK(library.run(plan, {""}) == "drop;");
}

TEST_CASE("a struct goes by value, and a field goes as its parameter wants it")
{
    PrintingLibrary library = makeLibrary();
    const value::Resource spot{"spot"};
    Plan plan = withNodes(library, {library.call("point_at", {Number{"7"}}).binds("spot"),
                                    library.call("show", {spot}).guardedBy("spot"),
                                    library.call("make", {}).binds("first"),
                                    {"set", Assign{{"first", "at.y"}, Field{"spot", "x"}}},
                                    library.call("show_at", {Field{"first", "at"}}),
                                    library.call("show_at", {Field{"first", "same"}}),
                                    drop(library, first)});
    plan.resources.push_back({"spot", library.function("point_at").returns, Storage::Object});

    CHECK(library.run(plan, {""}) == "7,2;0,7;0,7;drop;");
}

TEST_CASE("nested attempts on the library's buffer clean up on every path")
{
    PrintingLibrary library = makeLibrary();
    const auto failAt = [&](const std::string& size) {
        return when("at" + size, condition::Compare{LengthOf{"in"}, {}, Number{size}},
                    {library.call("fail_if", {Number{"1"}})});
    };
    const Step inner{"inner", Attempt{{library.call("open_into", {second}).binds("second"),
                                       failAt("1"), drop(library, second)},
                                      {},
                                      ResultOf{"landing"}}};
    const Step outer{"outer", Attempt{{library.call("make", {}).binds("first"), inner,
                                       drop(library, second), failAt("2"), drop(library, first)},
                                      {},
                                      ResultOf{"landing"}}};
    Plan plan =
        withNodes(library, {library.call("landing", {}, "landing"), outer,
                            library.call("note", {ResultOf{"inner"}}),
                            library.call("note", {ResultOf{"outer"}}), drop(library, first)});
    plan.resources.back().storage = Storage::OutParam;

    for (const char* level : {"-O1", "-O2"})
        CHECK(library.run(plan, {"", "1", "22"}, level) ==
              "drop;drop;0;0;drop;drop;1;0;drop;0;1;drop;");
}

TEST_CASE("stubs observe, supply, allocate and escape")
{
    PrintingLibrary library = makeLibrary();
    const Step starved{"starved", Attempt{{library.call("pull_all", {Callback{"fills"}})}}};
    const Step left{"left", Attempt{{leave("stop", ExitScope::Loop)}}};
    const Step escaped{"escaped", Attempt{{loop("once", 1, {left}),
                                           library.call("panic", {Callback{"handler"}})}}};
    Plan plan = library.plan(
        {library.call("each", {Callback{"shown"}}), library.call("pull", {Callback{"counts"}}),
         library.call("lease", {Callback{"get"}, Callback{"grow"}, Callback{"put"}}), starved,
         escaped, library.call("note", {ResultOf{"escaped"}}),
         library.call("note", {ResultOf{"left"}})});
    plan.stubs = {
        library.stubFor("pull", "counts", CallbackUse::Supply, {claim::Capacity{"b", "c"}}),
        library.stubFor("pull_all", "fills", CallbackUse::Supply, {claim::Capacity{"a", "b"}}),
        library.stubFor("each", "shown", CallbackUse::Observe,
                        {claim::Has{"b", Property::NulTerminated}, claim::Length{"c", "d"}}),
        library.stubFor("panic", "handler", CallbackUse::Escape),
        library.stubFor("lease", "get", CallbackUse::Allocate),
        library.stubFor("lease", "grow", CallbackUse::Reallocate),
        library.stubFor("lease", "put", CallbackUse::Release)};
    plan.stubs[0].source = plan.stubs[1].source = "in";
    plan.stubs[0].returnsCount = true;

    CHECK(library.run(plan, {"abc", "de"}) == "shown;ab;c;ab;1;0;shown;de;de;1;0;");
}

} // namespace
} // namespace assay::test
