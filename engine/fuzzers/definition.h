// A fuzzer as its definition file describes it: what to build, what to run, and where its output
// goes. A word may hold placeholders such as `{seed}`. docs/fuzzers.md has the format.
#pragma once

#include "engine/emit/emitter.h"

#include <map>

namespace assay {

// A program or file that a fuzzer needs on this machine.
struct FuzzerNeed {
    std::string name; // of its placeholder
    std::string wanted;
    std::string package;      // Debian's
    std::optional<Path> path; // none: it was not found
};

// One file that is built for a trial.
struct FuzzerPart {
    std::string name;         // of its placeholder
    bool standsAlone = false; // a shared library for the fuzzer to load: no harness is in it
    bool sanitized = true;
    std::vector<std::string> compileFlags;
    std::vector<std::string> linkFlags;
    std::vector<SourceFile> sources;
};

// An option with its value. It is left out if one of its placeholders has no value.
using ArgumentGroup = std::vector<std::string>;

struct FuzzerCommand {
    std::vector<ArgumentGroup> arguments;
    std::vector<ArgumentGroup> whenNew; // these two go where `{arguments}` is
    std::vector<ArgumentGroup> whenResumed;
    std::map<std::string, std::string> environment;
};

// Shell patterns for the last parts of a file's path.
struct OutputLayout {
    std::vector<std::string> crashes;
    std::vector<std::string> hangs;
    std::vector<std::string> ignored;
    std::vector<std::vector<std::string>> corpus; // the first list that matches a file holds
    std::string found;      // the names that the fuzzer gives to what it finds
    std::string timeMarker; // in a name, it comes before the milliseconds since the start
};

// Each figure is the number after the last occurrence of its marker.
struct MetricsSource {
    std::string file; // in the output folder; empty: what the fuzzer prints to standard error
    std::map<std::string, std::string> markers;
};

struct FuzzerDefinition {
    std::string name;  // in a campaign's file: `aflplusplus`
    std::string title; // for people: `AFL++`
    std::vector<std::string> aliases;
    Path file; // empty for one of Assay's own
    std::vector<FuzzerNeed> needs;
    std::vector<FuzzerPart> parts;
    FuzzerCommand run;
    std::string seedFolder = "seeds"; // where it wants them, from the trial's folder
    bool endsAtFault = false;         // the harness runs in the fuzzer's own process
    bool takesMutator = false;
    bool comparisons = false;
    std::vector<std::string> comparisonsOffWith; // arguments
    OutputLayout layout;
    MetricsSource metrics;
    bool isForJvm = false; // it takes Java harnesses, and no others

    std::optional<Message> whyUnavailable() const; // it names the package
    bool instrumentsAsItRuns() const;              // its command takes `{module}`
};

// Those that a trial fills in, beside the names of the needs and the parts.
inline constexpr auto trialPlaceholders =
    words("seed", "seconds", "max_length", "length_control", "timeout_seconds", "timeout_ms",
          "memory_mb", "allocation_mb", "detect_leaks", "dictionary", "has_mutator", "has_fix_up",
          "empty_input_crashes", "module", "heap_mb");

using PlaceholderValues = std::map<std::string, std::string, std::less<>>;

std::vector<std::string> placeholdersIn(std::string_view word);

// None if a placeholder has no value.
std::optional<std::string> filledIn(std::string_view word, const PlaceholderValues& values);

// Of those that were found.
PlaceholderValues pathsOf(const std::vector<FuzzerNeed>& needs);

} // namespace assay
