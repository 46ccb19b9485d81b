#include "engine/triage/jvm/exception_rulings.h"

#include "engine/jvm/judge_exception.h"
#include "engine/ladder/blame/boundary.h"
#include "engine/run/lines.h"
#include "engine/run/logs/java_frames.h"
#include "model/message/error.h"
#include "model/message/texts/jvm_findings.def"

#include <algorithm>

namespace assay {
namespace {

// The line tells one overload from another.
bool isRunningIn(const Frame& frame, const MappedMethod& method)
{
    const int line = frame.location ? frame.location->line : 0;
    return method.displayName() == frame.function &&
           (line == 0 || (method.firstLine <= line && line <= method.lastLine));
}

// The JVM names what was null: `because "name" is null`, or by its slot, `"<local1>"`.
bool namesNullParameter(std::string_view message, const Function& function)
{
    const std::string_view rest = textAfter(message, " because \"").value_or("");
    const std::string_view variable = rest.substr(0, rest.find("\" is null"));
    if (variable.starts_with("<local") && variable.ends_with('>')) {
        const std::size_t receiver = function.form == CallForm::Constructor ? 1 : 0;
        return numberAfter(variable, "<local") < function.parameters.size() + receiver;
    }
    return !variable.empty() &&
           std::ranges::count(function.parameters, variable, &Parameter::name) > 0;
}

// Only where the very method that the harness called finds its argument null. Further in, the null
// may be the library's own.
bool wasHandedNull(const CrashRecord& crash, const Function& called)
{
    const std::optional<Boundary> boundary = boundaryOf(crash.stack);
    const Stack stack{crash.stack};
    if (crash.kind != "java.lang.NullPointerException" || !boundary ||
        std::ranges::count(crash.stack, Owner::Library, &OwnedFrame::owner) != 1)
        return false;
    if (stack.top() == &stack.frames.front())
        return namesNullParameter(crash.detail, called);
    return stack.frames.front().frame.function == "java.util.Objects.requireNonNull" &&
           std::ranges::count(called.parameters, crash.detail, &Parameter::name) > 0;
}

} // namespace

ExceptionRulings::ExceptionRulings(const Target& target, const Plan* plan,
                                   const ClassReader* reader)
    : m_target(target), m_plan(plan), m_reader(reader)
{
}

ExceptionRuling ExceptionRulings::on(const CrashRecord& fault, const std::stop_token& stop)
{
    const CrashRecord crash = withHelpersAsHarness(fault, stop);
    ExceptionRuling ruling = judgeException(crash);
    if (crash.faultClass != FaultClass::Exception || ruling.isRefusal ||
        ruling.verdict == ExceptionVerdict::Harness)
        return ruling;
    const Function* called = calledIn(crash, stop);
    if (called == nullptr)
        return ruling;
    ruling = judgeException(crash, called->declaredExceptions);
    if (!ruling.isRefusal && wasHandedNull(crash, *called))
        return {ExceptionVerdict::Harness, text::rulingHandedNull(called->symbol)};
    return ruling;
}

// A class that was compiled from a file beside the harness is the harness's, whatever its name.
CrashRecord ExceptionRulings::withHelpersAsHarness(CrashRecord crash, const std::stop_token& stop)
{
    const auto flag = std::ranges::find(m_target.cflags, "-sourcepath");
    if (m_target.cflags.end() - flag < 2)
        return crash;
    for (auto& [frame, owner] : crash.stack) {
        if (owner != Owner::Library || !frame.location ||
            !isThere(flag[1] / Path(frame.location->file).filename()))
            continue;
        const ClassReading* read = classes(stop);
        if (read != nullptr &&
            std::ranges::count(read->code->methods, logs::classOfJavaMethod(frame.function),
                               &MappedMethod::className) == 0)
            owner = Owner::Harness;
    }
    return crash;
}

const Function* ExceptionRulings::calledIn(const CrashRecord& crash, const std::stop_token& stop)
{
    if (const Step* step = m_plan != nullptr ? m_plan->step(crash.step) : nullptr;
        step != nullptr && step->call() != nullptr)
        return m_plan->function(step->call()->function);

    const std::optional<Boundary> boundary = boundaryOf(crash.stack);
    const ClassReading* read = boundary ? classes(stop) : nullptr;
    if (read == nullptr)
        return nullptr;
    for (const ApiFunction& each : read->api.functions) {
        const std::optional<int> method = read->code->find(each.function.linkName);
        if (method && isRunningIn(boundary->called, read->code->methods[*method]))
            return &each.function;
    }
    return nullptr;
}

const ClassReading* ExceptionRulings::classes(const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_wasRead && m_reader != nullptr) {
        try {
            m_classes = m_reader->read(m_target, stop);
        } catch (const Error&) {
            m_classes.reset(); // the ruling then goes by the exception's class alone
        }
        m_wasRead = true;
    }
    return m_classes ? &*m_classes : nullptr;
}

} // namespace assay
