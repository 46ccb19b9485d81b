// Small libraries of our own, each with one planted defect, an input that has it, a patch that
// removes its cause and a patch that stops that input and little else.
#pragma once

#include "engine/patch/patch_request.h"

#include <map>

namespace assay::test {

struct SourceChange {
    std::string file;
    std::string old; // occurs once in it
    std::string fresh;
};

using SourceChanges = std::vector<SourceChange>;

struct PlantedPatch {
    std::string name;
    std::map<std::string, std::string> files; // by their paths in the tree
    std::string harnessName;
    std::string harness;
    std::string reproducer;
    SourceChanges complete;
    SourceChanges overfitting;

    bool isJava() const { return harnessName.ends_with(".java"); }
};

std::vector<PlantedPatch> plantedPatches();
PlantedPatch plantedPatch(std::string_view name);

void writeTree(const PlantedPatch& planted, const SourceChanges& changes, const Path& tree);

// Writes `tree`, `fix.patch`, `crash` and the harness in `folder`, and asks for a check of them
// with its project there too.
PatchRequest stagePatch(const PlantedPatch& planted, const SourceChanges& changes,
                        const Path& folder);

} // namespace assay::test
