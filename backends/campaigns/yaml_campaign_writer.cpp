#include "backends/campaigns/yaml_campaigns.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace assay {
namespace {

using YAML::Node;

// What is empty is left out.
template <class Value>
void put(Node& mapping, const char* key, const Value& value)
{
    if (std::size(value) != 0)
        mapping[key] = value;
}

// The shortest text that reads back as the same number.
std::string spelled(double number)
{
    return fmt::format("{}", number);
}

Node nodeOf(const CampaignFuzzer& fuzzer)
{
    Node runtime;
    put(runtime, "args", fuzzer.arguments);
    put(runtime, "env", fuzzer.environment);
    Node build;
    put(build, "flags", fuzzer.buildFlags);

    Node node;
    node["id"] = fuzzer.id;
    put(node, "parent", fuzzer.parent);
    put(node, "runtime", runtime);
    put(node, "build", build);
    put(node, "mutator", fuzzer.mutator);
    put(node, "allowed_fuzz_targets", fuzzer.allowedTargets);
    put(node, "replay_trials", fuzzer.replayTrials);
    return node.size() == 1 ? Node(fuzzer.id) : node;
}

Node nodeOf(const CampaignTarget& target)
{
    const TargetRequest& library = target.library;
    Node node;
    node["id"] = target.name;
    put(node, target.file.ends_with(".json") ? "plan" : "harness", target.file);
    put(node, "name", library.name);
    put(node, "project", library.projectFolder);
    put(node, "headers", library.headers);
    put(node, "sources", library.sources);
    put(node, "include", library.includeDirs);
    put(node, "define", library.defines);
    put(node, "cflags", library.cflags);
    put(node, "link", library.linkLibs);
    put(node, "classpath", library.classPath);
    put(node, "java_classes", library.javaClasses);
    put(node, "compile_commands", library.compileCommands);
    put(node, "seeds", library.seedDirs);
    put(node, "dictionary", target.dictionary);
    if (library.language)
        node["lang"] = std::string(wordFor(*library.language));
    if (target.timeoutSeconds)
        node["timeout_s"] = *target.timeoutSeconds;
    return node.size() == 1 ? Node(target.name) : node;
}

Node runOf(const CampaignSpec& spec)
{
    const CampaignSpec usual;
    Node run;
    if (spec.seconds != 0)
        run["time_seconds"] = spelled(spec.seconds);
    run["repetitions"] = spec.repetitions;
    if (spec.jobs != usual.jobs)
        run["parallel_jobs"] = spec.jobs;
    if (const auto bytes = spec.memoryBytes) {
        constexpr auto unit = static_cast<std::int64_t>(mebibyte);
        run["memory"] =
            *bytes % unit == 0 ? fmt::format("{}m", *bytes / unit) : std::to_string(*bytes);
    }
    run["snapshot"]["every_seconds"] = spelled(spec.snapshotSeconds);
    if (spec.snapshotJobs != usual.snapshotJobs)
        run["snapshot"]["jobs"] = spec.snapshotJobs;
    if (spec.exportEveryTicks != usual.exportEveryTicks)
        run["snapshot"]["export_every_ticks"] = spec.exportEveryTicks;
    if (const auto& stopping = spec.stopping) {
        run["stop"]["rule"] = std::string(wordFor(stopping->rule));
        if (stopping->threshold)
            run["stop"]["threshold"] = spelled(*stopping->threshold);
        run["stop"]["warm_up_seconds"] = spelled(stopping->warmUpSeconds);
    }
    if (!spec.device.empty())
        run["device"] = spec.device;
    if (!spec.judgesFindings)
        run["triage"] = "group";
    return run;
}

} // namespace

std::string YamlCampaigns::write(const CampaignSpec& spec) const
{
    Node root;
    put(root, "labels", spec.labels);
    put(root, "fuzzer_definitions", spec.fuzzerFolders);
    for (const CampaignFuzzer& fuzzer : spec.fuzzers)
        root["fuzzers"].push_back(nodeOf(fuzzer));
    for (const CampaignTarget& target : spec.targets)
        root["fuzz_targets"].push_back(nodeOf(target));
    root["run"] = runOf(spec);
    return YAML::Dump(root) + "\n";
}

} // namespace assay
