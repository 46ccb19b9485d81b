#include "tests/support/printing_library.h"

#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/api/library.h"
#include "engine/emit/emitter.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

Contract contractOf(const std::vector<Claim>& claims)
{
    Contract contract;
    for (const Claim& claim : claims)
        contract.facts.push_back({claim});
    return contract;
}

} // namespace

PrintingLibrary::PrintingLibrary(std::string_view header, std::string_view source,
                                 Language language)
{
    const Path sourceFile = m_folder / (language == Language::Cxx ? "lib.cc" : "lib.c");
    writeFile(m_folder / "lib.h", "#pragma once\n#include <stddef.h>\n#include <stdio.h>\n" +
                                      std::string(header) + "\n");
    writeFile(sourceFile, "#include \"lib.h\"\n#include <stdlib.h>\n#include <string.h>\n" +
                              std::string(source) + "\n");
    const Library library =
        readLibrary({.headers = {m_folder / "lib.h"}, .language = language}, 1, wireBackends(), {});
    m_api = library.api;
    for (ApiFunction& each : m_api.functions)
        each.function.contract = {};
    m_target = library.target;
    m_target.includeDirs = {folder()};
    m_target.sources = {sourceFile};
}

Function& PrintingLibrary::function(std::string_view symbol, std::string_view overload)
{
    const auto found = std::ranges::find_if(m_api.functions, [&](const ApiFunction& each) {
        return each.function.symbol == symbol &&
               each.function.overload.find(overload) != std::string::npos;
    });
    REQUIRE_MESSAGE(found != m_api.functions.end(), symbol, overload);
    return found->function;
}

void PrintingLibrary::state(std::string_view symbol, const std::vector<Claim>& claims)
{
    function(symbol).contract = contractOf(claims);
}

CallBuilder PrintingLibrary::call(std::string_view symbol, const std::vector<Value>& values,
                                  std::string id)
{
    return {id.empty() ? "call" + std::to_string(++m_calls) : std::move(id), function(symbol),
            values};
}

CallBuilder PrintingLibrary::callOverload(std::string_view symbol, std::string_view overload,
                                          const std::vector<Value>& values)
{
    return {"call" + std::to_string(++m_calls), function(symbol, overload), values};
}

Stub PrintingLibrary::stubFor(std::string_view symbol, std::string_view parameter, CallbackUse use,
                              const std::vector<Claim>& claims)
{
    const Function* signature = m_api.callback(function(symbol).parameter(parameter)->type);
    REQUIRE(signature != nullptr);
    Stub stub{.id = std::string(parameter), .use = use, .signature = *signature};
    for (char letter = 'a'; Parameter & each : stub.signature.parameters)
        each.name = letter++;
    stub.signature.contract = contractOf(claims);
    return stub;
}

Plan PrintingLibrary::plan(Sequence body) const
{
    Plan plan{.name = "sample", .target = m_target, .body = std::move(body)};
    plan.slices = {{.id = "in", .origin = SliceOrigin::Whole}};
    for (const Step* step : plan.calls())
        plan.functions[step->call()->function] = m_api.function(step->call()->function)->function;
    return plan;
}

std::string PrintingLibrary::run(const Plan& plan, const std::vector<std::string>& inputs,
                                 const std::string& optimisation) const
{
    const Emitted emitted = emitPlan(plan, wireBackends());
    writeEmitted(emitted, folder());
    const auto succeed = [&](std::vector<std::string> arguments) {
        const RunResult result =
            runProcess({.arguments = std::move(arguments), .workFolder = folder()}, {});
        REQUIRE_MESSAGE(result.succeeded(), result.errors, emitted.harness.text);
        return result.output;
    };
    const bool isCxx = plan.target.language == Language::Cxx;
    const std::string compiler = isCxx ? "clang++-19" : "clang-19";
    const std::string checks = "-fsanitize=address,undefined";
    succeed({compiler, isCxx ? "-std=c++11" : "-std=c11", "-Wall", "-Wextra", "-Werror",
             optimisation, checks, "-fno-sanitize-recover=all", "-c", emitted.harness.name});
    succeed({compiler, checks, "harness.o", m_target.sources.front(), "-xc", "driver.c", "-o",
             "replay"});
    std::vector<std::string> replay{m_folder / "replay"};
    for (const std::string& input : inputs) {
        replay.push_back("input" + std::to_string(replay.size()));
        writeFile(m_folder / replay.back(), input);
    }
    return succeed(replay);
}

} // namespace assay::test
