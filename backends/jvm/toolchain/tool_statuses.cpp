// Doctor's rows for the JVM.
#include "backends/jvm/java_tools.h"
#include "backends/jvm/toolchain/jvm_toolchain.h"
#include "backends/process/process.h"
#include "backends/process/tool.h"
#include "model/message/texts/java_tools.def"

namespace assay {
namespace {

ToolStatus statusOfJdk(const std::stop_token& stop)
{
    ToolStatus status{
        .name = "JDK", .package = "default-jdk-headless", .costIfAbsent = text::withoutJdk()};
    try {
        const Jdk jdk = findJdk();
        status.path = jdk.java;
        status.version = jdk.version;
        const Command probe{.arguments = {jdk.javac, "-version"}, .limits = {.time = Seconds(60)}};
        status.present = runProcess(probe, stop).succeeded();
    } catch (const Error& why) {
        if (why.message() != text::jdkMissing(oldestJavaRelease))
            status.costIfAbsent = text::withoutToolBecause(status.costIfAbsent, why.message());
    }
    return status;
}

ToolStatus statusOfJar(std::string name, Jar jar, Message cost)
{
    ToolStatus status{.name = std::move(name), .costIfAbsent = std::move(cost)};
    try {
        if (const auto found = lookForJar(jar)) {
            status.present = true;
            status.path = found->file;
            status.version = found->version;
        }
    } catch (const Error& why) {
        status.costIfAbsent = text::withoutToolBecause(status.costIfAbsent, why.message());
    }
    return status;
}

// Debian's prints its version in bold, even into a pipe.
ToolStatus statusOfMaven(const std::stop_token& stop)
{
    ToolStatus status = Tool{{"mvn"}, "maven"}.status("Maven", false, text::withoutMaven(), stop);
    if (const std::size_t start = status.version.find("Apache"); start != std::string::npos)
        status.version = status.version.substr(start, status.version.find('\x1b', start) - start);
    return status;
}

} // namespace

std::vector<ToolStatus> JvmToolchain::tools(const std::stop_token& stop) const
{
    return {statusOfJdk(stop), statusOfMaven(stop),
            statusOfJar("Jazzer", Jar::Jazzer, text::withoutJazzer()),
            statusOfJar("ASM", Jar::Asm, text::withoutAsm()),
            statusOfJar("JaCoCo", Jar::Jacoco, text::withoutJacoco())};
}

} // namespace assay
