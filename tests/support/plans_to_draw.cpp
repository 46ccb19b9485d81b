#include "tests/support/plans_to_draw.h"

#include "tests/support/plan_builder.h"

namespace assay::test {
namespace {

struct TreeLibrary {
    Function parse =
        function("tree *", "tree_parse", {{"const char *", "source"}}, Role::Create,
                 {claim::Has{"source", Property::NulTerminated}, claim::FailsWith{Failure::Null},
                  claim::ReturnsOwned{"tree_delete"}});
    Function print = function("char *", "tree_print", {{"const tree *", "item"}, {"int", "indent"}},
                              Role::Create, {claim::ReturnsOwned{"tree_free"}});
    Function count = function("int", "tree_count", {{"const tree *", "item"}}, Role::Query);
    Function release = function("void", "tree_free", {{"char *", "memory"}}, Role::Destroy);
    Function destroy = function("void", "tree_delete", {{"tree *", "item"}}, Role::Destroy);

    Sequence printAndFree(const std::string& suffix) const
    {
        const std::string printed = "printed" + suffix;
        return {CallBuilder("print" + suffix, print, {value::Resource{"doc"}, value::Number{"2"}})
                    .binds(printed)
                    .guardedBy("doc"),
                CallBuilder("free_text" + suffix, release, {value::Resource{printed}})
                    .destroys(printed)
                    .guardedBy(printed)};
    }

