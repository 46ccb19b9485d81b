#include "model/format/forge/forge_sequence.h"

#include "model/message/texts/formats.def"

#include <set>

namespace assay {
namespace {

struct Op {
    std::string id;
    Call call;
    int repeat = 0;
    std::string repeatWhile;
};

Value importLiteral(const std::optional<JsonNode>& node, const Plan& plan)
{
    if (!node || node->json() == "NULL")
        return value::Null{};
    const nlohmann::json& json = node->json();
    if (json.is_structured())
        node->failExpecting(text::jsonAScalar());
    if (json.is_boolean() || json == "true" || json == "false")
        return value::Number{json == true || json == "true" ? "1" : "0"};
    if (json.is_number())
        return value::Number{json.dump()};
    // Harness Forge writes a string bare in C++, which is how its plans name constants.
    if (plan.target.language == Language::Cxx)
        return value::Constant{node->text()};
    return value::Text{node->text()};
}

Value referringValue(const std::string& source, const std::string& reference)
{
    if (source == "input")
        return value::Input{reference};
    if (source == "length_of")
        return value::LengthOf{reference};
    if (source == "resource")
        return value::Resource{reference};
    if (source == "scratch")
        return value::Scratch{reference};
    if (source == "scratch_addr")
        return value::ScratchAddress{reference};
    return value::Unrecognised{source, reference};
}

Argument importArgument(const JsonNode& node, Plan& plan)
{
    Fields fields(node);
    Argument argument{fields.takeRequired("param").text()};
    const std::string source = fields.takeRequired("source").text();
    const auto literal = fields.take("value");
    std::string reference;
    fields.optional("ref", reference);

    const bool refers = source != "literal" && source != "out";
    if (refers)
        argument.value = referringValue(source, reference);
    else
        argument.value = source == "out" ? value::Out{} : importLiteral(literal, plan);

    if (!refers && !reference.empty())
        carry(fields.takeRequired("ref"), plan.carried);
    if (literal && source != "literal")
        carry(*literal, plan.carried);
    carryUnread(fields, plan.carried);
    return argument;
}

Op importOp(const JsonNode& node, Plan& plan)
{
    Fields fields(node);
    Op op;
    fields.required("id", op.id);
    fields.required("api", op.call.function);
    for (const JsonNode& argument : itemsAt(fields, "args"))
        op.call.arguments.push_back(importArgument(argument, plan));
    fields.optional("binds", op.call.binds);
    fields.optional("targets", op.call.destroys);
    for (const JsonNode& guard : itemsAt(fields, "guarded_by")) {
        const std::string name = guard.text();
        const bool isMarker = name.starts_with("__") && !plan.resource(name);
        (isMarker ? op.call.markers : op.call.guards).push_back(name);
    }
    if (const auto repeat = fields.take("repeat"))
        op.repeat = static_cast<int>(repeat->integer(0, std::numeric_limits<int>::max()));
    fields.optional("repeat_while", op.repeatWhile);
    if (!op.repeatWhile.empty() && (op.repeat == 0 || !op.call.binds.empty()))
        carry(fields.takeRequired("repeat_while"), plan.carried);
    carryUnread(fields, plan.carried);
    return op;
}

// What ends a repeated op's loop early, if anything does.
std::optional<Condition> exitTest(const Op& op, const Plan& plan)
{
    const auto isZero = [](Value value) {
        return condition::Compare{std::move(value), Comparison::Equal, value::Number{"0"}};
    };
    if (op.call.binds.empty() && !op.repeatWhile.empty())
        return isZero(value::WrittenBy{op.id, op.repeatWhile});

    const Function* function = plan.function(op.call.function);
    const Resource* bound = plan.resource(op.call.binds);
    if (!function || function->returns.isVoid() || (bound && bound->storage == Storage::Handle))
        return std::nullopt;
    // Harness Forge takes 0 for failure whatever the contract says. Here the contract decides.
    if (bound && function->contract.failure())
        return condition::NotCreated{bound->id};
    return isZero(value::ResultOf{op.id});
}

// Makes steps of ops. The steps that it adds get ids unlike any in the file.
class TreeBuilder {
public:
    TreeBuilder(const std::vector<Op>& ops, const Plan& plan) : m_ops(ops), m_plan(plan)
    {
        for (const Op& op : ops)
            m_ids.insert(op.id);
    }

    Sequence build()
    {
        Sequence body;
        std::map<std::string, std::size_t> loopThatBinds; // resource to index in the body
        for (const Op& op : m_ops) {
            const auto owner = loopThatBinds.find(op.call.destroys);
            if (owner != loopThatBinds.end()) {
                std::get<Loop>(body[owner->second].action).body.push_back(stepFor(op));
                continue;
            }
            if (op.repeat > 0 && !op.call.binds.empty())
                loopThatBinds[op.call.binds] = body.size();
            else
                loopThatBinds.erase(op.call.binds);
            body.push_back(stepFor(op));
        }
        return body;
    }

private:
    Step stepFor(const Op& op)
    {
        Step call{op.id, op.call};
        if (op.repeat == 0)
            return call;
        Loop loop{op.repeat, {std::move(call)}};
        if (const auto test = exitTest(op, m_plan)) {
            const Step exit{freshId(op.id + "_stop"), Exit{ExitScope::Loop}};
            loop.body.push_back({freshId(op.id + "_done"), Choice{*test, {exit}, {}}});
        }
        return {freshId(op.id + "_loop"), std::move(loop)};
    }

    std::string freshId(std::string wanted)
    {
        while (!m_ids.insert(wanted = m_plan.freshId(wanted)).second)
            wanted += "_" + std::to_string(m_ids.size());
        return wanted;
    }

    const std::vector<Op>& m_ops;
    const Plan& m_plan;
    std::set<std::string> m_ids;
};

} // namespace

void importForgeSequence(const std::vector<JsonNode>& ops, Plan& plan)
{
    std::vector<Op> flat;
    flat.reserve(ops.size());
    for (const JsonNode& op : ops)
        flat.push_back(importOp(op, plan));
    plan.body = TreeBuilder(flat, plan).build();
}

} // namespace assay
