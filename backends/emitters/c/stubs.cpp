#include "backends/emitters/c/stubs.h"

#include "backends/emitters/c/expressions.h"
#include "backends/emitters/c/refusals.h"
#include "backends/emitters/c/taken_names.h"
#include "model/message/texts/emit.def"

#include <fmt/format.h>

namespace assay::source {
namespace {

std::vector<const Stub*> usedStubs(const Plan& plan)
{
    Words ids;
    for (const Step* step : allSteps(plan.body)) {
        for (const Value* value : valuesOf(*step)) {
            if (const std::string* id = stubOf(*value))
                ids.insert(*id);
        }
    }
    std::vector<const Stub*> used;
    for (const Stub& stub : plan.stubs) {
        if (ids.contains(stub.id))
            used.push_back(&stub);
    }
    return used;
}

class StubWriter {
public:
    StubWriter(const Plan& plan, const Variables& variables, const Stub& stub)
        : m_variables(variables),
          m_stub(stub),
          m_signature(stub.signature),
          m_names(reservedNames(plan.target))
    {
        avoidNamesIn(m_signature, m_names);
        m_names.avoid(stub.returns + " " + variables.supplyOf(stub.id));
        for (const Parameter& parameter : m_signature.parameters)
            m_parameters.push_back(m_names.claim(parameter.name));
    }

    StubFunction write()
    {
        Block work = behaviour();
        Block body;
        const Words used = readsOf(work);
        for (const std::string& name : m_parameters) {
            if (!used.contains(name))
                body.push_back(simple("(void)" + name));
        }
        append(body, std::move(work));
        const bool supplies = m_stub.use == CallbackUse::Supply;
        return {m_stub.id, supplies ? m_variables.supplyOf(m_stub.id) : "", signature(),
                standingFor({PlaceKind::Stub, m_stub.id}, std::move(body))};
    }

private:
    std::string signature() const
    {
        std::vector<std::string> list;
        for (const Parameter& parameter : m_signature.parameters)
            list.push_back(declarationOfObject(parameter.type, m_parameters[list.size()]));
        if (m_signature.variadic)
            list.emplace_back("...");
        if (list.empty())
            list.emplace_back("void");
        const std::string head =
            fmt::format("{}({})", m_variables.stub(m_stub.id), fmt::join(list, ", "));
        return "static " + declarationOfObject(m_signature.returns, head);
    }

    Block behaviour()
    {
        switch (m_stub.use) {
        case CallbackUse::Observe:
            return observe();
        case CallbackUse::Supply:
            return supply();
        case CallbackUse::Allocate:
            return allocation(fmt::format("calloc(1, {})", fmt::join(sizes(), " * ")));
        case CallbackUse::Reallocate:
            return allocation(fmt::format("realloc({}, {})", memory(), sizes().back()));
        case CallbackUse::Release:
            return ending({simple("free(" + memory() + ")")}, "0");
        case CallbackUse::Escape:
            break;
        }
        return {simple("fuzz_escape()"), simple("abort()")};
    }

    Block observe()
    {
        Block block;
        for (const Parameter& parameter : m_signature.parameters) {
            if (parameter.type.isBytePointer() && !parameter.type.isReference &&
                m_signature.contract.has(parameter.name, Property::NulTerminated))
                block.push_back(simple("fuzz_look_at_text(" + pointer(parameter.name).text + ")"));
        }
        std::string shown = "0";
        for (const claim::Length& length : m_signature.contract.all<claim::Length>()) {
            const Operand buffer = pointer(length.buffer);
            shown = count(length.length);
            block.push_back(ifThen(fmt::format("{} && {} > 0", buffer.text, shown),
                                   {simple(fmt::format("fuzz_look({}, {}{})", buffer.text, shown,
                                                       scale("*", buffer)))}));
        }
        return ending(std::move(block), shown);
    }

    Block supply()
    {
        const std::vector<claim::Capacity> rooms = m_signature.contract.all<claim::Capacity>();
        requireFit(!rooms.empty());
        const Operand buffer = pointer(rooms.front().buffer);
        const std::string wanted = m_names.claim("wanted");
        const std::string given = m_names.claim("given");
        Block block{simple(fmt::format("size_t {0} = {1} > 0 ? (size_t){1}{2} : 0", wanted,
                                       count(rooms.front().capacity), scale("*", buffer))),
                    simple(fmt::format("size_t {} = fuzz_supply(&{}, {}, {})", given,
                                       m_variables.supplyOf(m_stub.id),
                                       converted(buffer, typeFromSpelling("void *")), wanted))};
        if (mayJump(m_stub))
            block.push_back(ifThen(given + " < " + wanted,
                                   {simple(fmt::format("memset((char *){0} + {1}, 0, {2} - {1})",
                                                       buffer.text, given, wanted)),
                                    simple("fuzz_escape()")}));
        return ending(std::move(block), given + scale("/", buffer));
    }