    PlanBuilder planAround(Sequence steps) const
    {
        steps.insert(steps.begin(),
                     CallBuilder("parse", parse, {value::Input{"text"}}).binds("doc"));
        steps.push_back(CallBuilder("delete", destroy, {value::Resource{"doc"}})
                            .destroys("doc")
                            .guardedBy("doc"));
        return PlanBuilder("tree_parse")
            .declare({parse, print, count, release, destroy})
            .input("text", SliceKind::CString)
            .resource("doc", "tree *")
            .body(std::move(steps));
    }
};

Step whenZero(const std::string& id, Value value, Sequence then)
{
    return when(id, condition::Compare{std::move(value), Comparison::Equal, value::Number{"0"}},
                std::move(then));
}

} // namespace

Plan printingPlan()
{
    const TreeLibrary tree;
    return tree.planAround(tree.printAndFree("")).resource("printed", "char *");
}

Plan leakedTextPlan()
{
    Plan plan = printingPlan();
    plan.body.erase(plan.body.begin() + 2);
    return plan;
}

Plan useAfterDestroyPlan()
{
    Plan plan = printingPlan();
    std::rotate(plan.body.begin() + 1, plan.body.end() - 1, plan.body.end());
    plan.body[2].call()->guards.clear();
    return plan;
}

Plan tokenLoopPlan()
{
    const std::pair<std::string, std::string> scanner{"scanner *", "scanner"};
    const std::pair<std::string, std::string> token{"token *", "token"};
    const auto open = function("int", "scanner_init", {scanner}, Role::Create);
    const auto feed =
        function("void", "scanner_set_input",
                 {scanner, {"const char *", "input"}, {"size_t", "size"}, {"int", "options"}},
                 Role::Consume, {claim::Length{"input", "size"}});
    const auto next = function("int", "scanner_next", {scanner, token}, Role::Create);
    const auto drop = function("void", "token_delete", {token}, Role::Destroy);
    const auto close = function("void", "scanner_delete", {scanner}, Role::Destroy);
    const value::Resource theScanner{"scanner"};
    const value::Resource theToken{"token"};
    const Sequence turn{
        CallBuilder("next", next, {theScanner, theToken}).binds("token"),
        whenZero("failed", value::ResultOf{"next"}, {leave("give_up", ExitScope::Loop)}),
        CallBuilder("drop", drop, {theToken}).destroys("token"),
        whenZero("finished", value::Field{"scanner", "left"}, {leave("done", ExitScope::Loop)})};
    return PlanBuilder("scanner_next")
        .declare({open, feed, next, drop, close})
        .input("data", SliceKind::Bytes)
        .input("options", SliceKind::U8)
        .resource("scanner", "scanner", Storage::Inline)
        .resource("token", "token", Storage::Inline)
        .body({CallBuilder("open", open, {theScanner}).binds("scanner"),
               CallBuilder("feed", feed,
                           {theScanner, value::Input{"data"}, value::LengthOf{"data"},
                            value::Input{"options"}}),
               loop("tokens", 256, turn),
               CallBuilder("close", close, {theScanner}).destroys("scanner")});
}

Plan streamPlan()
{
    const std::pair<std::string, std::string> stream{"stream *", "stream"};
    const auto open = function("int", "stream_open", {stream, {"int", "window"}}, Role::Create);
    const auto pump = function("int", "stream_pump", {stream}, Role::Consume);
    const auto close = function("void", "stream_close", {stream}, Role::Destroy);
    const auto unpack = function("int", "unpack",
                                 {{"char *", "out"},
                                  {"size_t *", "out_size"},
                                  {"const char **", "in"},
                                  {"int", "level"},
                                  {"int", "mode"}},
                                 Role::Consume);
    const value::Resource theStream{"stream"};
    const auto set = [](const std::string& field, Value value) {
        return Step{field, Assign{{"stream", field}, std::move(value)}};
    };
    return PlanBuilder("stream_pump")
        .declare({open, pump, close, unpack})
        .input("data", SliceKind::Bytes)
        .input("level", SliceKind::U8)
        .input("mode", SliceKind::U8)
        .scratch({"out"})
        .scratch({.id = "room", .kind = ScratchKind::Size, .startsFrom = "out"})
        .scratch({.id = "cursor", .kind = ScratchKind::Pointer, .startsFrom = "data"})
        .resource("stream", "stream", Storage::Inline)
        .body(
            {CallBuilder("open", open, {theStream, value::Constant{"MAX_WINDOW"}}).binds("stream"),
             when("opened", condition::Created{"stream"},
                  {set("next_in", value::Input{"data"}), set("next_out", value::Scratch{"out"}),
                   CallBuilder("pump", pump, {theStream}),
                   CallBuilder("close", close, {theStream}).destroys("stream")},
                  {CallBuilder("unpack", unpack,
                               {value::Scratch{"out"}, value::ScratchAddress{"room"},
                                value::ScratchAddress{"cursor"}, value::Bounded{"level", 0, 9},
                                value::OneOf{"mode", {"FAST", "SMALL"}}})})});
}

Plan longPlan(int calls)
{
    const TreeLibrary tree;
    Sequence steps;
    std::vector<std::string> strings;
    while (std::ssize(steps) < calls - 2) {
        const std::string suffix = "_" + std::to_string(strings.size() + 1);
        const Sequence pair = tree.printAndFree(suffix);
        const auto count = [&](const std::string& id) -> Step {
            return CallBuilder(id + suffix, tree.count, {value::Resource{"doc"}}).guardedBy("doc");
        };
        steps.insert(steps.end(), {pair[0], count("count"), pair[1], count("recount")});
        strings.push_back("printed" + suffix);
    }
    PlanBuilder plan = tree.planAround(std::move(steps));
    for (const std::string& id : strings)
        plan.resource(id, "char *");
    return plan;
}

Plan widePlan(int optionalSteps)
{
    const TreeLibrary tree;
    Sequence steps;
    std::vector<Resource> texts;
    for (int number = 0; number < optionalSteps; ++number) {
        const std::string suffix = "_" + std::to_string(number);
        const auto salt = static_cast<std::uint32_t>(2 * number + 1);
        const Step count =
            CallBuilder("count" + suffix, tree.count, {value::Resource{"doc"}}).guardedBy("doc");
        Sequence inside = tree.printAndFree(suffix);
        inside.insert(inside.begin() + 1, optionalStep("deeper" + suffix, {count}, 2, salt + 1));
        steps.push_back(optionalStep("maybe" + suffix, inside, 8, salt));
        texts.push_back({"printed" + suffix, typeFromSpelling("char *")});
    }
    Plan plan = tree.planAround(std::move(steps));
    plan.resources.insert(plan.resources.end(), texts.begin(), texts.end());
    return plan;
}

Plan feedingPlan()
{
    const Function read =
        function("int", "int (char *, int)", {{"char *", "into"}, {"int", "room"}}, Role::Consume,
                 {claim::Capacity{"into", "room"}});
    const Function hook = function("void", "feed_hook", {{"int (*)(char *, int)", "read"}},
                                   Role::Consume, {claim::CallsBack{"read", CallbackUse::Supply}});
    const Function feed = function(
        "int", "feed_bytes", {{"const char *", "begin"}, {"const char *", "end"}, {"int", "turn"}},
        Role::Consume, {claim::End{"begin", "end"}});
    const Sequence turn{
        advanceStep("cut", "piece", value::Input{"stride"}),
        CallBuilder("feed", feed,
                    {value::Input{"piece"}, value::EndOf{"piece"}, value::TurnOf{"pieces"}}),
        putStep("keep", value::Scratch{"fed"}, value::ResultOf{"feed"})};
    Step pieces = loop("pieces", 64, turn);
    std::get<Loop>(pieces.action).turns = value::Input{"rounds"};
    return PlanBuilder("feed_bytes")
        .declare({hook, feed})
        .input("text", SliceKind::Bytes)
        .slice({.id = "piece", .origin = SliceOrigin::Piece, .source = "text"})
        .slice({.id = "stride", .kind = SliceKind::U8, .origin = SliceOrigin::Turn, .salt = 1})
        .slice({.id = "rounds", .kind = SliceKind::U8, .origin = SliceOrigin::Hash, .salt = 2})
        .scratch({.id = "fed", .kind = ScratchKind::Size})
        .stub({"on_read", CallbackUse::Supply, read, "text", "", true})
        .body({CallBuilder("hook", hook, {value::Callback{"on_read"}}).once(),
               attemptStep("guarded", {pieces})});
}

Plan wrongPlan()
{
    Plan plan = printingPlan();
    plan.name = "a \"plan\" <b>&</b> \\G";
    plan.slices.push_back(plan.slices.front());
    plan.scratch.push_back({.id = "cursor", .kind = ScratchKind::Pointer, .startsFrom = "cursor"});
    plan.resources.push_back({std::string(20000, 'x'), typeFromSpelling("<img src=x>\n]]> *")});
    plan.body.push_back(plan.body.front());
    plan.body.push_back({"", Call{.function = "</td>\\N", .binds = "ghost", .destroys = "ghost"}});
    plan.body.push_back({"stray", Call{"tree_count",
                                       {{"nothing", value::Input{"missing"}},
                                        {"earlier", value::ResultOf{"nobody"}},
                                        {"itself", value::ResultOf{"stray"}}}}});
    plan.body.push_back(loop("empty", -1, {}));
    plan.body.push_back(when("either", condition::Created{"phantom"}, {}, {leave("out", {})}));
    plan.rawBlocks.push_back({"tail", RawPosition::Epilogue, {}, "puts(\"\");"});
    return plan;
}

} // namespace assay::test
