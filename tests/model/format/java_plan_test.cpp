#include "model/api/java_types.h"
#include "model/format/plan_file.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

constexpr std::string_view forgeJavaPlan = R"json({
  "schema_version": "1.0", "name": "notes",
  "target": {"name": "notes", "language": "java", "link_libs": ["notes.jar", "text.jar"]},
  "apis": {
    "make": {"symbol": "org.example.Notes$Reader::<init>", "header": "org.example.Notes$Reader"},
    "read": {"symbol": "org.example.Notes$Reader::read", "header": "org.example.Notes$Reader",
             "params": [{"name": "self", "type": {"name": "org.example.Notes$Reader"}},
                        {"name": "text", "type": {"name": "String"}}],
             "returns": {"name": "byte[]"},
             "contract": {"declared_exceptions": ["java.io.IOException"]}}},
  "slices": [{"id": "text", "kind": "cstring", "remainder": true}],
  "resources": [{"id": "reader", "type": {"name": "org.example.Notes$Reader"}}],
  "sequence": [
    {"id": "make", "api": "make", "binds": "reader"},
    {"id": "read", "api": "read", "args": [{"param": "self", "source": "resource", "ref": "reader"},
                                           {"param": "text", "source": "input", "ref": "text"}]}]
})json";

TEST_CASE("a Java plan of Harness Forge's gets Java's types, forms and catches")
{
    const Plan plan = parsePlan(forgeJavaPlan, "notes.hir.json");
    CHECK(plan.target.sources == std::vector<std::string>{"notes.jar"});
    CHECK(plan.function("make")->form == CallForm::Constructor);
    CHECK(plan.function("make")->linkName == "org/example/Notes$Reader.<init>()V");
    const Function& read = *plan.function("read");
    CHECK(javaSignatureOf(read) == "byte[] org.example.Notes.Reader.read(java.lang.String text)");
    CHECK(read.linkName == "org/example/Notes$Reader.read(Ljava/lang/String;)[B");
    CHECK(read.parameters[1].type.isText());
    CHECK(isJavaAssignable(plan.resources[0].type, read.parameters[0].type));
    CHECK(std::get<Attempt>(plan.body.at(0).action).catches == read.declaredExceptions);
    CHECK(parsePlan(planToJson(plan), "saved") == plan);
}

TEST_CASE("a Java type's shape, erasure and arguments follow from its spelling")
{
    const Type map = javaType("java.util.Map<java.lang.String, java.util.List<? extends a.B>>");
    CHECK(map.resolved == "java.util.Map");
    CHECK(javaTypeArguments(map) ==
          std::vector<std::string>{"java.lang.String", "java.util.List<? extends a.B>"});
    CHECK(javaShapeOf(javaType("java.lang.String...")) == JavaShape::Array);
    CHECK(javaShapeOf(javaType("char[]")) == JavaShape::Buffer);
    CHECK_FALSE(javaType("char[]").isText());
    CHECK(javaPrimitiveOf(javaType("java.lang.Integer")) == "int");
    CHECK(isJavaReference(javaType("java.lang.Integer")));
    CHECK_FALSE(isJavaReference(javaType("int")));
    CHECK(isSelectedClass("a.b.Outer$Inner", {"a.b.Outer"}));
    CHECK_FALSE(isSelectedClass("a.b.OuterMost", {"a.b.Outer"}));
}

} // namespace
} // namespace assay
