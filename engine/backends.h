// Everything that the engine needs from outside. app/wiring fills it in.
#pragma once

#include "model/file/files.h"

#include <functional>
#include <memory>
#include <vector>

namespace assay {

class ApiReader;
class BinaryReader;
class BuildSystems;
class CoverageMeter;
class Device;
class Emitter;
class Fuzzer;
class GraphLayout;
class Interpreter;
class Project;
class UsageReader;
class Toolchain;

enum class OpenMode { Existing, CreateIfMissing };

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
};

} // namespace assay
