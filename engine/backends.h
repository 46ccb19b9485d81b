// Everything that the engine needs from outside. app/wiring fills it in.
#pragma once

#include "model/file/files.h"

#include <functional>
#include <memory>
#include <vector>

namespace assay {

class ApiReader;
class BinaryCoverage;
class BinaryReader;
class BuildSystems;
class CampaignFileReader;
class CampaignStore;
class Cluster;
class CoverageMeter;
class CrossBuilder;
class Debugger;
class Desktop;
class Detacher;
class Device;
class DeviceFinder;
class Emitter;
class FindingStore;
class Fuzzer;
class FuzzerCatalogue;
class GraphLayout;
class HarnessReader;
class History;
class Interpreter;
class LanguageModel;
class MemoryChecker;
class Patcher;
class Project;
class Replayer;
class ReportWriter;
class ScriptRunner;
class SiteReader;
class UsageReader;
class Toolchain;
struct JvmBackends;

enum class OpenMode { Existing, CreateIfMissing, ReadOnly };

// Cheap to copy and to make: no tool is looked for until it is used. Every member may be used from
// several threads at once.
struct Backends {
    std::shared_ptr<ApiReader> apiReader;
    std::vector<std::shared_ptr<Emitter>> emitters;
    std::shared_ptr<Toolchain> toolchain;
    std::shared_ptr<Device> device;
    std::shared_ptr<Fuzzer> fuzzer;
    std::shared_ptr<GraphLayout> graphLayout;
    std::function<std::shared_ptr<Project>(const Path& folder, OpenMode)> openProject;
    std::shared_ptr<Interpreter> interpreter;
    std::shared_ptr<UsageReader> usageReader;
    std::shared_ptr<BuildSystems> buildSystems;
    std::shared_ptr<CoverageMeter> coverageMeter;
    std::shared_ptr<BinaryReader> binaryReader;
    std::shared_ptr<SiteReader> siteReader;
    std::shared_ptr<MemoryChecker> memoryChecker;
    std::vector<std::shared_ptr<ReportWriter>> reportWriters;
    std::shared_ptr<Replayer> replayer;
    std::shared_ptr<ScriptRunner> scriptRunner;
    std::shared_ptr<History> history;
    std::shared_ptr<Debugger> debugger;
    std::function<std::shared_ptr<FindingStore>(const Path& folder, OpenMode)> openFindings;
    std::shared_ptr<FuzzerCatalogue> fuzzerCatalogue;
    std::shared_ptr<CampaignFileReader> campaignFileReader;
    std::shared_ptr<Detacher> detacher;
    std::function<std::shared_ptr<CampaignStore>(const Path& folder, OpenMode)> openCampaigns;
    std::shared_ptr<HarnessReader> harnessReader;
    std::shared_ptr<DeviceFinder> deviceFinder;
    std::shared_ptr<CrossBuilder> crossBuilder;
    std::shared_ptr<Cluster> cluster;
    std::shared_ptr<BinaryCoverage> binaryCoverage;
    std::shared_ptr<Desktop> desktop;
    std::shared_ptr<const JvmBackends> jvm; // see backendsFor
    std::shared_ptr<Patcher> patcher;
    std::shared_ptr<LanguageModel> languageModel;
};

} // namespace assay
