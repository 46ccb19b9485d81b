#include "backends/interpreter/repertoire.h"

#include "backends/emitters/c/memory_use.h"
#include "backends/emitters/c/types.h"
#include "backends/emitters/source/grammar.h"
#include "backends/interpreter/constants.h"
#include "backends/interpreter/thunk_list.h"
#include "engine/api/special_types.h"
#include "model/match.h"

#include <algorithm>

namespace assay::interpreter {
namespace {

constexpr int deepestField = 3;
constexpr int spareTrampolines = 6; // of each type, beyond what any plan of the repertoire has

constexpr auto commonTypes =
    words("char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
          "unsigned int", "long", "unsigned long", "long long", "unsigned long long", "float",
          "double", "size_t", "intptr_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "int8_t",
          "int16_t", "int32_t", "int64_t");

// What a plan needs of the C library in order to make and free buffers.
std::vector<Function> memoryFunctions()
{
    const Parameter size{"size", typeFromSpelling("size_t")};
    const Parameter memory{"memory", typeFromSpelling("void *")};
    const Parameter text{"text", typeFromSpelling("const char *")};
    return {{.symbol = "malloc", .parameters = {size}, .returns = memory.type},
            {.symbol = "calloc", .parameters = {size, size}, .returns = memory.type},
            {.symbol = "free", .parameters = {memory}},
            {.symbol = "strlen", .parameters = {text}, .returns = size.type}};
}

class Collector {
public:
    Collector(const Api& api, Language language) : m_api(api), m_constants(api), m_list(language) {}

    void addApi()
    {
        for (const std::string_view name : commonTypes)
            m_list.addType(typeFromSpelling(std::string(name)));
        m_list.addCatch("std::exception");
        m_list.addCatch("...");
        for (const ApiFunction& each : m_api.functions)
            addFunction(each.function);
        for (const Function& function : memoryFunctions())
            addFunction(function);
        for (const Function& signature : m_api.callbacks)
            addCallback(signature, spareTrampolines);
        for (const Record& record : m_api.records) {
            m_list.addType({.name = record.name, .base = BaseType::Record});
            addFields(record.name, record, "", 1);
        }
    }

    void addPlan(const Plan& plan)
    {
        for (const auto& [key, function] : plan.functions)
            addFunction(function);
        for (const Resource& resource : plan.resources)
            addResource(resource);
        for (const Scratch& scratch : plan.scratch) {
            m_list.addType(source::typeOf(scratch));
            if (!scratch.element.empty())
                m_list.addType(typeFromSpelling(scratch.element));
        }
        std::map<std::string, int> stubsOfType;
        for (const Stub& stub : plan.stubs) {
            addCallback(stub.signature,
                        spareTrampolines + ++stubsOfType[trampolineKey(stub.signature, 0)]);
            addConstant(stub.returns);
        }
        for (const Step* step : allSteps(plan.body))
            addStep(plan, *step);
    }

    std::vector<Thunk> take() { return m_list.take(); }

private:
    // And what it points to, if the size of that is sure to be known.
    void addType(const Type& type)
    {
        m_list.addType(type);
        m_list.addUpcasts(type);
        const bool mayBeOpaque = type.base == BaseType::Record || type.base == BaseType::Unknown;
        if (type.indirection == 1 && (!mayBeOpaque || m_api.record(type)))
            addPointee(type);
    }

    void addPointee(const Type& pointer)
    {
        if (const auto pointee = source::outTypeOf(pointer))
            m_list.addType(*pointee);
    }

    void addSignature(const Function& function)
    {
        addType(function.returns);
        for (const Parameter& parameter : function.parameters)
            addType(parameter.type);
    }

    void addFunction(const Function& function)
    {
        const bool needsObject =
            function.form == CallForm::Method || function.form == CallForm::Destructor;
        if (needsObject && function.parameters.empty())
            return;
        addSignature(function);
        for (const std::string& exception : function.declaredExceptions)
            m_list.addCatch(exception);
        if (function.returns.base == BaseType::Record && !function.returns.isPointer())
            m_list.addDestructor(function.returns);
        for (std::size_t given = function.parameters.size();; --given) {
            m_list.addCall({function, given});
            if (function.form == CallForm::Constructor)
                m_list.addCall({function, given, {}, Placement::OnHeap});
            if (given == (needsObject ? 1 : 0) || !function.parameters[given - 1].hasDefault)
                break;
        }
    }

    void addCallback(const Function& signature, int count)
    {
        addSignature(signature);
        for (int index = 0; index < count; ++index)
            m_list.addTrampoline(signature, index);
    }

