// A compiler's front end, asked for the code of a harness whose headers may be missing.
#pragma once

#include "model/api/api.h"
#include "model/file/files.h"
#include "model/message/error.h"

#include <memory>
#include <stop_token>

namespace assay::parsed {

inline constexpr std::string_view entryName = "LLVMFuzzerTestOneInput";

enum class Shape {
    Unknown, // its declaration is missing: a number, a handle or a struct
    Void,
    Number,
    Pointer,
    Array,
    Record,
    Provider,  // FuzzedDataProvider
    String,    // std::string
    Container, // std::vector and the like
    Owner,     // std::unique_ptr or std::shared_ptr
    FileStream,
    Standard, // any other class of the standard library
};

struct TypeInfo {
    Type type; // as a parameter would have it
    Shape shape = Shape::Unknown;
    std::int64_t size = 0;        // in bytes; 0 if not known
    std::int64_t elementSize = 0; // of what a pointer, array or container leads to
    bool isReference = false;
    bool isConst = false;
    bool isOwn = false;  // the harness defines it, or what it points to
    int destructor = -1; // the harness's own routine
};

enum class Form {
    Gap,    // the front end dropped or garbled what is on this line
    Opaque, // a value that follows from its parts in some way, if it has any
    Number, // NULL too; `text` names an enumerator
    Text,
    Constant, // a name whose value is not known
    Variable, // `number` is its index
    Function, // the address of one, or a lambda; `number` is its routine, or -1
    This,
    Member,  // `text` of its part, which is an object and not a pointer
    Element, // of its first part: at its second part, or by `*` or `->`
    Address,
    Call,   // `number` is the routine of a helper. An object or a function pointer comes first
    New,    // its part is the construction, or with `text` "[]" the count
    Delete, // with `text` "[]" for an array
    Assign, // `text` is empty, or the operator of `+=` or `++`; `number` is 1 for `i++`
    Operator,
    Narrow,     // a cast of its part to a type of one or two bytes
    Choose,     // `?:`
    List,       // in braces
    Designated, // `.text = part` in a list
    Declare,    // `number` is the variable; its part, if any, is the initialiser
    Block,      // with `number` 1, it has the value of its last part
    If,         // condition, then, else
    Loop,       // condition, body, step; `number` is 1 if the body comes first
    Switch,     // subject, body
    Case,       // a label, with its value unless it is the default
    Label,
    Goto,
    Break,
    Continue,
    Return,
    Try, // its body, and then its handlers
    Throw,
};

enum class Callee { Undeclared, Library, Standard, Helper, Indirect };

// An expression or a statement, without parentheses, macros or casts that change nothing.
struct Node {
    Form form = Form::Opaque;
    std::string text;
    std::int64_t number = 0;
    std::vector<Node> parts;
    int type = 0; // in File::types, as the last cast left it
    int file = 0; // in File::files
    int line = 0;
    Callee callee = Callee::Undeclared;
    CallForm callForm = CallForm::Free;
    std::string key; // of a library's function, in File::api
};

struct Variable {
    std::string name;
    int type = 0;
    bool isGlobal = false;       // or static
    bool releasesItself = false; // by the `cleanup` attribute
};

struct Routine {
    std::string name;
    std::vector<int> parameters;
    Node body;
    int lastLine = 0;
};

// Only what the entry points can reach.
struct File {
    std::vector<std::string> files;
    std::vector<TypeInfo> types{TypeInfo()};
    std::vector<Variable> variables;
    std::vector<Node> globals; // the declarations of those that have an initialiser
    std::vector<Routine> routines;
    int entry = -1;
    int initialiser = -1;
    std::vector<std::string> missingHeaders;
    std::vector<Node> skipped; // where the preprocessor left out a part of a routine
    std::string firstError;    // if the entry point is written but was not found
    Api api;                   // the declared functions that it calls, and their destructors
};

} // namespace assay::parsed

namespace assay {

struct HarnessSource {
    std::string file;
    std::string text; // in UTF-8
    bool isCxx = false;
    bool usesInstalledHeaders = true;
    std::vector<std::string> flags;
    std::vector<std::string> libraryHeaders; // never taken for the harness's own
};

// Reads one file after another, for one thread at a time, and keeps the standard headers parsed.
class HarnessSession {
public:
    virtual ~HarnessSession() = default;

    // Throws Error(BadInput) if the front end crashes or hangs on it. The session can go on.
    virtual parsed::File read(const HarnessSource& source, const std::stop_token& stop) = 0;
};

// What an OSS-Fuzz project.yaml says of how its harnesses are built.
struct ProjectYaml {
    std::string language;
    std::vector<std::string> sanitizers;
    int sanitizersLine = 0; // 0: it has no such list
};

class HarnessReader {
public:
    virtual ~HarnessReader() = default;
    virtual std::unique_ptr<HarnessSession> open() const = 0;

    // Throws Error(BadInput), naming `file`, if the text is not YAML.
    virtual ProjectYaml readProjectYaml(const std::string& text, const Path& file) const = 0;
};

} // namespace assay
