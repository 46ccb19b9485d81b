#include "tests/engine/static_gates/gate_checks.h"
#include "tests/support/java_plans.h"

namespace assay::test {
namespace {

const std::string badSheet = "a.Sheet$Malformed";
const std::string ioFailure = "java.io.IOException";
const claim::Throws throwsBadSheet{badSheet, {ioFailure, "java.lang.Exception"}};
const Value sheet = value::Resource{"sheet"};

Function sheetMember(const std::string& name, const Type& returns,
                     std::vector<Parameter> parameters, const std::vector<Claim>& claims = {})
{
    Function member{.symbol = "a.Sheet." + name,
                    .header = "a.Sheet",
                    .parameters = std::move(parameters),
                    .returns = returns,
                    .overload = "()"};
    if (member.parameter(javaSelf))
        member.form = CallForm::Method;
    member.role = name == "close" ? Role::Destroy : Role::Consume;
    for (const Claim& claim : claims)
        member.contract.facts.push_back({claim, FactSource::Declared});
    for (const claim::Throws& thrown : member.contract.all<claim::Throws>()) {
        if (!isCatchAll(thrown.exception))
            member.declaredExceptions.push_back(thrown.exception);
    }
    return member;
}

const std::vector<Function>& sheetApi()
{
    static const Type type = javaType("a.Sheet", {"java.lang.AutoCloseable"});
    static const Parameter self{"self", type};
    static const Parameter bytes{"bytes", javaType("byte[]")};
    static const Parameter text{"text", javaType("java.lang.String")};
    static const Type number = javaType("int");
    static const claim::ReturnsOwned owned{"a.Sheet.close()"};
    static const std::vector<Function> api{
        sheetMember("open", type, {bytes}, {owned}),
        sheetMember("load", type, {{"file", javaType("java.io.File")}}, {owned}),
        sheetMember("check", {}, {bytes}, {throwsBadSheet}),
        sheetMember("attempt", {}, {bytes}, {claim::Throws{"java.lang.Exception"}}),
        sheetMember(
            "cellOf", javaType("a.Cell"), {text},
            {claim::Has{"text", Property::NonNull}, claim::Has{"text", Property::NulTerminated}}),
        sheetMember("part", {}, {bytes, {"start", number}, {"count", number}},
                    {claim::Offset{"bytes", "start"}, claim::Length{"bytes", "count"}}),
        sheetMember("rows", number, {self}),
        sheetMember("rename", {}, {self, text}),
        sheetMember("close", {}, {self})};
    return api;
}

CallBuilder java(const std::string& name, const std::vector<Value>& values,
                 const std::string& id = {})
{
    return {id.empty() ? name : id,
            *std::ranges::find(sheetApi(), "a.Sheet." + name, &Function::symbol), values};
}

Step openSheet()
{
    return java("open", {input}).binds("sheet");
}

Step closeSheet(const std::string& id = "close")
{
    return java("close", {sheet}, id).destroys("sheet").guardedBy("sheet");
}

Plan sheetPlan(Sequence body)
{
    return javaPlanOf({.name = "sheets", .language = Language::Jvm}, sheetApi(), std::move(body));
}

Plan checkCatching(std::vector<std::string> catches)
{
    return sheetPlan({attemptStep("try", {java("check", {input})}, std::move(catches))});
}

TEST_CASE("a Java plan needs no terminator, no header, and no release of what is collected")
{
    CHECK(violationsOf(sheetPlan({loop("again", 3, {java("cellOf", {input}).binds("cell")})}))
              .empty());
    CHECK(violationsOf(sheetPlan({java("cellOf", {input})})).empty());
}

TEST_CASE("an AutoCloseable that stays open warns, and blocks if it is of a file")
{
    checkCured(sheetPlan({openSheet(), java("rows", {sheet})}), "S1.LEAK", Severity::Warn);
    raised(sheetPlan({java("open", {input})}), "S1.RESULT_DROPPED", Severity::Warn);

    Plan ofFile = sheetPlan({java("load", {value::Scratch{"file"}}).binds("sheet")});
    ofFile.scratch = {{.id = "file", .kind = ScratchKind::Path, .startsFrom = "input"}};
    checkCured(ofFile, "S1.LEAK");
}

TEST_CASE("a close beside its creator holds on every path, and one under a choice does not")
{
    CHECK(faultsOf(sheetPlan({attemptStep(
              "try", {openSheet(), java("check", {input}), closeSheet()}, {badSheet})})) == "");
    CHECK(faultsOf(sheetPlan({openSheet(), when("long", sometimes(), {closeSheet()})})) ==
          "S1.LEAK");
}

TEST_CASE("a use after close blocks, and a second close does not")
{
    checkCured(sheetPlan({openSheet(), closeSheet(), java("rows", {sheet})}),
               "S1.USE_AFTER_DESTROY");
    CHECK(faultsOf(sheetPlan({openSheet(), closeSheet(), closeSheet("again")})) == "");
    raised(sheetPlan(
               {openSheet(), closeSheet(), java("close", {sheet}, "unguarded").destroys("sheet")}),
           "S1.USE_AFTER_DESTROY");
}

TEST_CASE("an object that an exception may have kept from being made needs a guard")
{
    const Step tried = attemptStep("try", {java("check", {input}), openSheet()}, {badSheet});
    checkCured(sheetPlan({tried, java("rows", {sheet}), closeSheet()}), "S1.USE_BEFORE_CREATE");
}

TEST_CASE("null blocks where a fact forbids it and as a method's object, and warns elsewhere")
{
    const auto around = [](const Step& step) {
        return sheetPlan({openSheet(), step, closeSheet()});
    };
    checkCured(around(java("cellOf", {value::Null{}})), "S2.NULL_ARG");
    checkCured(around(java("cellOf", {value::Constant{"null"}})), "S2.NULL_ARG");
    checkCured(around(java("rows", {value::Null{}})), "S2.NULL_ARG");

    Plan renamed = around(java("rename", {sheet, value::Null{}}));
    checkCured(renamed, "S2.NULL_UNSTATED", Severity::Warn);
    renamed.functions.at("a.Sheet.rename()")
        .contract.learn({claim::Has{"text", Property::Nullable}});
    CHECK(faultsOf(renamed) == "");
}

TEST_CASE("a Java argument must be of its parameter's type")
{
    checkCured(sheetPlan({openSheet(), java("rows", {input}), closeSheet()}), "S2.TYPE_CONFUSION");
    checkCured(sheetPlan({openSheet(), java("cellOf", {sheet}), closeSheet()}), "S2.RESOURCE_TYPE");
    checkCured(sheetPlan({openSheet(), java("rows", {value::Number{"1"}}), closeSheet()}),
               "S2.VALUE_TYPE");
}

TEST_CASE("an offset and a length stay inside their array")
{
    const Value length = value::LengthOf{"input"};
    checkCured(sheetPlan({java("part", {input, value::Number{"1"}, length})}), "S2.OFFSET");
    checkCured(sheetPlan({java("part", {input, value::Number{"0"}, value::Number{"9"}})}),
               "S2.LEN_SOURCE");
}

TEST_CASE("a declared exception must be caught, by its own class or a superclass")
{
    checkCured(sheetPlan({java("check", {input})}), "S6.UNCAUGHT_EXCEPTION");
    raised(checkCatching({"java.lang.IllegalStateException"}), "S6.UNCAUGHT_EXCEPTION");
    for (const std::string& caught : {badSheet, javaSourceName(badSheet), ioFailure})
        CHECK(faultsOf(checkCatching({caught})) == "");
}

TEST_CASE("a harness that swallows everything or a class of defect is blocked")
{
    for (const std::string root : {"Throwable", "Error", "Exception", "RuntimeException"})
        checkCured(checkCatching({"java.lang." + root}), "S6.SWALLOWS_EVERYTHING");
    checkCured(checkCatching({badSheet, "java.lang.NullPointerException"}), "S6.SWALLOWS_DEFECT");
    checkCured(checkCatching({badSheet, "java.lang.StackOverflowError"}), "S6.SWALLOWS_EXHAUSTION",
               Severity::Warn);
    CHECK(faultsOf(checkCatching({badSheet, "java.lang.IllegalArgumentException"})) == "");
}

TEST_CASE("catching Exception only warns around a method that declares it")
{
    raised(sheetPlan({attemptStep("try", {java("attempt", {input})}, {"java.lang.Exception"})}),
           "S6.SWALLOWS_EVERYTHING", Severity::Warn);
}

TEST_CASE("input that goes only to the JDK does not reach the library")
{
    Plan plan = sheetPlan({java("cellOf", {input})});
    plan.functions.begin()->second.symbol = "java.lang.Integer.decode";
    raised(plan, "S5.INPUT_NOT_CONSUMED");
}

} // namespace
} // namespace assay::test
