#include "engine/model_producer/reply_schema.h"

#include "engine/run/lines.h"
#include "model/format/json/json_text.h"
#include "model/format/plan_file.h"

#include <set>

namespace assay {
namespace {

// Every list and name is bounded, since a small model otherwise writes until it is cut off.
constexpr int mostVariables = 6;
constexpr int mostStepsInARow = 16;
constexpr int mostOptions = 16;

// The first `required` keys must be there.
Json objectSchema(const Json& properties, std::size_t required)
{
    Json names = Json::array();
    for (const auto& each : properties.items()) {
        if (names.size() < required)
            names.push_back(each.key());
    }
    return {{"type", "object"},
            {"properties", properties},
            {"required", names},
            {"additionalProperties", false}};
}

Json listSchema(const Json& item, int most, int least = 0)
{
    return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

Json wordSchema(const std::vector<std::string>& choices)
{
    return {{"enum", choices}};
}

Json definedAs(const std::string& name)
{
    return {{"$ref", "#/$defs/" + name}};
}

// Each form of value, after the keys that lead it.
Json valueSchema(const Json& leading)
{
    const Json id = definedAs("id");
    const Json phrase{{"type", "string"}, {"maxLength", 120}};
    const Json number{{"type", "integer"}};
    const Json yes{{"const", true}};
    const std::vector<Json> forms{{{"input", id}},
                                  {{"length_of", id}},
                                  {{"resource", id}},
                                  {{"number", number}},
                                  {{"text", phrase}},
                                  {{"constant", phrase}},
                                  {{"null", yes}},
                                  {{"out", yes}},
                                  {{"default", yes}},
                                  {{"scratch", id}},
                                  {{"capacity_of", id}},
                                  {{"address_of", id}},
                                  {{"result_of", id}},
                                  {{"bounded", id}, {"min", number}, {"max", number}},
                                  {{"one_of", listSchema(phrase, mostOptions, 1)}, {"slice", id}}};
    Json any = Json::array();
    for (const Json& form : forms) {
        Json keys = leading;
        keys.update(form);
        any.push_back(objectSchema(keys, keys.size()));
    }
    return {{"anyOf", any}};
}

Json conditionSchema()
{
    const Json value = definedAs("value");
    return {{"anyOf",
             {objectSchema({{"created", definedAs("id")}}, 1),
              objectSchema({{"not_created", definedAs("id")}}, 1),
              objectSchema({{"left", value},
                            {"is", wordSchema({"==", "!=", "<", "<=", ">", ">="})},
                            {"right", value}},
                           3)}}};
}

Json callSchema(const std::vector<std::string>& keys, int arguments)
{
    const Json id = definedAs("id");
    return objectSchema({{"id", id},
                         {"call", wordSchema(keys)},
                         {"arguments", listSchema(definedAs("argument"), arguments, arguments)},
                         {"binds", id},
                         {"destroys", id},
                         {"guards", listSchema(id, mostVariables)},
                         {"hands_over", listSchema(id, mostVariables)}},
                        3);
}

Json stepSchema(const std::map<int, std::vector<std::string>>& keysByArity)
{
    const Json id = definedAs("id");
    const Json steps = definedAs("steps");
    const Json word{{"type", "string"}, {"maxLength", 120}};
    Json any = Json::array(
        {objectSchema({{"id", id}, {"set", word}, {"of", id}, {"to", definedAs("value")}}, 4),
         objectSchema({{"id", id}, {"if", conditionSchema()}, {"then", steps}, {"else", steps}}, 3),
         objectSchema({{"id", id}, {"loop", {{"type", "integer"}}}, {"body", steps}}, 3),
         objectSchema(
             {{"id", id}, {"attempt", steps}, {"catches", listSchema(word, mostVariables)}}, 3),
         objectSchema({{"id", id}, {"exit", wordSchema({"loop", "harness"})}}, 2)});
    for (const auto& [arity, keys] : keysByArity)
        any.push_back(callSchema(keys, arity));
    return {{"anyOf", any}};
}

} // namespace

std::string replySchema(const std::vector<const ApiFunction*>& functions)
{
    std::map<int, std::vector<std::string>> keysByArity;
    std::set<std::string> parameters;
    for (const ApiFunction* each : functions) {
        keysByArity[static_cast<int>(each->function.parameters.size())].push_back(
            each->function.key());
        for (const Parameter& parameter : each->function.parameters)
            parameters.insert(parameter.name);
    }
    const Json id = definedAs("id");
    const Json slice = objectSchema({{"id", id},
                                     {"kind", wordSchema({"bytes", "cstring", "u8", "u32le"})},
                                     {"remainder", {{"type", "boolean"}}},
                                     {"origin", wordSchema({"front", "hash", "whole"})}},
                                    2);
    const Json resource = objectSchema(
        {{"id", id}, {"storage", wordSchema({"handle", "inline", "out_param", "out", "object"})}},
        1);
    const Json scratch = objectSchema({{"id", id},
                                       {"kind", wordSchema({"bytes", "size", "path", "stream"})},
                                       {"capacity", {{"type", "integer"}}},
                                       {"init_from", id}},
                                      2);
    Json schema = objectSchema({{"slices", listSchema(slice, mostVariables, 1)},
                                {"resources", listSchema(resource, mostVariables)},
                                {"scratch", listSchema(scratch, mostVariables)},
                                {"body", definedAs("steps")}},
                               0);
    schema["required"] = Json::array({"slices", "body"});
    const Json parameter = parameters.empty() ? id : Json{{"enum", parameters}};
    schema["$defs"] = {{"id", {{"type", "string"}, {"pattern", "^[a-zA-Z][a-zA-Z0-9_]{0,39}$"}}},
                       {"value", valueSchema(Json::object())},
                       {"argument", valueSchema({{"parameter", parameter}})},
                       {"step", stepSchema(keysByArity)},
                       {"steps", listSchema(definedAs("step"), mostStepsInARow, 1)}};
    return schema.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string asReply(const Plan& plan)
{
    Plan bare = plan;
    forEachStep(bare.body, [](Step& step) { step.location.reset(); });
    const Json whole = Json::parse(planToJson(bare));
    Json reply = Json::object();
    for (const auto& each : whole.items()) {
        if (isAnyOf(each.key(), keysOfReply))
            reply[each.key()] = each.value();
    }
    if (reply.contains("resources")) {
        for (Json& resource : reply["resources"])
            resource.erase("type");
    }
    return reply.dump();
}

} // namespace assay
