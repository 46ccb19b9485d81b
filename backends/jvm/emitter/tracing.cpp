#include "backends/jvm/emitter/tracing.h"

#include "backends/emitters/source/escaping.h"

namespace assay::java {
namespace {

JavaTerm traceTerm(std::string method, std::vector<JavaTerm> operands = {})
{
    return {Operation::Static, "void", std::move(method), std::move(operands), "Trace"};
}

JavaTerm labelTerm(const std::string& text)
{
    return {Operation::Literal, stringType, source::commentText(text)};
}

std::string labelOf(const Argument* argument)
{
    if (!argument)
        return {};
    const std::string* id = resourceOf(argument->value);
    id = id ? id : scratchOf(argument->value);
    return id ? *id : "";
}

// A stream is shown by the bytes that it reads.
JavaTerm shownTerm(const JavaTerm& argument)
{
    const JavaTerm& made =
        argument.operation == Operation::Cast ? argument.operands.front() : argument;
    const bool readsBytes = made.operation == Operation::Helper && made.operands.size() == 1 &&
                            made.operands.front().type == bytesType && made.type != stringType;
    return castTo(objectType, readsBytes ? made.operands.front() : argument);
}

class JavaTracer {
public:
    JavaTracer(const Plan& plan, std::vector<JavaLocal>& locals) : m_plan(plan), m_locals(locals)
    {
        for (const Step* step : plan.calls())
            m_indices.emplace(step->id, static_cast<int>(m_indices.size()));
    }

    void trace(JavaBlock& block)
    {
        JavaBlock traced;
        for (JavaStatement& statement : block) {
            traceInside(statement);
            if (statement.act == Act::Closing)
                traced.push_back(closerOf(statement));
            if (statement.act != Act::Closing && m_indices.contains(statement.step))
                traceCall(std::move(statement), traced);
            else
                traced.push_back(std::move(statement));
        }
        block = std::move(traced);
    }

private:
    JavaTerm event(std::string method, const std::string& step) const
    {
        return traceTerm(std::move(method),
                         {intTerm(m_indices.at(step)), {Operation::ArrayOf, "int[]", {}, m_turns}});
    }

    void traceInside(JavaStatement& statement)
    {
        if (statement.act == Act::Loop)
            m_turns.push_back({.operation = Operation::Local, .local = statement.local});
        trace(statement.body);
        trace(statement.otherwise);
        if (statement.act == Act::Loop)
            m_turns.pop_back();
        if (statement.act == Act::Try)
            statement.otherwise.push_back(doing(traceTerm("abandoned")));
        for (const std::string& step : statement.skipped)
            statement.otherwise.push_back(doing(event("skipped", step)));
    }

    // It stands in for the object, and reports the call of close().
    JavaStatement closerOf(JavaStatement& closing)
    {
        JavaTerm closer = event("closer", closing.step);
        closer.operands.push_back(labelTerm(m_plan.step(closing.step)->call()->destroys));
        closer.operands.push_back({.operation = Operation::Local, .local = closing.local});
        closing.local = static_cast<int>(m_locals.size());
        m_locals.push_back({"closer", "java.lang.AutoCloseable"});
        JavaStatement made = setting(closing.local, std::move(closer));
        made.declares = true;
        return made;
    }

    void traceCall(JavaStatement statement, JavaBlock& traced) const
    {
        const Call& call = *m_plan.step(statement.step)->call();
        const std::vector<Parameter>& parameters = m_plan.function(call.function)->parameters;
        JavaTerm& invocation = statement.value.operation == Operation::Narrow
                                   ? statement.value.operands.front()
                                   : statement.value;
        JavaTerm before = event("call", statement.step);
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const std::string& name = parameters[index].name;
            before.operands.insert(before.operands.end(),
                                   {labelTerm(name), labelTerm(labelOf(call.argument(name))),
                                    shownTerm(invocation.operands[index])});
        }
        traced.push_back(doing(std::move(before)));
        const bool isVoid = invocation.type == "void";
        if (!isVoid)
            invocation = traceTerm("result", {invocation});
        traced.push_back(std::move(statement));
        if (isVoid)
            traced.push_back(doing(traceTerm("returned")));
    }

    const Plan& m_plan;
    std::vector<JavaLocal>& m_locals;
    std::map<std::string, int> m_indices;
    std::vector<JavaTerm> m_turns;
};

} // namespace

void addTracing(JavaRoutine& routine, const Plan& plan)
{
    JavaTracer(plan, routine.locals).trace(routine.body);
}

} // namespace assay::java
