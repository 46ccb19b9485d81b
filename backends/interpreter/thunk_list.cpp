#include "backends/interpreter/thunk_list.h"

#include "backends/emitters/c/call_spelling.h"
#include "backends/emitters/source/grammar.h"
#include "backends/emitters/source/tokens.h"
#include "engine/run/lines.h"

#include <fmt/format.h>

namespace assay::interpreter {
namespace {

// Whether it stays on its line and inside its brackets.
bool isContained(std::string_view text)
{
    if (text.find_first_of(";{}#\"\\\n\r") != std::string_view::npos ||
        containsAny(text, words("/*", "//", "??", "<%", "%>", "(unnamed", "(anonymous")))
        return false;
    int depth = 0;
    for (const char character : text) {
        depth += static_cast<int>(character == '(' || character == '[');
        depth -= static_cast<int>(character == ')' || character == ']');
        if (depth < 0)
            return false;
    }
    return !text.empty() && depth == 0;
}

std::string objectAt(const std::string& address, const Type& type)
{
    return fmt::format("(*(__typeof__({}) *){})", source::spellingOf(type), address);
}

std::string memberOf(const std::string& record, const std::string& field)
{
    return fmt::format("((({} *)assay_in[0])->{})", record, field);
}

std::string trampolineFor(const Function& signature, const std::string& name, std::size_t number)
{
    std::vector<std::string> parameters;
    std::string addresses;
    for (const Parameter& parameter : signature.parameters) {
        const std::string local = fmt::format("assay_{}", parameters.size());
        parameters.push_back(fmt::format("__typeof__({}) {}", parameter.type.name, local));
        addresses += "(void *)&" + local + ", ";
    }
    if (signature.variadic || parameters.empty())
        parameters.emplace_back(parameters.empty() ? "void" : "...");
    const std::string returning = signature.returns.isVoid()
                                      ? ""
                                      : "return " + objectAt("assay_out", signature.returns) + ";";
    return fmt::format("static __typeof__({}) {}({}) {{ void *assay_in[] = {{{}0}}; "
                       "long double assay_out[16] = {{0}}; "
                       "assay_stub({}, assay_in, assay_out); {} }}",
                       source::spellingOf(signature.returns), name, fmt::join(parameters, ", "),
                       addresses, number, returning);
}

} // namespace

ThunkList::ThunkList(Language language) : m_language(language), m_thunks(1) {}

void ThunkList::addCall(const CallShape& call)
{
    const std::string key = callKey(call);
    if (!claim(key))
        return;
    const bool isWhole =
        call.count() == call.function.parameters.size() && call.placement == Placement::InPlace;
    m_thunks.push_back(
        {.key = key, .body = bodyOf(call), .callee = call.function.key(), .isEssential = isWhole});
}

void ThunkList::addType(const Type& type)
{
    if (type.isPointer() && !source::isArray(type))
        return;
    if (type.isVoid() || type.name.ends_with("[]"))
        return;
    const std::string spelling = source::isArray(type) ? type.name : source::spellingOf(type);
    if (claim(typeKey(spelling)))
        m_thunks.push_back({typeKey(spelling), "ASSAY_TYPE(" + spelling + ");", true});
}

void ThunkList::addConstant(const std::string& expression)
{
    const std::string key = constantKey(expression);
    const bool isOneLine = expression.find_first_of("\n\r") == std::string::npos;
    if (isOneLine && source::isExpression(expression) && m_keys.insert(key).second)
        m_thunks.push_back({key, "ASSAY_READ(" + key + ");", true});
}

void ThunkList::addField(const std::string& record, const std::string& field, bool isWritable)
{
    const std::string member = memberOf(record, field);
    if (!source::isField(field))
        return;
    if (claim(readKey(record, field)))
        m_thunks.push_back({readKey(record, field), "ASSAY_READ(" + member + ");", true});
    if (isWritable && claim(writeKey(record, field)))
        m_thunks.push_back({writeKey(record, field), "ASSAY_WRITE(" + member + ");"});
}

void ThunkList::addFieldAddress(const std::string& record, const std::string& field, int stars)
{
    if (source::isField(field) && claim(addressKey(record, field)))
        m_thunks.push_back(
            {.key = addressKey(record, field),
             .body = "*(void **)assay_out = (void *)&" + memberOf(record, field) + ";",
             .stars = stars});
}

void ThunkList::addCopy(const Type& type)
{
    if (claim(copyKey(type)))
        m_thunks.push_back({copyKey(type), keeping(objectAt("assay_in[0]", type), type)});
}

void ThunkList::addDestructor(const Type& type)
{
    if (m_language == Language::Cxx && isContained(type.name) && claim(destroyKey(type)))
        m_thunks.push_back({destroyKey(type), fmt::format("assay_destroy(({} *)assay_in[0]);",
                                                          source::spellingOf(type))});
}

void ThunkList::addUpcasts(const Type& type)
{
    for (const std::string& base : type.bases) {
        const std::string key = upcastKey(type.resolved, base);
        if (claim(key))
            m_thunks.push_back(
                {key, fmt::format("*(void **)assay_out = static_cast<{} *>(({} *)assay_in[0]);",
                                  base, type.resolved)});
    }
}

void ThunkList::addCatch(const std::string& exception)
{
    if (m_language != Language::Cxx || !claim(catchKey(exception)))
        return;
    const std::string caught = exception == "..." ? exception : "const " + exception + " &";
    m_thunks.push_back({catchKey(exception), "try { assay_resume(assay_in); } catch (" + caught +
                                                 ") { *(int *)assay_out = 1; }"});
}

void ThunkList::addTrampoline(const Function& signature, int index)
{
    const std::string key = trampolineKey(signature, index);
    if (!isContained(key.substr(0, key.rfind('#'))) || !m_keys.insert(key).second)
        return;
    const std::string name = fmt::format("assay_trampoline_{}", m_thunks.size());
    m_thunks.push_back({.key = key,
                        .body = "*(void **)assay_out = (void *)" + name + ";",
                        .before = trampolineFor(signature, name, m_thunks.size())});
}

// A key holds all the text that its thunk is made from.
bool ThunkList::claim(const std::string& key)
{
    return isContained(key) && m_keys.insert(key).second;
}

std::string ThunkList::bodyOf(const CallShape& call) const
{
    const Function& function = call.function;
    std::vector<source::Operand> arguments;
    for (std::size_t index = 0; index < call.count(); ++index)
        arguments.push_back({objectAt(fmt::format("assay_in[{}]", index), call.typeAt(index))});
    if (call.placement == Placement::OnHeap)
        return "*(void **)assay_out = " + source::spellNew(function, arguments) + ";";

    const std::string text = source::spellCall(function, arguments, m_language);
    return function.returns.isVoid() ? text + ";" : keeping(text, function.returns);
}

std::string ThunkList::keeping(const std::string& text, const Type& type) const
{
    const std::string result = "typedef __typeof__(" + source::spellingOf(type) + ")";
    const std::string cast = type.isPointer() ? "(assay_result)" : "";
    if (m_language == Language::Cxx)
        return fmt::format("{} assay_result; ::new (assay_out) assay_result({}({}));", result, cast,
                           text);
    return fmt::format("{} assay_result; assay_result assay_value = {}({}); "
                       "__builtin_memcpy(assay_out, &assay_value, sizeof(assay_value));",
                       result, cast, text);
}

} // namespace assay::interpreter
