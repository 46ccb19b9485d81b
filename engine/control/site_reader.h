// A compiler's front end, asked where a library does dangerous things and where a defect could be
// planted. It reads a source after the preprocessor, so a site that a macro or a header supplies is
// text like any other.
#pragma once

#include "engine/build/toolchain.h"
#include "engine/detectors/unseen_code.h"
#include "model/file/source_location.h"

namespace assay::sites {

enum class SinkKind {
    Copy,
    Allocation,
    Indexing,
    Free,
    Format,

    // Only on the JVM.
    Cast,
    Inflation,
    Regex,
    File,
    Network,
    Xml,
    Query, // SQL, LDAP or XPath
    Reflection,
    Script,
    Command,
    Deserialisation,
};
constexpr auto wordsOf(SinkKind)
{
    return words("copy", "allocation", "indexing", "free", "format", "cast", "inflation", "regex",
                 "file", "network", "xml", "query", "reflection", "script", "command",
                 "deserialisation");
}

enum class Flaw {
    WeakenedBound,
    ShortenedAllocation,
    EarlyFree,
    WidenedCopy,
    ShiftedIndex,
    NullReference, // only on the JVM
};
constexpr auto wordsOf(Flaw)
{
    return words("bound", "allocation", "early_free", "copy", "index", "null");
}

// What the text of a site is, which decides how it can be watched and changed.
enum class Form {
    Body,       // of a function, braces included
    Expression, // can only be watched
    Addend,     // an integer or pointer that can be added to
    Size,       // of an allocation
    Block,      // a call that returns new memory
    NewObject,  // a `new` expression
    NewArray,
};

struct Site {
    Form form{};
    std::optional<SinkKind> sink;
    std::optional<Flaw> flaw;
    std::string operation; // `memcpy`, `<=`
    SourceLocation location;
    std::uint32_t begin = 0; // in Unit::text
    std::uint32_t end = 0;
};

struct Routine {
    std::string key; // of its node
    std::string name;
    SourceLocation location;
    std::vector<Site> sites; // its body first
};

// A function, variable or class, and those that come into reach with it: what it calls, takes the
// address of or constructs. Nodes that share a key are one node.
struct Node {
    std::string key;
    std::vector<std::string> uses;
};

// A function that is used here and defined elsewhere, but not by the system.
struct Import {
    std::string key;
    std::string name;
};

struct Unit {
    std::string text;
    bool isCxx = false;
    std::vector<Routine> routines; // none from the system's headers
    std::vector<Node> nodes;
    std::vector<Import> imports;
};

// The key of the node for LLVMFuzzerTestOneInput.
inline constexpr std::string_view entryKey = "entry";

} // namespace assay::sites

namespace assay {

// Readings are kept in the library's cache folder, under their content. Both calls throw
// Error(CannotRun) if the front end is missing, and Error(BadInput) if it cannot read the file.
class SiteReader {
public:
    virtual ~SiteReader() = default;

    // As the library's flavour compiles it. None for a file that is neither C nor C++.
    virtual std::optional<sites::Unit> readSource(const BuiltLibrary& library,
                                                  const std::string& source,
                                                  const std::stop_token& stop) const = 0;

    // Its routines are only those that the library's headers define, and its imports only what
    // it calls itself.
    virtual sites::Unit readHarness(const BuiltLibrary& library, const SourceFile& harness,
                                    const std::stop_token& stop) const = 0;

    // What the preprocessor skips in it, and what it exempts from a sanitizer. A file that cannot
    // be read is no error here: the answer names it.
    virtual UnseenCode readUnseenCode(const BuiltLibrary& library, const std::string& source,
                                      const std::stop_token& stop) const = 0;

    // What a rewritten copy is linked with: see control_program.h.
    virtual Driver driver() const = 0;
};

} // namespace assay
