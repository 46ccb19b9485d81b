#include "backends/jvm/emitter/harness_class.h"

#include "backends/jvm/emitter/helper_source.h"
#include "backends/jvm/emitter/method_writer.h"
#include "backends/jvm/emitter/tracing.h"
#include "backends/jvm/lowering/lowering.h"

#include <fmt/format.h>
#include <sstream>

namespace assay::java {
namespace {

std::string commentLines(std::string_view text)
{
    constexpr std::size_t width = 100;
    std::istringstream words(inComment(text));
    std::string lines;
    std::string row = "//";
    for (std::string word; words >> word; row += " " + word) {
        if (row.size() > 2 && row.size() + 1 + word.size() > width)
            lines += std::exchange(row, "//") + "\n";
    }
    return lines + row + "\n";
}

std::string headingOf(const Plan& plan)
{
    const std::string library = plan.target.name.empty() ? "" : " for " + plan.target.name;
    return commentLines(
               fmt::format("The Jazzer harness {}{}. {}", plan.name, library, plan.notes)) +
           "//\n// Written by Assay. This file is yours, to edit and license as you wish.\n\n";
}

// What the code refers to beside its locals.
struct JavaReferences {
    std::set<std::string> helpers;
    std::set<std::string> packages; // their first words
    std::set<Place> places;

    void addType(const std::string& type)
    {
        if (const std::size_t dot = type.find('.'); dot != std::string::npos)
            packages.insert(type.substr(0, dot));
    }

    void add(const JavaStatement& statement)
    {
        places.insert(statement.places.begin(), statement.places.end());
        forEachTerm(statement.value, [&](const JavaTerm& term) {
            addType(term.owner);
            if (term.operation == Operation::Helper || term.operation == Operation::Narrow)
                helpers.insert(term.operation == Operation::Helper ? term.text : "as");
        });
    }
};

// The parts of the plan that are the input itself, are drawn where they are used, or are unused.
std::vector<Place> placesWithoutLines(const Plan& plan, const std::set<Place>& written)
{
    std::vector<Place> places;
    const auto add = [&](PlaceKind kind, const auto& parts) {
        for (const auto& part : parts) {
            if (!written.contains({kind, part.id}))
                places.push_back({kind, part.id});
        }
    };
    add(PlaceKind::Slice, plan.slices);
    add(PlaceKind::Scratch, plan.scratch);
    add(PlaceKind::Resource, plan.resources);
    return places;
}

bool usesGenerics(const Plan& plan)
{
    const auto isGeneric = [](const Type& type) {
        return type.name.find('<') != std::string::npos;
    };
    return std::ranges::any_of(plan.calls(), [&](const Step* step) {
        const Function* function = plan.function(step->call()->function);
        return function && (isGeneric(function->returns) ||
                            std::ranges::any_of(function->parameters, isGeneric, &Parameter::type));
    });
}

std::string fuzzTestOf(JavaImports& imports)
{
    return fmt::format("\n    @{}\n"
                       "    void fuzz(byte[] data) throws Throwable {{\n"
                       "        fuzzerTestOneInput(data);\n"
                       "    }}\n",
                       imports.nameOf("com.code_intelligence.jazzer.junit.FuzzTest"));
}

} // namespace

std::string classNameOf(const Plan& plan, JavaRendering rendering)
{
    return rendering == JavaRendering::JUnit ? upperCamelCase(plan.name) + "FuzzTest" : "Harness";
}

Emitted writeHarnessClass(const Plan& plan, JavaRendering rendering)
{
    JavaRoutine routine = lowerPlan(plan);
    if (rendering == JavaRendering::Traced)
        addTracing(routine, plan);
    JavaReferences references;
    for (const JavaStatement& statement : routine.body)
        forEachWithin(statement, [&](const JavaStatement& each) { references.add(each); });
    const HelperSource helpers = helperSourceFor(references.helpers);
    JavaImports imports;
    for (const std::string& type : helpers.imports)
        imports.nameOf(type);
    const std::string fields =
        helpers.fields + (rendering == JavaRendering::JUnit ? fuzzTestOf(imports) : "");

    const std::vector<HarnessMethod> methods = splitIntoMethods(routine);
    MethodWriter writer(routine.locals, imports, references.packages);
    writer.method("public", {"fuzzerTestOneInput", {inputLocal}, std::move(routine.body)},
                  placesWithoutLines(plan, references.places));
    for (const HarnessMethod& method : methods)
        writer.method("private", method);

    const std::string name = classNameOf(plan, rendering);
    const std::string importLines = imports.lines();
    const std::string head = fmt::format(
        "{}{}{}{}public final class {} {{", headingOf(plan), importLines,
        importLines.empty() ? "" : "\n",
        usesGenerics(plan) ? "@SuppressWarnings({\"rawtypes\", \"unchecked\"})\n" : "", name);
    Emitted emitted{.harness = {name + ".java",
                                inAscii(head + fields + writer.text() + helpers.methods + "}\n")},
                    .spans = writer.spans()};

    // Each member starts with a newline, and that of the first only ends the class's own line.
    const auto above = static_cast<int>(std::ranges::count(head + fields, '\n'));
    for (LineSpan& span : emitted.spans) {
        span.first += above;
        span.last += above;
    }
    return emitted;
}

} // namespace assay::java
