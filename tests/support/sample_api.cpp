#include "tests/support/sample_api.h"

#include "engine/edit/add_call.h"
#include "engine/edit/declare.h"
#include "tests/support/plan_builder.h"

namespace assay::test {
namespace {

using namespace claim;

constexpr auto tree = "struct tree *";
constexpr auto readerPointer = "struct reader *";
constexpr auto chars = "const char *";
constexpr auto bytes = "const uint8_t *";

std::vector<Function> treeFunctions()
{
    using enum Property;
    const FailsWith null{Failure::Null};
    const ReturnsOwned owned{"tree_free"};
    return {
        function(tree, "tree_new", {}, Role::Create, {null, owned}),
        function(tree, "tree_parse", {{chars, "text"}}, Role::Create,
                 {Has{"text", NulTerminated}, null, owned}),
        function(tree, "tree_load", {{bytes, "data"}, {"size_t", "size"}}, Role::Create,
                 {Length{"data", "size"}, null, owned}),
        function("int", "tree_open", {{"struct tree **", "made"}, {chars, "path"}}, Role::Create,
                 {Has{"made", Filled}, Has{"path", FilePath}, FailsWith{Failure::Negative}}),
        function("int", "tree_count", {{tree, "tree"}}, Role::Query),
        function("int", "tree_depth", {{tree, "tree"}, {"int", "limit"}}, Role::Query,
                 {Has{"tree", NonNull}, Range{"limit", 1, 9}}),
        function(tree, "tree_child", {{tree, "tree"}}, Role::Query, {null, ReturnsBorrowed{}}),
        function("void", "tree_attach", {{tree, "parent"}, {tree, "child"}}, Role::Consume,
                 {Has{"child", TakenOver}}),
        function("char *", "tree_print", {{tree, "tree"}}, Role::Create,
                 {null, ReturnsOwned{"free"}}),
        function("int", "tree_write", {{tree, "tree"}, {"char *", "out"}, {"size_t", "room"}},
                 Role::Query, {Capacity{"out", "room"}}),
        function("void", "tree_log", {{chars, "format"}}, Role::Query, {Has{"format", Format}}),
        function("void", "tree_free", {{tree, "tree"}}, Role::Destroy, {Has{"tree", Released}}),
    };
}

std::vector<Function> otherFunctions()
{
    using enum Property;
    Function release =
        function("void", "free", {{"void *", "memory"}}, Role::Destroy, {Has{"memory", Released}});
    release.header = "stdlib.h";
    return {
        function("int", "reader_init", {{readerPointer, "reader"}}, Role::Create,
                 {Has{"reader", Filled}, FailsWith{Failure::NonZero}}),
        function("void", "reader_watch", {{readerPointer, "reader"}, {tree, "tree"}}, Role::Consume,
                 {Has{"tree", Retained}}),
        function("int", "reader_run", {{readerPointer, "reader"}, {"int *", "done"}},
                 Role::Consume),
        function("void", "reader_end", {{readerPointer, "reader"}}, Role::Destroy),
        function("int", "unpack",
                 {{"uint8_t *", "out"}, {"size_t *", "room"}, {bytes, "in"}, {"size_t", "size"}},
                 Role::Consume, {Capacity{"out", "room"}, Length{"in", "size"}}),
        function("int", "stream", {{"const uint8_t **", "next"}, {"size_t *", "left"}},
                 Role::Consume, {Length{"next", "left"}}),
        release,
    };
}

} // namespace

const Api& sampleApi()
{
    static const Api api = [] {
        Api made;
        for (const auto& functions : {treeFunctions(), otherFunctions()}) {
            for (const Function& each : functions)
                made.functions.push_back({each});
        }
        return made;
    }();
    return api;
}

const Function& sampleFunction(std::string_view symbol)
{
    const ApiFunction* found = sampleApi().function(symbol);
    if (!found)
        throw std::out_of_range("the sample library has no " + std::string(symbol));
    return found->function;
}

Plan planCalling(const std::vector<std::string>& symbols)
{
    Plan plan = emptyPlan({.name = "sample", .publicHeaders = {"sample.h"}});
    for (const std::string& symbol : symbols)
        plan = addCall(std::move(plan), sampleFunction(symbol), {}, {}, &sampleApi()).plan;
    return plan;
}

} // namespace assay::test
