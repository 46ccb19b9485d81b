#include "model/format/known_bugs_file.h"

#include "model/format/json/versioned.h"
#include "model/message/texts/ladder.def"

#include <set>

namespace assay {
namespace {

constexpr FileKind knownBugsFile{"assay-known-bugs", 1};
constexpr std::size_t largestFile = 16 * mebibyte;
constexpr std::size_t signatureDigits = 16;
constexpr std::size_t digestDigits = 64;

// In lower case; none unless it is that many hexadecimal digits.
std::optional<std::string> asDigits(std::string text, std::size_t count)
{
    for (char& digit : text)
        digit = static_cast<char>(std::tolower(static_cast<unsigned char>(digit)));
    if (text.size() != count || text.find_first_not_of("0123456789abcdef") != std::string::npos)
        return std::nullopt;
    return text;
}

std::string digitsUnder(Fields& fields, std::string_view key, std::size_t count)
{
    const std::optional<JsonNode> node = fields.take(key);
    const std::optional<std::string> digits = node ? asDigits(node->text(), count) : std::string();
    if (!digits)
        node->fail(text::knownNotDigits(count));
    return *digits;
}

KnownBug readEntry(const JsonNode& node)
{
    KnownBug bug;
    Fields fields(node);
    fields.required("label", bug.label);
    bug.signature = digitsUnder(fields, "signature", signatureDigits);
    bug.inputSha256 = digitsUnder(fields, "input_sha256", digestDigits);
    fields.optional("kind", bug.kind);
    fields.optional("function", bug.function);
    fields.refuseUnread();
    if (bug.signature.empty() && bug.inputSha256.empty() && bug.function.empty())
        node.fail(text::knownMatchesNothing());
    return bug;
}

// An object of digests and signatures, each with its label.
std::vector<KnownBug> readLedger(const JsonNode& root)
{
    std::vector<KnownBug> bugs;
    for (const auto& [key, label] : root.members()) {
        const std::optional<std::string> signature = asDigits(key, signatureDigits);
        const std::optional<std::string> digest = asDigits(key, digestDigits);
        if (!signature && !digest)
            label.fail(text::knownBadLedgerKey(knownBugsFile.format));
        bugs.push_back({label.text(), signature.value_or(""), digest.value_or("")});
    }
    return bugs;
}

} // namespace

std::vector<KnownBug> readKnownBugs(const Path& file)
{
    const std::string text = readText(file, largestFile);
    const JsonDocument document(text, file);
    if (!document.root().member("format"))
        return readLedger(document.root());

    Fields fields(document.root());
    mapFileKind(fields, knownBugsFile);
    std::vector<KnownBug> bugs;
    std::ranges::transform(fields.takeRequired("bugs").items(), std::back_inserter(bugs),
                           readEntry);
    fields.refuseUnread();
    return bugs;
}

std::vector<KnownBug> mergeKnownBugs(std::vector<KnownBug> bugs, const std::vector<KnownBug>& more)
{
    bugs.insert(bugs.end(), more.begin(), more.end());
    std::set<std::array<std::string, 5>> seen;
    std::erase_if(bugs, [&](const KnownBug& bug) {
        return !seen.insert({bug.label, bug.signature, bug.inputSha256, bug.kind, bug.function})
                    .second;
    });
    return bugs;
}

} // namespace assay
