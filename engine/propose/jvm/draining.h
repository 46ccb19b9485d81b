// Streams, iterators, archives and pull parsers do their work only when they are asked for more.
#pragma once

#include "engine/propose/jvm/java_draft.h"

namespace assay {

// Whether drain() would add anything.
bool isDrainable(const JavaCatalogue& catalogue, const Type& type);

// Appends the loops that read the object to its end, or up to a limit.
void drain(JavaDraft& draft, const JavaObject& object);

// For an object that only holds its input: the methods that may do the work, the likeliest first.
std::vector<const JavaCallable*> workersOf(const JavaCatalogue& catalogue, const Type& type);

// Calls one of those, in a loop if it takes a step at a time, and drains what it gives.
void work(JavaDraft& draft, const JavaObject& object, const JavaCallable& worker);

} // namespace assay
