// The planted copy of a library on the JVM. Besides D2 and D4 it serves D10, since it tells what an
// input covers with no fuzzer to start.
#pragma once

#include "engine/control/control_copy.h"
#include "engine/run/fuzzer.h"

namespace assay {

struct HarnessTrial;

// The JVM's twin of ControlCopies::link.
ControlHarness linkWithJvmCopy(HarnessTrial& trial);

// As Fuzzer::track, with sites for edges. The heap and the descriptors are weighed only in an
// itinerary of passes with no edges, and only at the end of the first, second, fourth... pass.
TrackedRun trackOnCopy(const ControlHarness& harness, const Device& device,
                       const Itinerary& itinerary, const std::stop_token& stop);

// What CoveredEdge::function is on the JVM: Java's own hash of the method's linkName.
std::int64_t javaMethodNumber(std::string_view linkName);

} // namespace assay
