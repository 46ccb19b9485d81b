// The methods of a Java library that can be handed the input, and the plans that do so.
#pragma once

#include "engine/propose/jvm/java_draft.h"

namespace assay {

struct JavaEntry {
    const JavaCallable* callable = nullptr;
    int weight = 0;
};

// It grows slowly, so that a small format comes before the many ways into a large one.
int weightOfReach(int statements);

// Whether it takes the input as a name, or as a text for an object that does not parse it.
bool onlyNamesOrSets(const JavaCallable& entry);

// Parsers first, and those of different classes before further overloads of one.
std::vector<JavaEntry> javaEntriesOf(const JavaCatalogue& catalogue);

// One way to feed an entry.
struct JavaApproach {
    JavaStyle style{.feed = JavaFeed::Input};
    const JavaCallable* worker = nullptr; // for an object that only holds its input
};

// The plainest first.
std::vector<JavaApproach> approachesTo(const JavaCatalogue& catalogue, const JavaCallable& entry);

// Appends the call, and whatever gets the work done.
void enter(JavaDraft& draft, const JavaCallable& entry, const JavaApproach& approach);

Plan javaPlanFor(const JavaCatalogue& catalogue, const JavaCallable& entry,
                 const JavaApproach& approach);

// `Parser_parse`, and `Parser` for a constructor.
std::string planNameFor(const Function& function);

} // namespace assay
