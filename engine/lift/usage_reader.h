// A compiler's front end, asked how a test, an example or a program uses a library.
#pragma once

#include "model/api/type.h"
#include "model/target/target.h"

#include <cstdint>
#include <stop_token>

namespace assay::usage {

enum class Syntax {
    Unknown, // its parts may still hold calls
    Null,
    Default, // an argument that was left out
    Number,  // a constant integer; `text` is the name it starts with, and the parts are its flags
    Real,
    Text,
    Variable, // `text` is unique in the file; `number` is the size of an array
    Function, // the address of one
    Field,    // of its part; `number` is its position in the struct
    Element,  // of its first part, by subscript or by `*`
    Address,  // of its part
    Call,     // a method's first part is its object
    Assign,   // its second part to its first; a declaration's initialiser too
    Operator, // `text` spells it
    List,     // in braces
    Block,
    If,     // condition, then, else; `?:` too
    Loop,   // condition, body
    Switch, // subject, body
    Break,
    Leave,  // goto, continue or throw
    Return, // its part, if any
    Try,    // its part; `text` is the first type that it catches
};

// An expression or a statement, without casts, parentheses or macros.
struct Node {
    Syntax syntax = Syntax::Unknown;
    std::string text;
    std::string alias; // of a call: the macro that it was written with, or its mangled name
    std::int64_t number = 0;
    int type = 0; // in File::types; kept for variables, fields and arguments
    int line = 0;
    std::vector<Node> parts;
};

struct Routine {
    std::string name;
    std::string file;
    bool isExternal = false;
    Type returns;
    std::vector<Node> parameters; // variables
    Node body;
};

struct File {
    std::string path;
    std::vector<Type> types{Type()};
    std::vector<Node> globals; // assignments
    std::vector<Routine> routines;
};

} // namespace assay::usage

namespace assay {

class UsageReader {
public:
    virtual ~UsageReader() = default;

    // Reads what it can, past errors and missing headers. It leaves out the bodies that the file
    // includes from outside its own folder. Empty if the front end crashes or hangs.
    virtual usage::File read(const Target& target, const std::string& file,
                             const std::stop_token& stop) const = 0;
};

} // namespace assay
