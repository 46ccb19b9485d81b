#include "backends/libclang/attributes.h"

#include <cctype>
#include <charconv>
#include <memory>
#include <sstream>

namespace assay::libclang {
namespace {

struct Attribute {
    std::string name;
    std::vector<std::size_t> positions; // of parameters, from 0
};

// libclang names few attributes and none of their arguments. Its printer, though, writes each one
// in a fixed form, with every macro expanded.
std::vector<Attribute> attributesOf(CXCursor declaration)
{
    if (clang_Cursor_hasAttrs(declaration) == 0)
        return {};
    const std::unique_ptr<void, void (*)(CXPrintingPolicy)> policy(
        clang_getCursorPrintingPolicy(declaration), clang_PrintingPolicy_dispose);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
    const std::string printed = owned(clang_getCursorPrettyPrinted(declaration, policy.get()));

    constexpr std::string_view opening = "__attribute__((";
    std::vector<Attribute> found;
    for (auto at = printed.find(opening); at != std::string::npos; at = printed.find(opening, at)) {
        at += opening.size();
        std::string inside = printed.substr(at, printed.find(')', at) - at);
        std::ranges::replace_if(
            inside, [](char letter) { return letter == '(' || letter == ','; }, ' ');
        std::istringstream parts(inside);
        Attribute& attribute = found.emplace_back();
        parts >> attribute.name;
        for (std::string part; parts >> part;) {
            std::size_t number = 0;
            std::from_chars(part.data(), part.data() + part.size(), number);
            if (number > 0)
                attribute.positions.push_back(number - 1);
        }
    }
    return found;
}

} // namespace

void learnFromAttributes(CXCursor declaration, Function& function)
{
    const auto declare = [&](Claim claim) {
        function.contract.learn({std::move(claim), FactSource::Declared, locationOf(declaration)});
    };
    const auto declareOf = [&](std::size_t position, Property property) {
        if (position < function.parameters.size() && function.parameters[position].type.isPointer())
            declare(claim::Has{function.parameters[position].name, property});
    };

    std::vector<Attribute> attributes = attributesOf(declaration);
    // The printed function repeats its parameters' attributes, which name no position.
    bool onParameters = false;
    const unsigned first = function.form == CallForm::Method ? 1 : 0;
    for (unsigned position = first; position < function.parameters.size(); ++position) {
        for (const Attribute& own :
             attributesOf(clang_Cursor_getArgument(declaration, position - first))) {
            onParameters = onParameters || own.name == "nonnull";
            attributes.push_back({own.name, {position}});
        }
        if (function.parameters[position].type.name.find("_Nonnull") != std::string::npos)
            declareOf(position, Property::NonNull);
    }

    for (const auto& [name, positions] : attributes) {
        if (name == "malloc") {
            declare(claim::ReturnsOwned{});
        } else if (name == "nonnull" && positions.empty() && !onParameters) {
            for (std::size_t position = 0; position < function.parameters.size(); ++position)
                declareOf(position, Property::NonNull);
        } else if (name == "nonnull") {
            for (const std::size_t position : positions)
                declareOf(position, Property::NonNull);
        } else if (name == "format" && !positions.empty()) {
            declareOf(positions.front(), Property::Format);
        }
    }
}

} // namespace assay::libclang
