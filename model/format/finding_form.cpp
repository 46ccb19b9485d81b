#include "model/format/finding_form.h"

#include "model/format/evidence_form.h"
#include "model/format/function_form.h"
#include "model/format/plan_form.h"

namespace assay {

void mapFields(Fields& fields, OwnedFrame& owned)
{
    fields.required("function", owned.frame.function);
    fields.optional("location", owned.frame.location);
    fields.required("owner", owned.owner);
    if (fields.source() && owned.owner == Owner::Harness && !owned.frame.location)
        fields.takeRequired("location");
}

static void mapFields(Fields& fields, MemoryBlock& block)
{
    fields.required("area", block.area);
    fields.required("size", block.size);
    fields.required("offset", block.offset);
    fields.optional("variable", block.variable);
}

void mapFields(Fields& fields, MemoryAccess& access)
{
    fields.shown("kind", access.kind);
    fields.shown("address", access.address);
    fields.shown("size", access.size);
    fields.shown("block", access.block);
}

void mapFields(Fields& fields, CrashRecord& crash)
{
    fields.required("kind", crash.kind);
    fields.required("class", crash.faultClass);
    fields.required("reporter", crash.reporter);
    fields.optional("detail", crash.detail);
    fields.required("top_frame", crash.topFrame);
    fields.optional("step", crash.step);
    fields.shown("access", crash.access);
    fields.shown("stack", crash.stack);
    fields.optional("freed_by", crash.freedBy);
    fields.optional("allocated_by", crash.allocatedBy);
    fields.optional("defined_in", crash.definedIn);
    fields.shown("report", crash.report);
}

void mapFields(Fields& fields, FindingOrigin& origin)
{
    fields.required("kind", origin.kind);
    fields.required("name", origin.name);
    fields.optional("file", origin.file);
    fields.optional("text", origin.text);
    fields.optional("arguments", origin.arguments);
    fields.optional("target", origin.target);
    fields.shown("knobs", origin.knobs);
    fields.optional("build", origin.build);
    fields.optional("program_sha256", origin.programSha256);
    fields.optional("platform", origin.platform);
    fields.optional("assay_version", origin.assayVersion);
    fields.optional("campaign_seconds", origin.campaignSeconds);
}

void mapFields(Fields& fields, FindingInput& input)
{
    fields.required("sha256", input.sha256);
    fields.required("size", input.size);
    fields.required("kept", input.kept);
    fields.shown("sources", input.sources);
    fields.optional("is_log", input.isLog);
}

static void mapFields(Fields& fields, MinimisedInput& input)
{
    fields.required("sha256", input.sha256);
    fields.required("size", input.size);
    fields.required("kept", input.kept);
    fields.required("original_size", input.originalSize);
    fields.required("tests_run", input.testsRun);
    fields.required("finished", input.finished);
}

void mapFields(Fields& fields, FindingNote& note)
{
    fields.required("text", note.text);
    fields.shown("author", note.author);
    fields.shown("at", note.at);
}

void mapFields(Fields& fields, FindingOverride& overridden)
{
    fields.shown("rung", overridden.rung);
    fields.shown("blame", overridden.blame);
    fields.required("reason", overridden.reason);
    fields.shown("author", overridden.author);
    fields.shown("at", overridden.at);
}

void mapFields(Fields& fields, FindingRecheck& recheck)
{
    fields.required("outcome", recheck.outcome);
    mapMessage(fields, "account", "account_parts", recheck.account);
    fields.shown("root", recheck.root);
    fields.shown("commit", recheck.commit);
    fields.shown("at", recheck.at);
}

void mapFields(Fields& fields, FindingBisection& bisection)
{
    fields.shown("commit", bisection.commit);
    fields.shown("subject", bisection.subject);
    fields.shown("author", bisection.author);
    fields.shown("date", bisection.date);
    fields.shown("candidates", bisection.candidates);
    mapMessage(fields, "account", "account_parts", bisection.account);
    fields.shown("at", bisection.at);
}

void mapFields(Fields& fields, Finding& finding)
{
    fields.required("signature", finding.signature);
    fields.required("crash", finding.crash);
    fields.required("origin", finding.origin);
    fields.shown("why_one_group", finding.whyOneGroup);
    fields.required("inputs", finding.inputs);
    fields.shown("first_seen", finding.firstSeen);
    fields.optional("minimized", finding.minimised);
    fields.optional("judgement", finding.judgement);
    fields.required("status", finding.status);
    fields.optional("notes", finding.notes);
    fields.optional("override", finding.overridden);
    fields.optional("rechecks", finding.rechecks);
    fields.optional("bisection", finding.bisection);
}

void mapFields(Fields& fields, KnownBug& bug)
{
    fields.shown("label", bug.label);
    fields.optional("signature", bug.signature);
    fields.optional("input_sha256", bug.inputSha256);
    fields.optional("kind", bug.kind);
    fields.optional("top_frame", bug.function);
}

} // namespace assay
