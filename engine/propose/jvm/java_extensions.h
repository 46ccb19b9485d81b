// Where more calls could go in a Java plan, and which.
#pragma once

#include "engine/propose/composer.h"
#include "engine/propose/jvm/java_entries.h"

namespace assay {

std::vector<Site> javaSitesOf(const JavaCatalogue& catalogue, const Plan& plan);

std::vector<Rivals<Extension>> javaExtensionsAt(const JavaCatalogue& catalogue,
                                                const std::vector<JavaEntry>& entries,
                                                const Plan& plan, const Site& site);

} // namespace assay
