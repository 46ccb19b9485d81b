// Where an argument, or a side of a comparison, gets its value.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace assay {

namespace value {
struct Null {
    bool operator==(const Null&) const = default;
};
struct Number {
    std::string digits; // as written: `-1`, `0x10`, `1.5`
    bool operator==(const Number&) const = default;
};
struct Text {
    std::string text;
    bool operator==(const Text&) const = default;
};
struct Constant { // a macro or enumerator
    std::string name;
    bool operator==(const Constant&) const = default;
};
struct Input {
    std::string slice;
    bool operator==(const Input&) const = default;
};
struct LengthOf {
    std::string slice;
    bool operator==(const LengthOf&) const = default;
};
struct OneOf { // a fixed-width slice picks one of these constants or numbers
    std::string slice;
    std::vector<std::string> options;
    bool operator==(const OneOf&) const = default;
};
struct Flags { // bit N of a fixed-width slice switches the Nth constant on
    std::string slice;
    std::vector<std::string> flags;
    bool operator==(const Flags&) const = default;
};
struct Bounded { // a fixed-width slice, folded into min to max inclusive
    std::string slice;
    std::int64_t min = 0;
    std::int64_t max = 0;
    bool operator==(const Bounded&) const = default;
};
// The object as its parameter wants it: by pointer, by address, by reference or by value.
struct Resource {
    std::string resource;
    bool operator==(const Resource&) const = default;
};
struct Field {
    std::string resource;
    std::string field; // may be dotted; a struct in it goes to a pointer by its address
    bool operator==(const Field&) const = default;
};
struct Out { // the address of a zeroed local, private to this argument
    bool operator==(const Out&) const = default;
};
struct Scratch {
    std::string scratch;
    bool operator==(const Scratch&) const = default;
};
struct ScratchAddress {
    std::string scratch;
    bool operator==(const ScratchAddress&) const = default;
};
struct CapacityOf {
    std::string scratch;
    bool operator==(const CapacityOf&) const = default;
};
struct ResultOf { // what an earlier call last returned; 0 if it has not run
    std::string step;
    bool operator==(const ResultOf&) const = default;
};
struct WrittenBy { // what an earlier call left in its Out argument
    std::string step;
    std::string parameter;
    bool operator==(const WrittenBy&) const = default;
};
struct Unrecognised { // from a plan file; kept for S2 to report
    std::string source;
    std::string reference;
    bool operator==(const Unrecognised&) const = default;
};
struct EndOf { // just past the slice's last byte
    std::string slice;
    bool operator==(const EndOf&) const = default;
};
struct Callback { // the address of a stub
    std::string stub;
    bool operator==(const Callback&) const = default;
};
struct Default { // the argument is left out, and so must all after it be
    bool operator==(const Default&) const = default;
};
struct TurnOf { // how many turns a loop around this step has finished
    std::string step;
    bool operator==(const TurnOf&) const = default;
};
} // namespace value

using Value =
    std::variant<value::Null, value::Number, value::Text, value::Constant, value::Input,
                 value::LengthOf, value::OneOf, value::Flags, value::Bounded, value::Resource,
                 value::Field, value::Out, value::Scratch, value::ScratchAddress, value::CapacityOf,
                 value::ResultOf, value::WrittenBy, value::Unrecognised, value::EndOf,
                 value::Callback, value::Default, value::TurnOf>;

// The id that a value refers to, or null if it refers to nothing of that kind.
const std::string* sliceOf(const Value& value);
const std::string* resourceOf(const Value& value);
const std::string* scratchOf(const Value& value);
const std::string* stubOf(const Value& value);
const std::string* stepOf(const Value& value);

} // namespace assay
