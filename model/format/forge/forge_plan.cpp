#include "model/format/forge/forge_plan.h"

#include "model/format/forge/forge_function.h"
#include "model/format/forge/forge_java.h"
#include "model/format/forge/forge_sequence.h"
#include "model/format/plan_form.h"
#include "model/message/texts/formats.def"

namespace assay {
namespace {

constexpr std::array<std::pair<std::string_view, Language>, 7> languageAliases{{
    {"c99", Language::C},
    {"c11", Language::C},
    {"cpp", Language::Cxx},
    {"cxx", Language::Cxx},
    {"c++17", Language::Cxx},
    {"jvm", Language::Jvm},
    {"kotlin", Language::Jvm},
}};

// For an object whose keys are the same in both formats.
template <class T>
T importAlike(const JsonNode& node, Carried& carried, T value = {})
{
    Fields fields(node);
    mapFields(fields, value);
    carryUnread(fields, carried);
    return value;
}

void checkVersion(const JsonNode& node, Carried& carried)
{
    const std::string version = node.json().is_number() ? node.json().dump() : node.text();
    if (version.substr(0, version.find('.')) != "1")
        node.fail(text::formatForgeVersion(version));
    if (version != "1.0")
        carry(node, carried);
}

Target importTarget(const JsonNode& node, Carried& carried)
{
    auto target = importAlike<Target>(node, carried);
    for (const auto& [alias, language] : languageAliases) {
        if (target.language.word() == alias) {
            target.language = language;
            carry(*node.member("language"), carried);
        }
    }
    return target;
}

Knobs importKnobs(const std::optional<JsonNode>& node, Carried& carried)
{
    const Knobs usual{.maxLength = 4096, .sanitizers = {"address"}, .detectLeaks = false};
    return node ? importAlike(*node, carried, usual) : usual;
}

Slice importSlice(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    Slice slice;
    mapCut(fields, slice);
    carryUnread(fields, carried);
    return slice;
}

Resource importResource(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    Resource resource;
    fields.required("id", resource.id);
    resource.type = importForgeType(fields.takeRequired("type"), carried);
    fields.optional("storage", resource.storage);
    if (const auto initial = fields.take("init_fields")) {
        for (const auto& [field, value] : initial->members())
            resource.initialFields[field] =
                value.json().is_number() ? value.json().dump() : value.text();
    }
    carryUnread(fields, carried);
    return resource;
}

RawBlock importRawBlock(const JsonNode& node, Carried& carried)
{
    Fields fields(node);
    RawBlock block;
    fields.required("id", block.id);
    fields.required("code", block.code);
    fields.optional("reason", block.reason);

    const JsonNode where = fields.takeRequired("where");
    const std::string place = where.text();
    const std::size_t colon = place.find(':');
    const auto position = fromWord<RawPosition>(place.substr(0, colon));
    if (!position) {
        where.failExpecting(text::jsonOneOf(
            quotedList(words("prologue", "epilogue", "before:<op id>", "after:<op id>"))));
    }
    block.position = *position;
    if (colon != std::string::npos)
        block.step = place.substr(colon + 1);
    carryUnread(fields, carried);
    return block;
}

// An empty object stands for none, as null does.
template <class T>
std::optional<T> importIfGiven(const std::optional<JsonNode>& node, Carried& carried)
{
    if (!node || node->json().empty())
        return std::nullopt;
    return importAlike<T>(*node, carried);
}

} // namespace

bool isForgePlan(const JsonNode& root)
{
    const auto has = [&](std::string_view key) { return root.json().contains(key); };
    if (has("schema_version") || has("apis") || has("sequence"))
        return !has("format") || !has("version");
    return has("target") && std::ranges::none_of(words("format", "body", "functions"), has);
}

Plan importForgePlan(const JsonNode& root)
{
    Fields fields(root);
    Plan plan;
    Carried& carried = plan.carried;
    if (const auto version = fields.take("schema_version"))
        checkVersion(*version, carried);
    fields.required("name", plan.name);
    fields.shown("producer", plan.producer);
    fields.shown("notes", plan.notes);
    fields.shown("platforms", plan.platforms);
    plan.target = importTarget(fields.takeRequired("target"), carried);
    if (const auto apis = fields.take("apis")) {
        for (const auto& [key, api] : apis->members())
            plan.functions[key] = importForgeFunction(api, carried);
    }
    for (const JsonNode& slice : itemsAt(fields, "slices"))
        plan.slices.push_back(importSlice(slice, carried));
    for (const JsonNode& resource : itemsAt(fields, "resources"))
        plan.resources.push_back(importResource(resource, carried));
    for (const JsonNode& scratch : itemsAt(fields, "scratch"))
        plan.scratch.push_back(importAlike<Scratch>(scratch, carried));
    importForgeSequence(itemsAt(fields, "sequence"), plan);
    for (const JsonNode& block : itemsAt(fields, "raw_blocks"))
        plan.rawBlocks.push_back(importRawBlock(block, carried));
    plan.knobs = importKnobs(fields.take("knobs"), carried);
    plan.format = importIfGiven<FormatModel>(fields.take("format_model"), carried);
    plan.appEntry = importIfGiven<AppEntry>(fields.take("app_entry"), carried);
    carryUnread(fields, carried);
    if (plan.target.language == Language::Jvm)
        adaptForgeJavaPlan(plan);
    return plan;
}

} // namespace assay
