#include "engine/doctor/doctor.h"

#include "app/wiring/wiring.h"
#include "engine/run/lines.h"
#include "model/spelling.h"

#include <cstdlib>
#include <doctest/doctest.h>
#include <regex>

namespace assay {
namespace {

TEST_CASE("on a machine that can build Assay, every required tool is shown to work")
{
    const Diagnosis diagnosis = doctor(wireBackends(), {});
    CHECK(diagnosis.platform.starts_with("linux-"));
    CHECK(diagnosis.canCertify());
    for (const ToolStatus& tool : diagnosis.tools) {
        CAPTURE(tool.name);
        CHECK((tool.present || !tool.required));
    }
}

TEST_CASE("with no compiler, nothing that needs one reads as working, and each loss has its remedy")
{
    const std::string path = std::getenv("PATH");
    setenv("PATH", "/no/such/folder", 1);
    const Diagnosis diagnosis = doctor(wireBackends(), {});
    setenv("PATH", path.c_str(), 1);

    CHECK_FALSE(diagnosis.canCertify());
    for (const ToolStatus& tool : diagnosis.tools) {
        CAPTURE(tool.name);
        const bool needsNoPath =
            tool.name.starts_with("assay-") ||
            isAnyOf(tool.name, words("AT-SPI", "wine", "JDK", "Jazzer", "ASM", "JaCoCo"));
        CHECK((!tool.present || needsNoPath));
        // What Debian lacks is found through a variable.
        const std::regex variable("[A-Z]+_(DIR|HOME)");
        CHECK((!tool.package.empty() || std::regex_search(inWords(tool.costIfAbsent), variable)));
        CHECK_FALSE(tool.costIfAbsent.empty());
    }
}

} // namespace
} // namespace assay
