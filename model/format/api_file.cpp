#include "model/format/api_file.h"

#include "model/format/function_form.h"
#include "model/format/input_forms.h"
#include "model/format/json/versioned.h"
#include "model/format/message_form.h"
#include "model/format/plan_form.h"

namespace assay {

constexpr FileKind apiKind{"assay-api", 1};
constexpr FileKind targetKind{"assay-target", 1};
constexpr FileKind requestKind{"assay-target-request", 1};

static void mapFields(Fields& fields, ApiFunction& entry)
{
    mapFields(fields, entry.function);
    fields.optional("declared_at", entry.declaredAt);
    fields.optional("defined_at", entry.definedAt);
    fields.optional("documentation", entry.documentation);
    fields.optional("deprecated", entry.deprecated);
    fields.optional("reach", entry.reach);
    mapMessage(fields, "uncallable", "uncallable_parts", entry.uncallable);
}

static void mapFields(Fields& fields, NamedConstant& constant)
{
    fields.required("name", constant.name);
    fields.required("value", constant.value);
}

static void mapFields(Fields& fields, NamedText& macro)
{
    fields.required("name", macro.name);
    fields.required("text", macro.text);
}

static void mapFields(Fields& fields, Enumeration& enumeration)
{
    fields.required("name", enumeration.name);
    fields.optional("constants", enumeration.constants);
}

static void mapFields(Fields& fields, Record& record)
{
    fields.required("name", record.name);
    fields.optional("fields", record.fields);
    fields.optional("contract", record.contract.facts);
    fields.optional("documentation", record.documentation);
}

static void mapFields(Fields& fields, Api& api)
{
    fields.shown("functions", api.functions);
    fields.shown("enumerations", api.enumerations);
    fields.shown("records", api.records);
    fields.shown("macros", api.macros);
    fields.optional("texts", api.texts);
    fields.optional("callbacks", api.callbacks);
}

namespace {

// A target has a "version" of its own, so it cannot stand beside the file's.
struct TargetFile {
    Target target;
};

void mapFields(Fields& fields, TargetFile& file)
{
    fields.required("target", file.target);
}

} // namespace

std::string apiToJson(const Api& api)
{
    return writeVersioned(apiKind, api);
}

Api parseApi(std::string_view json, const std::string& origin)
{
    return readVersioned<Api>(apiKind, JsonDocument(json, origin));
}

std::string targetToJson(const Target& target)
{
    return writeVersioned(targetKind, TargetFile{target});
}

Target parseTarget(std::string_view json, const std::string& origin)
{
    return readVersioned<TargetFile>(targetKind, JsonDocument(json, origin)).target;
}

std::string targetRequestToJson(const TargetRequest& request)
{
    return writeVersioned(requestKind, request);
}

TargetRequest parseTargetRequest(std::string_view json, const std::string& origin)
{
    return readVersioned<TargetRequest>(requestKind, JsonDocument(json, origin));
}

} // namespace assay
