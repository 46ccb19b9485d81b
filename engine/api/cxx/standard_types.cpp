#include "engine/api/cxx/standard_types.h"

#include "engine/api/cxx/members.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

using Members = std::vector<Function>;

constexpr auto stringName = "std::basic_string<char>";

std::string firstArgumentOf(const std::string& instance)
{
    std::string argument;
    int depth = 0;
    for (const char letter : instance.substr(instance.find('<') + 1)) {
        if (depth == 0 && (letter == ',' || letter == '>'))
            break;
        depth += letter == '<' ? 1 : 0;
        depth -= letter == '>' ? 1 : 0;
        argument += letter;
    }
    return argument;
}

std::string withoutConst(const std::string& name)
{
    constexpr std::string_view qualifier = "const ";
    return name.starts_with(qualifier) ? name.substr(qualifier.size()) : name;
}

Type bufferOf(const std::string& element)
{
    Type buffer = typeFromSpelling(element + " *", withoutConst(element));
    buffer.kind = TypeKind::Buffer;
    return buffer;
}

Type sizeType()
{
    return typeFromSpelling("unsigned long", "unsigned long");
}

Function declaring(Function function, std::initializer_list<Claim> claims)
{
    for (const Claim& claim : claims)
        function.contract.learn({claim, FactSource::Declared});
    return function;
}

Function fromBytes(const Type& type, const std::string& element)
{
    return declaring(constructorOf(type, {{"data", bufferOf(element)}, {"size", sizeType()}}),
                     {claim::Length{"data", "size"}, claim::Has{"data", Property::NonNull}});
}

Function sizeOf(const Type& type)
{
    return constMethodOf(type, "size", sizeType());
}

Members membersOfString(const Type& type)
{
    return {
        constructorOf(type, {}), fromBytes(type, "const char"),
        declaring(constMethodOf(type, "c_str", bufferOf("const char")), {claim::ReturnsBorrowed{}}),
        sizeOf(type)};
}

Members membersOfView(const Type& type, const std::string& element)
{
    if (!bufferOf(element).isBytePointer())
        return {constructorOf(type, {})};
    Function make = declaring(fromBytes(type, element), {claim::Has{"data", Property::Retained}});
    if (!make.parameters.front().type.isConst)
        make = declaring(make, {claim::Has{"data", Property::Overwritten}});
    return {make, sizeOf(type)};
}

Members membersOfVector(const Type& type)
{
    Members members{constructorOf(type, {}), sizeOf(type)};
    if (const Type bytes = bufferOf("const " + firstArgumentOf(type.resolved));
        bytes.isBytePointer()) {
        members.push_back(declaring(constructorOf(type, {{"first", bytes}, {"last", bytes}}),
                                    {claim::End{"first", "last"}}));
    }
    return members;
}

Members membersOfSmartPointer(const Type& type, const std::vector<Type>& known)
{
    const std::string held = firstArgumentOf(type.resolved);
    const auto found = std::ranges::find(known, withoutConst(held), &Type::resolved);
    if (found == known.end() || found->base != BaseType::Record)
        return {};
    const Type pointer =
        selfOf(classNamed(found->resolved, found->bases), held != found->resolved).type;
    return {declaring(constMethodOf(type, "get", pointer),
                      {claim::ReturnsBorrowed{}, claim::FailsWith{Failure::Null}})};
}

class StandardMembers {
public:
    explicit StandardMembers(Api& api) : m_api(api), m_known(typesIn(api)) {}

    void addAll()
    {
        for (const Type& type : m_known) {
            if (type.base == BaseType::Record && type.resolved.starts_with("std::"))
                addFor(classNamed(type.resolved, type.bases), !type.isPointer());
        }
    }

private:
    void addFor(const Type& type, bool isByValue)
    {
        constexpr auto containers =
            words("map", "set", "list", "deque", "unordered_map", "unordered_set", "optional");
        const std::size_t start = std::string_view("std::").size();
        const std::string name = type.resolved.substr(start, type.resolved.find('<') - start);
        const std::string argument = firstArgumentOf(type.resolved);
        if (type.resolved == stringName)
            add(type, "string", membersOfString(type));
        else if (name == "basic_string")
            add(type, "string", {constructorOf(type, {})});
        else if (name == "basic_string_view")
            add(type, "string_view", membersOfView(type, "const " + argument));
        else if (name == "span")
            add(type, name, membersOfView(type, argument));
        else if (name == "vector")
            add(type, name, membersOfVector(type));
        else if (name == "unique_ptr" || name == "shared_ptr")
            add(type, "memory", membersOfSmartPointer(type, m_known));
        else if (name.ends_with("stream") && argument == "char")
            addStream(name);
        else if (std::ranges::count(containers, name) > 0)
            add(type, name, {constructorOf(type, {})});
        else if (isByValue)
            add(type, "utility", {}); // the library's header has included the right one
    }

    void addStream(const std::string& name)
    {
        const Type text = classNamed(stringName);
        if (name == "basic_istream" || name == "basic_istringstream") {
            const Type stream =
                classNamed("std::basic_istringstream<char>", {"std::basic_istream<char>"});
            add(stream, "sstream", {constructorOf(stream, {{"text", constReferenceTo(text)}})});
            add(text, "string", membersOfString(text));
        } else if (name == "basic_ostream" || name == "basic_ostringstream") {
            const Type stream =
                classNamed("std::basic_ostringstream<char>", {"std::basic_ostream<char>"});
            add(stream, "sstream", {constructorOf(stream, {}), constMethodOf(stream, "str", text)});
            add(text, "string", membersOfString(text));
        }
    }

    void add(const Type& type, const std::string& header, Members members)
    {
        if (!m_added.insert(type.resolved).second)
            return;
        members.push_back(destructorOf(type));
        for (Function& member : members) {
            member.header = header;
            m_api.functions.push_back({std::move(member)});
        }
    }

    Api& m_api;
    std::vector<Type> m_known;
    std::set<std::string> m_added;
};

} // namespace

void addStandardMembers(Api& api)
{
    StandardMembers(api).addAll();
}

} // namespace assay
