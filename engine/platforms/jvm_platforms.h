// A Java harness runs on this machine's JDK, and is built for no other platform.
#pragma once

#include "model/plan/plan.h"
#include "model/platform/platform.h"

namespace assay {

class Device;

// Where a harness of this target runs on that device: its own platform, or its JVM.
std::string platformOf(const Target& target, const Device& device);

// `jvm-openjdk-x86_64` for `linux-x86_64-glibc`.
std::string jvmPlatformOn(std::string_view platform);

// Why a Java harness was not run there.
Message whyNoJavaOn(const PlatformChoice& choice);

} // namespace assay
