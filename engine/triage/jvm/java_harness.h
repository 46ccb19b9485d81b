// A Jazzer harness as the subject of a triage: its source, or its class.
#pragma once

#include "engine/triage/triage.h"

namespace assay {

// A .java, .class or .jar file; or, beside a class path, a class folder or a class's name.
bool namesJavaHarness(const TriageRequest& request);

// Fills in the name, the text and the file of an origin whose target is the library. A compiled
// harness has its class for a name and no text, and its jar or folder joins the class path. Throws
// Error(BadInput) if that does not come to one harness.
void addJavaHarness(FindingOrigin& origin, const Path& subject, const Backends& backends,
                    const Job& job);

bool isCompiledHarness(const FindingOrigin& origin);

// The file that its frames name.
Path sourceOfJavaHarness(const FindingOrigin& origin);

} // namespace assay
