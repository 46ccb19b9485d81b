#include "app/wiring/wiring.h"

#include "app/wiring/jvm_wiring.h"
#include "backends/binaries/elf_reader.h"
#include "backends/blocks/breakpoint_coverage.h"
#include "backends/build_systems/installed_build_systems.h"
#include "backends/campaigns/yaml_campaigns.h"
#include "backends/clang/clang_api_reader.h"
#include "backends/clang/clang_harness_reader.h"
#include "backends/clang/clang_site_reader.h"
#include "backends/clang/clang_usage_reader.h"
#include "backends/coverage/llvm_coverage.h"
#include "backends/cross/cross_builders.h"
#include "backends/desktop/xvfb_desktop.h"
#include "backends/devices/android/adb_source.h"
#include "backends/devices/apple/simulator_source.h"
#include "backends/devices/device_sources.h"
#include "backends/devices/local_device.h"
#include "backends/devices/ssh/ssh_source.h"
#include "backends/emitters/c_libfuzzer.h"
#include "backends/emitters/c_tinyinst.h"
#include "backends/fuzzers/defined_fuzzers.h"
#include "backends/fuzzers/libfuzzer.h"
#include "backends/gdb/gdb.h"
#include "backends/git/git_history.h"
#include "backends/git/git_patcher.h"
#include "backends/graphviz/dot_layout.h"
#include "backends/interpreter/thunk_interpreter.h"
#include "backends/jvm/emitter/java_emitters.h"
#include "backends/openai/openai_chat.h"
#include "backends/process/process_detacher.h"
#include "backends/replay/process_replayer.h"
#include "backends/reports/report_writers.h"
#include "backends/scripts/local_script_runner.h"
#include "backends/slurm/slurm.h"
#include "backends/sqlite/sqlite_campaigns.h"
#include "backends/sqlite/sqlite_findings.h"
#include "backends/sqlite/sqlite_project.h"
#include "backends/toolchain/clang_toolchain.h"
#include "backends/valgrind/valgrind.h"

namespace assay {
namespace {

std::vector<std::shared_ptr<DeviceSource>> deviceSources()
{
    const auto ssh = std::make_shared<SshSource>();
    return {
        ssh,
        std::make_shared<AdbSource>(),
        std::make_shared<SimulatorSource>(ssh),
        std::make_shared<SlurmPartitions>(),
    };
}

} // namespace

Backends wireBackends()
{
    Backends backends;
    backends.apiReader = std::make_shared<ClangApiReader>();
    backends.buildSystems = std::make_shared<InstalledBuildSystems>();
    backends.binaryReader = std::make_shared<ElfReader>();
    backends.binaryCoverage = std::make_shared<BreakpointCoverage>();
    backends.harnessReader = std::make_shared<ClangHarnessReader>();
    backends.usageReader = std::make_shared<ClangUsageReader>();
    backends.siteReader = std::make_shared<ClangSiteReader>();
    backends.toolchain = std::make_shared<ClangToolchain>(backends.binaryCoverage);
    backends.crossBuilder = makeCrossBuilder();
    backends.device = std::make_shared<LocalDevice>();
    backends.deviceFinder = std::make_shared<DeviceSources>(backends.device, deviceSources());
    backends.fuzzer = std::make_shared<LibFuzzer>();
    backends.fuzzerCatalogue = std::make_shared<DefinedFuzzers>();
    backends.replayer = std::make_shared<ProcessReplayer>();
    backends.scriptRunner = std::make_shared<LocalScriptRunner>();
    backends.memoryChecker = std::make_shared<Valgrind>();
    backends.coverageMeter = std::make_shared<LlvmCoverage>();
    backends.graphLayout = std::make_shared<DotLayout>();
    backends.interpreter = std::make_shared<ThunkInterpreter>();
    backends.desktop = std::make_shared<XvfbDesktop>();
    backends.history = std::make_shared<GitHistory>();
    backends.patcher = std::make_shared<GitPatcher>();
    backends.debugger = std::make_shared<Gdb>();
    backends.reportWriters = {makeMarkdownWriter(), makeHtmlWriter(), makeCsvWriter()};
    backends.openProject = openSqliteProject;
    backends.openFindings = openSqliteFindings;
    backends.openCampaigns = openSqliteCampaigns;
    backends.campaignFileReader = std::make_shared<YamlCampaigns>();
    backends.detacher = std::make_shared<ProcessDetacher>();
    backends.cluster = std::make_shared<Slurm>();
    backends.emitters = {makeCLibFuzzerEmitter(), makeTinyInstEmitter(), makeJazzerEmitter(),
                         makeJUnitEmitter()};
    backends.languageModel = std::make_shared<OpenAiChat>();
    backends.jvm = wireJvmBackends();
    return backends;
}

} // namespace assay
