#include "engine/propose/jvm/supplies.h"

#include "engine/jvm/judge_exception.h"
#include "engine/jvm/jvm_target.h"
#include "engine/propose/jvm/java_words.h"
#include "engine/run/lines.h"
#include "model/api/java_types.h"
#include "model/message/texts/java_producers.def"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

constexpr std::size_t mostConstants = 24;
constexpr std::size_t mostOwnClasses = 6;

// What a data binder is asked for.
constexpr auto commonClasses =
    words("java.lang.Object", "java.util.Map", "java.util.List", "java.lang.String",
          "java.lang.Integer", "java.lang.Long", "java.lang.Double", "java.lang.Boolean",
          "java.lang.Character", "java.lang.Byte", "java.lang.Short", "java.lang.Float",
          "java.math.BigDecimal", "java.util.Date", "java.util.UUID", "java.util.Set",
          "java.util.TreeMap", "int[]", "java.lang.String[]", "java.util.concurrent.TimeUnit");

// Besides those of JavaShape::Source and JavaShape::Sink.
constexpr auto otherSources =
    words("java.io.BufferedInputStream", "java.io.ByteArrayInputStream", "java.io.DataInput",
          "java.io.DataInputStream", "java.io.BufferedReader", "java.io.StringReader",
          "java.lang.Readable", "java.nio.channels.SeekableByteChannel");
constexpr auto otherSinks =
    words("java.io.PrintStream", "java.io.PrintWriter", "java.io.DataOutput",
          "java.io.DataOutputStream", "java.io.StringWriter", "java.lang.StringBuilder");

std::size_t indexOfParameter(const Function& function, const std::string& name)
{
    return static_cast<std::size_t>(function.parameter(name) - function.parameters.data());
}

// The offset or the length of a buffer beside it.
std::optional<Supply> extentFor(const Function& function, const std::string& name)
{
    for (const claim::Offset& pair : function.contract.all<claim::Offset>()) {
        if (pair.offset == name)
            return supply::Fixed{value::Number{"0"}};
    }
    for (const claim::Length& pair : function.contract.all<claim::Length>()) {
        if (pair.length == name)
            return supply::SizeOf{indexOfParameter(function, pair.buffer)};
    }
    for (const claim::Capacity& pair : function.contract.all<claim::Capacity>()) {
        if (pair.capacity == name)
            return supply::SizeOf{indexOfParameter(function, pair.buffer)};
    }
    return std::nullopt;
}

supply::Options optionsWithin(const claim::Range& range)
{
    constexpr std::int64_t largest = 4096;
    supply::Options within;
    for (const std::int64_t number : {8, 1, 0, 2, 3, 9, 64, 512, 4096}) {
        const std::string digits = std::to_string(
            std::clamp(number, range.min, std::max(range.min, std::min(range.max, largest))));
        if (std::ranges::count(within.options, digits) == 0)
            within.options.push_back(digits);
    }
    return within;
}

// Small and above 0, so that no size exhausts the memory and no step stands still.
std::variant<Supply, Message> numberFor(const Function& function, const Parameter& parameter)
{
    if (auto extent = extentFor(function, parameter.name))
        return std::move(*extent);
    for (const claim::Among& among : function.contract.all<claim::Among>()) {
        if (among.parameter == parameter.name && !among.constants.empty())
            return supply::Options{among.constants};
    }
    const std::string_view primitive = javaPrimitiveOf(parameter.type);
    if (primitive == "boolean")
        return supply::Options{{"false", "true"}};
    if (primitive == "char")
        return supply::Options{{"44", "34", "32", "59", "92", "97"}};
    if (parameter.type.base == BaseType::Floating)
        return supply::Options{{"1", "0.5", "100"}};
    if (says(parameter.name, JavaWord::Index) || parameter.name == "i")
        return text::javaNeedsIndex(parameter.name);
    for (const claim::Range& range : function.contract.all<claim::Range>()) {
        if (range.parameter == parameter.name)
            return optionsWithin(range);
    }
    const bool hasBuffer = std::ranges::any_of(function.parameters, [](const Parameter& each) {
        return javaShapeOf(each.type) == JavaShape::Buffer;
    });
    if (hasBuffer && function.form != CallForm::Constructor)
        return text::unpairedLength(parameter.name);
    if (says(parameter.name, JavaWord::Size))
        return supply::Options{{"4096", "512", "64", "8"}};
    return supply::Options{{"8", "1", "2", "3", "9", "64"}};
}

bool saysOfItsText(const Function& function, const Parameter& parameter, JavaWord word)
{
    const bool isOnlyOne = function.parameters.size() == 2 && says(function, JavaWord::Setting);
    return says(parameter.name, word) || (isOnlyOne && says(function, word));
}

