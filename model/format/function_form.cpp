#include "model/format/function_form.h"

#include "model/match.h"

namespace assay {

static void mapFields(Fields& fields, Type& type)
{
    fields.required("name", type.name);
    fields.optional("resolved", type.resolved);
    const Type spelled = typeFromSpelling(type.name, type.resolved);
    fields.optional("kind", type.kind, spelled.kind);
    fields.optional("base", type.base, spelled.base);
    fields.optional("indirection", type.indirection, spelled.indirection);
    fields.optional("const", type.isConst, spelled.isConst);
    fields.optional("pointee", type.pointee);
    fields.optional("reference", type.isReference);
    fields.optional("bases", type.bases);
}

Type Form<Type>::read(const JsonNode& node)
{
    return node.json().is_object() ? ObjectForm<Type>::read(node) : typeFromSpelling(node.text());
}

Json Form<Type>::write(const Type& type)
{
    Json json = ObjectForm<Type>::write(type);
    return json.size() == 1 ? Json(type.name) : std::move(json);
}

static void mapFields(Fields& fields, Claim& claim)
{
    const std::string_view tag = fields.choose(
        claim, words("is", "length", "capacity", "range", "returns_owned", "returns_borrowed",
                     "fails_with", "internal", "malformed_pair", "end", "sized_by", "among",
                     "calls_back", "may_jump", "needs_state", "offset", "throws"));
    match(
        claim,
        [&](claim::Has& has) {
            fields.required("parameter", has.parameter);
            fields.required(tag, has.property);
        },
        [&](claim::Length& pair) {
            fields.required(tag, pair.length);
            fields.required("of", pair.buffer);
        },
        [&](claim::Capacity& pair) {
            fields.required(tag, pair.capacity);
            fields.required("of", pair.buffer);
        },
        [&](claim::Range& range) {
            fields.required(tag, range.parameter);
            fields.required("min", range.min);
            fields.required("max", range.max);
        },
        [&](claim::ReturnsOwned& owned) {
            fields.marker(tag);
            fields.optional("released_by", owned.releasedBy);
        },
        [&](claim::ReturnsBorrowed&) { fields.marker(tag); },
        [&](claim::FailsWith& fails) { fields.required(tag, fails.failure); },
        [&](claim::Internal&) { fields.marker(tag); },
        [&](claim::MalformedPair& pair) { fields.required(tag, pair.names); },
        [&](claim::End& pair) {
            fields.required(tag, pair.end);
            fields.required("of", pair.buffer);
        },
        [&](claim::SizedBy& sized) {
            fields.required("parameter", sized.buffer);
            fields.required(tag, sized.query);
        },
        [&](claim::Among& among) {
            fields.required("parameter", among.parameter);
            fields.required(tag, among.constants);
            fields.optional("as_flags", among.areFlags);
        },
        [&](claim::CallsBack& calls) {
            fields.required(tag, calls.parameter);
            fields.required("to", calls.use);
        },
        [&](claim::MayJump&) { fields.marker(tag); },
        [&](claim::NeedsState&) { fields.marker(tag); },
        [&](claim::Offset& pair) {
            fields.required(tag, pair.offset);
            fields.required("of", pair.buffer);
        },
        [&](claim::Throws& thrown) {
            fields.required(tag, thrown.exception);
            fields.optional("bases", thrown.bases);
        });
}

void mapFields(Fields& fields, Fact& fact)
{
    mapFields(fields, fact.claim);
    fields.optional("source", fact.source, FactSource::Stated);
    fields.optional("seen_at", fact.seenAt);
}

void mapFields(Fields& fields, SourceLocation& location)
{
    fields.required("file", location.file);
    fields.required("line", location.line);
}

void mapFields(Fields& fields, Parameter& parameter)
{
    fields.required("name", parameter.name);
    fields.required("type", parameter.type);
    fields.optional("has_default", parameter.hasDefault);
    fields.optional("extra", parameter.isExtra);
}

void mapFields(Fields& fields, Function& function)
{
    fields.required("symbol", function.symbol);
    fields.required("header", function.header);
    fields.optional("role", function.role, Role::Consume);
    fields.optional("returns", function.returns);
    fields.optional("parameters", function.parameters);
    fields.optional("variadic", function.variadic);
    fields.optional("contract", function.contract.facts);
    fields.optional("inline", function.isInline);
    fields.optional("reentrant", function.reentrant, true);
    fields.optional("thread_affinity", function.threadAffinity);
    fields.optional("declared_exceptions", function.declaredExceptions);
    fields.optional("form", function.form);
    fields.optional("overload", function.overload);
    fields.optional("link_name", function.linkName);
}

} // namespace assay
