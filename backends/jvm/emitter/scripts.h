// The scripts that build and run a Java harness where there is no Assay.
#pragma once

#include "engine/export/packager.h"

namespace assay::java {

struct HarnessClass {
    std::string name; // with its package
    std::string file;
    bool isJUnit = false;
};

// `name` is what the programs are named after.
std::string buildScriptFor(const Plan& plan, const HarnessClass& harness, const std::string& name,
                           const Relocation& relocation = {});

SourceFile mavenSnippetFor(const Plan& plan, const HarnessClass& harness);

// A call of the shell function `add_entry` for each part of the class path.
std::string classPathLines(const Target& target, const Relocation& relocation);

} // namespace assay::java