    Block allocation(const std::string& call) const
    {
        requireFit(holdsPointer(m_signature.returns));
        return {simple("return " + converted({call, typeFromSpelling("void *")},
                                             m_signature.returns, m_variables.language()))};
    }

    // Reports the count if it is to, and returns.
    Block ending(Block block, const std::string& counted) const
    {
        if (!m_stub.countThrough.empty()) {
            const Operand through = pointer(m_stub.countThrough);
            const Statement report = simple(dereferenced(through.text) + " = " + counted);
            if (through.text.starts_with('&'))
                block.push_back(report);
            else if (dereferenced(through.text) != counted)
                block.push_back(ifThen(through.text, {report}));
        }
        const Type& type = m_signature.returns;
        if (type.isVoid())
            return block;
        const Operand result = m_stub.returnsCount      ? Operand{counted}
                               : m_stub.returns.empty() ? nothing(type, m_variables.language())
                                                        : Operand{constantText(m_stub.returns)};
        block.push_back(simple("return " + converted(result, type, m_variables.language())));
        return block;
    }

    Operand parameterNamed(const std::string& name) const
    {
        const Parameter* found = m_signature.parameter(name);
        require(found != nullptr, text::emitStubParameter(m_stub.id, name), place());
        const std::string& text =
            m_parameters[static_cast<std::size_t>(found - m_signature.parameters.data())];
        const bool refers = found->type.isReference && found->type.isPointer();
        return {refers ? "&" + text : text, asPointer(found->type)};
    }

    Operand pointer(const std::string& name) const
    {
        Operand found = parameterNamed(name);
        require(holdsPointer(*found.type), text::emitStubParameter(m_stub.id, name), place());
        return found;
    }

    // Of a size that is passed by value or by address.
    std::string count(const std::string& name) const
    {
        const Operand found = parameterNamed(name);
        return found.type->isPointer() ? dereferenced(found.text) : found.text;
    }

    // Turns a count of the buffer's elements into one of bytes, or back.
    static std::string scale(std::string_view operation, const Operand& buffer)
    {
        return buffer.type->isBytePointer()
                   ? ""
                   : fmt::format(" {} sizeof(*{})", operation, buffer.text);
    }

    std::vector<std::string> sizes() const
    {
        std::vector<std::string> found;
        for (std::size_t at = 0; at < m_parameters.size(); ++at) {
            const Type& type = m_signature.parameters[at].type;
            if (type.isInteger())
                found.push_back(
                    converted({m_parameters[at], type}, typeFromSpelling("size_t"), Language::Cxx));
        }
        requireFit(!found.empty());
        return found;
    }

    // The last `void *`, or failing that the last pointer.
    std::string memory() const
    {
        std::optional<Operand> found;
        for (std::size_t at = 0; at < m_parameters.size(); ++at) {
            const Type& type = m_signature.parameters[at].type;
            if (type.indirection == 1 &&
                (type.base == BaseType::Void || !found || found->type->base != BaseType::Void))
                found = {m_parameters[at], type};
        }
        requireFit(found.has_value());
        return converted(*found, typeFromSpelling("void *"));
    }

    void requireFit(bool fits) const
    {
        require(fits, text::emitStubUse(m_stub.id, wordFor(m_stub.use)), place());
    }

    Place place() const { return {PlaceKind::Stub, m_stub.id}; }

    const Variables& m_variables;
    const Stub& m_stub;
    const Function& m_signature;
    Names m_names;
    std::vector<std::string> m_parameters;
};

} // namespace

bool mayJump(const Stub& stub)
{
    const bool reportsCount = stub.returnsCount || !stub.countThrough.empty();
    return stub.use == CallbackUse::Escape || (stub.use == CallbackUse::Supply && !reportsCount);
}

std::vector<StubFunction> stubFunctions(const Plan& plan, const Variables& variables)
{
    std::vector<StubFunction> functions;
    for (const Stub* stub : usedStubs(plan))
        functions.push_back(StubWriter(plan, variables, *stub).write());
    return functions;
}

void writeStubs(const std::vector<StubFunction>& stubs, SourceWriter& out)
{
    for (const StubFunction& stub : stubs) {
        if (!stub.supply.empty()) {
            out.verbatim("static struct fuzz_source " + stub.supply + ";");
            out.blankLine();
        }
        out.function(stub.signature, {{PlaceKind::Stub, stub.id}}, stub.body);
        out.blankLine();
    }
}

Block rewindStubs(const Plan& plan, const Variables& variables)
{
    Block block;
    for (const Stub* stub : usedStubs(plan)) {
        if (stub->use == CallbackUse::Supply && !stub->source.empty())
            block.push_back(simple(fmt::format(
                "fuzz_rewind(&{}, {}, {})", variables.supplyOf(stub->id),
                variables.slice(stub->source).text, variables.length(stub->source).text)));
    }
    return block;
}

} // namespace assay::source
