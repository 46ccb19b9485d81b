#include "backends/clang/parser_protocol.h"

#include "model/format/api_file.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace assay::flow {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Copy, to, from)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offset, to, pointer, amount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AddressOf, to, variable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Load, to, pointer, field)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Store, pointer, field, value, storesPointer, counts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Invoke, to, callee, signature, target, arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Return, value, isMainExit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Test, value, kind)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Match, value, bitwise, names)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limit, variable, field, signature, relation, constant, firmness)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extra, name, resolved, kind, base, indirection, isConst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Option, parameter, names, extras)
} // namespace assay::flow

// An operation is its alternative's index and then its members.
template <>
struct nlohmann::adl_serializer<assay::Operation> {
    static void to_json(json& out, const assay::Operation& operation)
    {
        std::visit([&](const auto& each) { out = json::array({operation.index(), each}); },
                   operation);
    }

    template <std::size_t Index = 0>
    static void from_json(const json& in, assay::Operation& operation)
    {
        if constexpr (Index < std::variant_size_v<assay::Operation>) {
            if (in.at(0) == Index)
                in.at(1).get_to(operation.emplace<Index>());
            else
                from_json<Index + 1>(in, operation);
        }
    }
};

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CxxDeclarations, classes, exceptions, mayThrow, templates,
                                   instances)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParseRequest, flags, headers, source, instances)

namespace {

json failureToJson(const std::optional<Transcript>& failure)
{
    return failure ? json::array({failure->command, failure->output}) : json();
}

std::optional<Transcript> failureFrom(const json& in)
{
    if (in.is_null())
        return std::nullopt;
    return Transcript{in.at(0), in.at(1)};
}

json definitionsToJson(const Definitions& definitions)
{
    json bodies = json::array();
    for (const Body& body : definitions.bodies) {
        bodies.push_back({body.key, body.signature, body.location.file, body.location.line,
                          body.parameters, body.slots, body.statements, body.operations,
                          body.lastLine});
    }
    return json::array({std::move(bodies), definitions.addressTaken, definitions.instances});
}

Definitions definitionsFrom(const json& in)
{
    Definitions definitions{.addressTaken = in.at(1), .instances = in.at(2)};
    for (const json& body : in.at(0)) {
        definitions.bodies.push_back({body.at(0), body.at(1),
                                      SourceLocation{body.at(2), body.at(3)}, body.at(4),
                                      body.at(5), body.at(6), body.at(7), body.at(8)});
    }
    return definitions;
}

// MessagePack, unlike JSON text, carries paths and diagnostics that are not UTF-8.
std::string packed(const json& value)
{
    std::string bytes;
    json::to_msgpack(value, bytes);
    return bytes;
}

} // namespace

std::string encode(const ParseRequest& request)
{
    return packed(request);
}

std::string encode(const HeaderReading& reading)
{
    return packed(json::array({apiToJson(reading.api), reading.bodyKeys,
                               definitionsToJson(reading.definitions),
                               failureToJson(reading.failure), reading.cxx}));
}

std::string encode(const SourceReading& reading)
{
    return packed(json::array({definitionsToJson(reading.definitions), reading.includedFiles,
                               failureToJson(reading.failure)}));
}

ParseRequest decodeParseRequest(std::string_view bytes)
{
    return json::from_msgpack(bytes).get<ParseRequest>();
}

HeaderReading decodeHeaderReading(std::string_view bytes)
{
    const json in = json::from_msgpack(bytes);
    return {parseApi(in.at(0).get<std::string>(), "assay-parse"), in.at(1),
            definitionsFrom(in.at(2)), failureFrom(in.at(3)), in.at(4)};
}

SourceReading decodeSourceReading(std::string_view bytes)
{
    const json in = json::from_msgpack(bytes);
    return {definitionsFrom(in.at(0)), in.at(1), failureFrom(in.at(2))};
}

} // namespace assay
