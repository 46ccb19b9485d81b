#include "model/format/json/seal.h"

#include "model/file/digest.h"
#include "model/format/json/json_scan.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace assay {
namespace {

using Tree = nlohmann::json;
using enum Alteration::Kind;

constexpr std::size_t partDigits = 8; // enough to point; the whole digest is what decides
constexpr int deepestList = 3;        // /gates/3/violations is one part
constexpr int deepestObject = 4;      // /gates/3/evidence/edges is another

std::string canonicalFraction(double number)
{
    constexpr double largestExact = 0x1p53;
    if (std::abs(number) <= largestExact && std::trunc(number) == number)
        return std::to_string(static_cast<std::int64_t>(number));
    return fmt::format("{}", number);
}

void appendCanonical(std::string& text, const Tree& value)
{
    if (!value.is_structured()) {
        text += value.is_number_float() ? canonicalFraction(value.get<double>()) : value.dump();
        return;
    }
    text += value.is_object() ? '{' : '[';
    for (auto child = value.begin(); child != value.end(); ++child) {
        if (child != value.begin())
            text += ',';
        if (value.is_object())
            text.append(Tree(child.key()).dump()).append(":");
        appendCanonical(text, *child);
    }
    text += value.is_object() ? '}' : ']';
}

// Has the shape of the value, with a digest in place of each part. Its keys are steps of a JSON
// pointer, so that a script that searches the file for "verdict" does not meet them.
Tree partsOf(const Tree& value, int depth)
{
    if (!value.is_structured() || depth >= (value.is_object() ? deepestObject : deepestList))
        return sha256(canonicalJson(value)).substr(0, partDigits);
    Tree parts(value.type());
    for (auto child = value.begin(); child != value.end(); ++child) {
        if (value.is_array())
            parts.push_back(partsOf(*child, depth + 1));
        else // a certificate within a suite's is divided as finely as one that stands alone
            parts[childPointer("", child.key())] =
                partsOf(*child, child.key() == "certificate" ? 0 : depth + 1);
    }
    return parts;
}

Tree sealFor(Tree document)
{
    document.erase(sealKey);
    return {{"sha256", sha256(canonicalJson(document))}, {"parts", partsOf(document, 0)}};
}

class TreeComparison {
public:
    bool keysAreSteps = false;
    std::vector<Alteration> found;

    void compare(const Tree& original, const Tree& present, const std::string& pointer)
    {
        if (original.is_object() && present.is_object())
            compareObjects(original, present, pointer);
        else if (original.is_array() && present.is_array())
            compareLists(original, present, pointer);
        else if (!same(original, present))
            found.push_back({Changed, pointer});
    }

private:
    std::string pointerTo(const std::string& parent, const std::string& key) const
    {
        return keysAreSteps ? parent + key : childPointer(parent, key);
    }

    // The library's own == takes -1 for the largest unsigned number.
    static bool same(const Tree& one, const Tree& other)
    {
        return canonicalJson(one) == canonicalJson(other);
    }

    void compareObjects(const Tree& original, const Tree& present, const std::string& pointer)
    {
        for (auto member = original.begin(); member != original.end(); ++member) {
            if (const auto kept = present.find(member.key()); kept != present.end())
                compare(*member, *kept, pointerTo(pointer, member.key()));
            else
                found.push_back({Removed, pointerTo(pointer, member.key())});
        }
        for (auto member = present.begin(); member != present.end(); ++member) {
            if (!original.contains(member.key()))
                found.push_back({Added, pointerTo(pointer, member.key())});
        }
    }

    // The items after one that was added or removed have only moved.
    void compareLists(const Tree& original, const Tree& present, const std::string& pointer)
    {
        std::size_t originalEnd = original.size();
        std::size_t presentEnd = present.size();
        while (originalEnd != presentEnd && std::min(originalEnd, presentEnd) > 0 &&
               same(original[originalEnd - 1], present[presentEnd - 1])) {
            --originalEnd;
            --presentEnd;
        }
        for (std::size_t index = 0; index < std::max(originalEnd, presentEnd); ++index) {
            const std::string item = childPointer(pointer, std::to_string(index));
            if (index < std::min(originalEnd, presentEnd))
                compare(original[index], present[index], item);
            else
                found.push_back({index < originalEnd ? Removed : Added, item});
        }
    }
};

} // namespace

std::string canonicalJson(const Tree& json)
{
    std::string text;
    appendCanonical(text, json);
    return text;
}

// What is sealed is what a reader will parse, in which stray bytes and NaN have been replaced.
std::string sealedText(Json document)
{
    const Tree seal = sealFor(Tree::parse(jsonText(document)));
    document[std::string(sealKey)] = {{"sha256", Json(seal["sha256"])},
                                      {"parts", Json(seal["parts"])}};
    return jsonText(document);
}

std::vector<Alteration> alterationsIn(const Tree& document)
{
    const std::string pointer = childPointer("", sealKey);
    const auto seal = document.find(sealKey);
    if (seal == document.end())
        return {{Removed, pointer}};

    const Tree due = sealFor(document);
    const bool hasParts = seal->contains("parts") && seal->at("parts").is_object();
    const bool digestHolds = seal->contains("sha256") && seal->at("sha256") == due["sha256"];
    if (hasParts && !digestHolds) {
        TreeComparison parts{.keysAreSteps = true};
        parts.compare(seal->at("parts"), due["parts"], "");
        if (!parts.found.empty())
            return parts.found;
    }
    TreeComparison comparison;
    comparison.compare(due, *seal, pointer);
    return comparison.found;
}

std::vector<Alteration> alterationsBetween(const Tree& original, const Tree& present)
{
    TreeComparison comparison;
    comparison.compare(original, present, "");
    return comparison.found;
}

} // namespace assay