// A file is only ever the input, which goes to a stream or to bytes before it goes to a text.
std::optional<std::size_t> inputParameterOf(const JavaCallable& callable)
{
    if (const auto file = callable.first<supply::File>())
        return file;
    std::optional<std::size_t> best;
    int highest = 0;
    for (std::size_t index = 0; index < callable.supplies.size(); ++index) {
        const auto* data = std::get_if<supply::Data>(&callable.supplies[index]);
        if (data == nullptr)
            continue;
        const Type& type = callable.function().parameters[index].type;
        const int fit = data->isLabel ? 1 : javaShapeOf(type) == JavaShape::Text ? 2 : 3;
        if (fit > highest) {
            best = index;
            highest = fit;
        }
    }
    return best;
}

// No plan passes null, so that cause is ruled out.
bool statesPrecondition(const Function& function)
{
    return std::ranges::any_of(function.contract.facts, [](const Fact& fact) {
        const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
        return thrown != nullptr && fact.source != FactSource::Inferred &&
               isDefectClass(thrown->exception) &&
               thrown->exception != "java.lang.NullPointerException";
    });
}

std::optional<Message> whyNeverCalled(const ApiFunction& api)
{
    const Function& function = api.function;
    if (api.uncallable)
        return api.uncallable;
    if (function.contract.first<claim::Internal>())
        return text::javaIsInternal();
    if (function.contract.first<claim::NeedsState>())
        return text::needsState();
    if (function.form == CallForm::Constructor &&
        std::ranges::count(function.returns.bases, "java.lang.Throwable") > 0)
        return text::javaIsException();
    const bool isStaticProcedure = function.form == CallForm::Free && function.returns.isVoid();
    if (isStaticProcedure && lastNameOf(function.symbol) == "main")
        return text::javaIsProgram();
    if (isStaticProcedure && (says(function, JavaWord::Setting) || function.parameters.empty()))
        return text::javaSetsSharedState();
    return std::nullopt;
}

} // namespace

bool isSeekableChannel(const Type& type)
{
    return type.resolved == "java.nio.channels.SeekableByteChannel";
}

Supplier::Supplier(const Library& library) : m_library(library), m_effects(library)
{
    for (const ApiFunction& each : library.api.functions) {
        const Function& function = each.function;
        m_types.emplace(function.returns.resolved, &function.returns);
        for (const Parameter& parameter : function.parameters)
            m_types.emplace(parameter.type.resolved, &parameter.type);
        const bool isBean = function.form == CallForm::Constructor && function.parameters.empty() &&
                            isUnderTest(function, library.target) && !whyNeverCalled(each);
        if (isBean && m_plainClasses.size() < mostOwnClasses)
            m_plainClasses.push_back(function.returns.resolved + ".class");
    }
    for (const auto& [name, type] : m_types) {
        const Enumeration* enumeration = library.api.enumeration(*type);
        if (enumeration == nullptr || enumeration->constants.empty())
            continue;
        m_enums[name] = enumeration;
        for (const std::string& base : type->bases) {
            if (!isJdkClass(base))
                m_enums.emplace(base, enumeration);
        }
    }
}

Type Supplier::typeNamed(std::string_view spelling) const
{
    const std::string_view bound = textAfter(spelling, "? extends ").value_or(spelling);
    const auto found = m_types.find(bound.substr(0, bound.find('<')));
    return found == m_types.end() ? javaType(std::string(javaObject)) : *found->second;
}

Supplier::Answer Supplier::textFor(const Function& function, const Parameter& parameter) const
{
    const auto isNamed = [&](JavaWord word) { return saysOfItsText(function, parameter, word); };
    const Fact* path = function.contract.find(parameter.name, Property::FilePath);
    const bool isNamedPath =
        path != nullptr || isNamed(JavaWord::File) || isNamed(JavaWord::Folder);

    // Where the method itself builds a path around the text, a detector has something to say.
    const bool isPath = (path != nullptr && !path->isGuess()) ||
                        (isNamedPath && m_effects.mayLeadTo(function, JavaEffect::Files) &&
                         !m_effects.hasItself(function, JavaEffect::Files));
    if (isPath)
        return isNamed(JavaWord::Folder) ? Answer(text::needsPath(parameter.name)) : supply::File{};
    if ((isNamed(JavaWord::Command) && m_effects.libraryHas(JavaEffect::Processes)) ||
        (isNamed(JavaWord::Query) && m_effects.mayLeadTo(function, JavaEffect::RunsQueries)))
        return text::javaNeedsCommand(parameter.name);
    if (isNamed(JavaWord::ClassName) && m_effects.mayLeadTo(function, JavaEffect::LoadsClasses))
        return supply::Texts{{"java.lang.String"}};
    if (isNamed(JavaWord::Address) && m_effects.libraryHas(JavaEffect::Network))
        return supply::Texts{{""}};
    if (isNamed(JavaWord::Pattern) && m_effects.mayLeadTo(function, JavaEffect::CompilesPatterns))
        return supply::Texts{{"a+", "."}};
    if (isNamed(JavaWord::Charset))
        return supply::Texts{{"UTF-8", "ISO-8859-1", "UTF-16", "US-ASCII"}};
    if (function.contract.has(parameter.name, Property::Format))
        return text::needsFormat(parameter.name);
    return supply::Data{isNamed(JavaWord::Label) || isNamedPath};
}