    void addFields(const std::string& owner, const Record& record, const std::string& path,
                   int depth)
    {
        for (const auto& [name, type, hasDefault, isExtra] : record.fields) {
            const bool isWhole =
                source::isArray(type) || (type.base == BaseType::Record && !type.isPointer());
            const bool isFixed = type.isReference || (type.isConst && !type.isPointer());
            if (!isBitField(type) && !isArrayMember(type))
                addType(type);
            m_list.addField(owner, path + name, !isWhole && !isFixed);
            if (!isWhole && !isBitField(type))
                m_list.addFieldAddress(owner, path + name, type.indirection);
            const Record* inner = isWhole && !source::isArray(type) ? m_api.record(type) : nullptr;
            if (inner && depth < deepestField)
                addFields(owner, *inner, name.empty() ? path : path + name + ".", depth + 1);
        }
    }

    void addResource(const Resource& resource)
    {
        addType(resource.type);
        if (resource.storage == Storage::Object)
            m_list.addDestructor(resource.type);
        for (const auto& [field, expression] : resource.initialFields) {
            m_list.addField(recordBehind(resource), field, true);
            addConstant(expression);
        }
    }

    void addConstant(const std::string& expression)
    {
        if (!expression.empty() && !m_constants.number(expression) && !m_constants.text(expression))
            m_list.addConstant(expression);
    }

    void addField(const Plan& plan, const value::Field& field, bool isWritten)
    {
        if (const Resource* resource = plan.resource(field.resource))
            m_list.addField(recordBehind(*resource), field.field, isWritten);
    }

    void addValue(const Plan& plan, const Value& value)
    {
        const auto addAll = [&](const std::vector<std::string>& expressions) {
            for (const std::string& expression : expressions)
                addConstant(expression);
        };
        match(
            value, [&](const value::Number& each) { addConstant(each.digits); },
            [&](const value::Constant& each) { addConstant(each.name); },
            [&](const value::OneOf& each) { addAll(each.options); },
            [&](const value::Flags& each) { addAll(each.flags); },
            [&](const value::Field& each) { addField(plan, each, false); }, [](const auto&) {});
    }

    void addCall(const Plan& plan, const Call& call)
    {
        const Function* function = plan.function(call.function);
        if (!function)
            return;
        const CallShape shape = shapeOfCall(plan, call, *function);
        if (shape.given > 0 || function->form == CallForm::Free ||
            function->form == CallForm::Constructor)
            m_list.addCall(shape);
        for (const Argument& argument : call.arguments) {
            const Parameter* parameter = function->parameter(argument.parameter);
            if (parameter && std::holds_alternative<value::Out>(argument.value))
                addPointee(parameter->type);
        }
    }

    void addStep(const Plan& plan, const Step& step)
    {
        for (const Value* value : valuesOf(step))
            addValue(plan, *value);
        match(
            step.action, [&](const Call& call) { addCall(plan, call); },
            [&](const Assign& assign) { addField(plan, assign.target, true); },
            [&](const Put& put) {
                const std::string* id = resourceOf(put.target);
                const Resource* target = id ? plan.resource(*id) : nullptr;
                if (target && !source::isHeldByPointer(*target))
                    m_list.addCopy(target->type);
            },
            [&](const Attempt& attempt) {
                for (const std::string& exception : attempt.catches)
                    m_list.addCatch(exception);
            },
            [](const auto&) {});
    }

    const Api& m_api;
    Constants m_constants;
    ThunkList m_list;
};

} // namespace

std::vector<Thunk> thunksFor(const Repertoire& repertoire, Language language)
{
    Collector collector(repertoire.api, language);
    collector.addApi();
    for (const Plan& plan : repertoire.plans)
        collector.addPlan(plan);
    return collector.take();
}

std::vector<std::string> headersFor(const Repertoire& repertoire, const Target& target)
{
    std::vector<std::string> headers;
    const auto add = [&](const std::string& header) {
        const auto isThisFile = [&](const std::string& known) {
            return known == header || (known.starts_with('/') && known.ends_with("/" + header));
        };
        if (!header.empty() && source::isHeaderName(header) &&
            std::ranges::none_of(headers, isThisFile))
            headers.push_back(header);
    };
    std::ranges::for_each(target.publicHeaders, add);
    for (const ApiFunction& each : repertoire.api.functions)
        add(each.function.header);
    for (const Plan& plan : repertoire.plans) {
        for (const auto& [key, function] : plan.functions)
            add(function.header);
    }
    return headers;
}

} // namespace assay::interpreter
