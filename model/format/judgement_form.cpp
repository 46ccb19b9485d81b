#include "model/format/judgement_form.h"

#include "model/format/evidence_form.h"

namespace assay {

void mapFields(Fields& fields, FindingGateResult& result)
{
    fields.required("id", result.gate);
    fields.derived("title", inWords(titleOf(result.gate)));
    mapVerdict(fields, result.verdict);
}

static void mapFields(Fields& fields, Reproduction& reproduction)
{
    fields.required("runs", reproduction.runs);
    fields.required("hits", reproduction.hits);
    fields.shown("other_faults", reproduction.otherFaults);
    fields.derived("rate", reproduction.rate());
}

static void mapFields(Fields& fields, SecondOpinion& opinion)
{
    fields.required("oracle", opinion.oracle);
    fields.required("verdict", opinion.outcome);
    mapMessage(fields, "account", "account_parts", opinion.account);
    fields.optional("report", opinion.report);
}

static void mapFields(Fields& fields, ControllingBytes& bytes)
{
    fields.required("controls", bytes.what);
    fields.required("offset", bytes.offset);
    fields.required("length", bytes.length);
}

static void mapFields(Fields& fields, ByteControl& control)
{
    fields.required("input_sha256", control.inputSha256);
    fields.shown("bytes", control.bytes);
    fields.shown("by_length", control.byLength);
    fields.shown("runs", control.runs);
    fields.shown("complete", control.complete);
}

static void mapFields(Fields& fields, AttachedEvidence& evidence)
{
    fields.required("rung", evidence.rung);
    fields.required("description", evidence.description);
    fields.optional("file_name", evidence.fileName);
    fields.optional("kept", evidence.kept);
    fields.optional("author", evidence.author);
    fields.optional("at", evidence.at);
}

static void mapFields(Fields& fields, RungStanding& rung)
{
    fields.required("rung", rung.number);
    fields.derived("claim", inWords(claimOfRung(rung.number, rung.ladder)));
    fields.optional("ladder", rung.ladder);
    fields.required("reached", rung.reached);
    mapMessage(fields, "evidence", "evidence_parts", rung.evidence);
    mapMessage(fields, "needs", "needs_parts", rung.needs);
}

static void mapFields(Fields& fields, ExceptionRuling& ruling)
{
    fields.required("verdict", ruling.verdict);
    mapMessage(fields, "reason", "reason_parts", ruling.why);
    fields.optional("refusal", ruling.isRefusal);
}

static Json sentences(const std::vector<Message>& messages)
{
    Json list = Json::array();
    for (const Message& message : messages)
        list.push_back(inWords(message));
    return list;
}

void mapFields(Fields& fields, Judgement& judgement)
{
    fields.required("rung", judgement.rung);
    fields.required("blame", judgement.blame.party);
    mapMessage(fields, "blame_reason", "blame_reason_parts", judgement.blame.why);
    fields.optional("ruling", judgement.ruling);
    fields.derived("reportable", judgement.isReportable());
    fields.shown("reproduction", judgement.reproduction);
    fields.shown("gates", judgement.gates);
    fields.shown("second_opinions", judgement.opinions);
    fields.shown("control", judgement.control);
    mapMessage(fields, "control_unmeasured", "control_unmeasured_parts",
               judgement.whyControlUnmeasured);
    fields.shown("attached", judgement.attached);
    fields.shown("rungs", judgement.rungs);
    fields.derived("unestablished", sentences(judgement.unproved));
    fields.shown("unestablished_parts", judgement.unproved);
}

} // namespace assay
