// Reads a triage from the command line: the inverse of its commandFor.
#pragma once

#include "app/cli/syntax/invocation.h"
#include "engine/triage/triage.h"

namespace assay::cli {

struct TriageArguments {
    TriageRequest request;
    bool readsStandardInput = false; // for the pasted log
    Words unneededFlags;             // Harness Forge's, for what Assay measures itself
};

TriageArguments triageArguments(const Invocation& invocation);

FindingId findingNamed(const std::string& word); // throws Error if it is no id

} // namespace assay::cli
