// A patch check as a value. docs/patch-check.md has the method.
#pragma once

#include "engine/jobs/requests.h"
#include "engine/model_producer/model_settings.h"

namespace assay {

struct RegionLimits {
    int functions = 200;
    int depth = 3; // a touched function's own callees are at 1

    bool operator==(const RegionLimits&) const = default;
};

struct PatchRequest {
    std::string patch;      // a unified diff's file, or two git revisions as `OLD..NEW`
    Path root = ".";        // what the patch's paths start from. It is only read
    bool isApplied = false; // the root has the patch already, and a copy has it taken out
    TargetRequest target;   // as it is under the root
    Path reproducer;        // an input that has the fault
    Path harness;           // a harness's source, or a plan
    RunOptions options;
    double budgetSeconds = 100; // for everything, reading and building included
    RegionLimits region;
    int wanted = 5;    // harnesses that trigger the fault
    int attempts = 50; // at most this many are tried
    std::optional<ModelSettings> model;

    bool operator==(const PatchRequest&) const = default;
};

std::vector<std::string> commandFor(const PatchRequest& request);

} // namespace assay