Supplier::Answer Supplier::classFor(const Function& function, const Parameter& parameter) const
{
    const std::vector<std::string> arguments = javaTypeArguments(parameter.type);
    const Type bound = typeNamed(arguments.empty() ? javaObject : arguments.front());
    const bool isOpen =
        arguments.empty() || arguments.front() == "?" || arguments.front().ends_with(javaObject);
    supply::Options classes;
    // Beside an object, it is likely to be that object's class.
    const bool describesObject =
        std::ranges::any_of(function.parameters,
                            [](const Parameter& each) { return each.type.resolved == javaObject; });
    if (isOpen && describesObject) {
        classes.options.push_back(std::string(javaObject) + ".class");
    } else if (isOpen) {
        for (const std::string_view name : commonClasses)
            classes.options.push_back(std::string(name) + ".class");
        std::ranges::copy(m_plainClasses, std::back_inserter(classes.options));
    } else if (bound.resolved != javaObject) {
        classes.options.push_back(bound.resolved + ".class");
    }
    return classes.options.empty() ? Answer(text::javaNeedsClass(parameter.name)) : classes;
}

// An array is one of its elements, or else left out.
Supplier::Answer Supplier::elementFor(const Function& function, const Parameter& parameter) const
{
    const std::string& array = parameter.type.resolved;
    const std::string name = array.substr(0, array.size() - 2);
    const Type element = typeNamed(name);
    const JavaShape shape = javaShapeOf(element);
    const bool isKnown = element.resolved == name;
    if (isKnown && (shape == JavaShape::Text || shape == JavaShape::Enum)) {
        Answer answer = supplyFor(function, {parameter.name, element});
        const auto* given = std::get_if<Supply>(&answer);
        if (given != nullptr && std::holds_alternative<supply::Data>(*given))
            return supply::Data{.isLabel = true};
        if (given != nullptr && std::holds_alternative<supply::File>(*given))
            return text::needsPath(parameter.name);
        return answer;
    }
    if (parameter.hasDefault)
        return supply::Fixed{value::Default{}};
    if (isKnown && shape == JavaShape::Object)
        return supply::Object{element};
    return text::javaNeedsArray(parameter.name);
}

Supplier::Answer Supplier::supplyFor(const Function& function, const Parameter& parameter) const
{
    const Type& type = parameter.type;
    if (function.form == CallForm::Method && parameter.name == javaSelf &&
        javaShapeOf(type) != JavaShape::Enum)
        return supply::Object{type};
    switch (javaShapeOf(type)) {
    case JavaShape::Number:
        return numberFor(function, parameter);
    case JavaShape::Text:
        return textFor(function, parameter);
    case JavaShape::Buffer:
        return function.contract.has(parameter.name, Property::Output) ? Supply(supply::Space{})
                                                                       : supply::Data{};
    case JavaShape::Source:
        return supply::Data{};
    case JavaShape::Sink:
        return supply::Sink{};
    case JavaShape::File:
        return says(parameter.name, JavaWord::Folder) ? Answer(text::needsPath(parameter.name))
                                                      : supply::File{};
    case JavaShape::Class:
        return classFor(function, parameter);
    case JavaShape::Array:
        return elementFor(function, parameter);
    default:
        break;
    }
    if (const auto found = m_enums.find(type.resolved); found != m_enums.end()) {
        supply::Options constants;
        for (const NamedConstant& constant : found->second->constants) {
            if (constants.options.size() < mostConstants)
                constants.options.push_back(constant.name);
        }
        return constants;
    }
    if (isAnyOf(type.resolved, otherSources))
        return supply::Data{};
    return isAnyOf(type.resolved, otherSinks) ? Supply(supply::Sink{}) : supply::Object{type};
}

std::variant<JavaCallable, Message> Supplier::callableFor(const ApiFunction& api) const
{
    if (auto why = whyNeverCalled(api))
        return std::move(*why);
    const Function& function = api.function;
    JavaCallable callable{.api = &api, .isUnderTest = isUnderTest(function, m_library.target)};
    for (const Parameter& parameter : function.parameters) {
        Answer answer = supplyFor(function, parameter);
        if (auto* why = std::get_if<Message>(&answer))
            return std::move(*why);
        if (std::holds_alternative<supply::File>(std::get<Supply>(answer)) &&
            callable.first<supply::File>())
            return text::needsPath(parameter.name);
        callable.supplies.push_back(std::get<Supply>(std::move(answer)));
    }
    callable.input = inputParameterOf(callable);
    callable.hasPrecondition = statesPrecondition(function);
    callable.reachesOut = m_effects.mayLeadTo(function, JavaEffect::Network) ||
                          m_effects.mayLeadTo(function, JavaEffect::Processes) ||
                          m_effects.mayLeadTo(function, JavaEffect::Threads);
    if (callable.reachesOut && !callable.input)
        return text::javaReachesOut();
    return callable;
}

} // namespace assay
