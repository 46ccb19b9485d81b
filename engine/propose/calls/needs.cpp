#include "engine/propose/calls/needs.h"

#include "engine/api/lifecycles.h"
#include "engine/api/special_types.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/calls/scalars.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

using Answer = std::variant<Need, Message>;

constexpr std::size_t mostFieldsOfView = 3;
const Need null = need::Scalar{value::Null{}};

std::optional<Need> needOfPair(const Contract& contract, const std::string& name)
{
    for (const auto& [buffer, length] : contract.all<claim::Length>()) {
        if (buffer == name || length == name)
            return buffer == name ? Need(need::Bytes{length}) : need::SizeOfBuffer{};
    }
    for (const auto& [buffer, end] : contract.all<claim::End>()) {
        if (buffer == name || end == name)
            return buffer == name ? Need(need::Bytes{end, true}) : need::SizeOfBuffer{};
    }
    for (const auto& [buffer, capacity] : contract.all<claim::Capacity>()) {
        if (buffer == name || capacity == name)
            return buffer == name ? Need(need::Space{capacity}) : need::SizeOfBuffer{};
    }
    for (const auto& [buffer, query] : contract.all<claim::SizedBy>()) {
        if (buffer == name)
            return need::Sized{query};
    }
    return std::nullopt;
}

class ParameterNeeds {
public:
    ParameterNeeds(const Library& library, const Function& function, const Parameter& parameter,
                   Trust trust)
        : m_library(library),
          m_function(function),
          m_name(parameter.name),
          m_type(parameter.type),
          m_parameter(parameter),
          m_probed(trust == Trust::Probes)
    {
    }

    Answer answer() const
    {
        if (isVaList(m_type))
            return text::isVariadic();
        if (const auto file = forFile())
            return *file;
        if (has(Property::Format))
            return text::needsFormat(m_name);
        if (takesOver(m_function, m_parameter) && (!m_probed || m_type.base != BaseType::Record))
            return text::takesOwnership(m_name);
        if (const auto pair = needOfPair(m_function.contract, m_name); pair && !isAboutRows(*pair))
            return forBuffer(*pair);
        if (has(Property::NulTerminated))
            return forText();
        if (m_type.base == BaseType::Function)
            return forCallback();
        if (!m_type.isPointer() && m_type.base != BaseType::Record)
            return needOfScalar(m_library, m_function, m_parameter, trust());
        if (has(Property::Released))
            return need::Object{};
        if (has(Property::Filled))
            return forNewObject();
        if (m_type.base == BaseType::Record && m_type.indirection <= 1)
            return forObject();
        return forOtherPointer();
    }

private:
    Trust trust() const { return m_probed ? Trust::Probes : Trust::Facts; }
    bool has(Property property) const { return m_function.contract.has(m_name, property); }
    bool shows(Use use) const { return m_library.shows(m_function, m_parameter, use); }
    bool bodyWasRead() const { return m_library.bodyOf(m_function) != nullptr; }
    bool isFirst() const { return &m_parameter == &m_function.parameters.front(); }

    std::optional<Need> forFile() const
    {
        const auto writes = [](const std::string& name) {
            return speaksOf(name, Topic::Producing) || speaksOf(name, Topic::Emitting) ||
                   speaksOf(name, Topic::Output);
        };
        const bool isWritten = writes(m_function.symbol) || writes(m_name);
        if (has(Property::FilePath) && m_type.isText())
            return need::File{ScratchKind::Path, isWritten};
        if (m_type.resolved.ends_with("_IO_FILE") && m_type.indirection == 1)
            return need::File{ScratchKind::Stream, isWritten};
        if (has(Property::Descriptor) && m_type.isInteger())
            return need::File{ScratchKind::Descriptor, isWritten};
        return std::nullopt;
    }

    // A stride measures a buffer too, but is not its length.
    bool isAboutRows(const Need& pair) const
    {
        const auto* bytes = std::get_if<need::Bytes>(&pair);
        return speaksOf(bytes ? bytes->length : m_name, Topic::Stride);
    }

    // Arrays of pointers or structs cannot be made up of arbitrary bytes.
    Answer forBuffer(const Need& pair) const
    {
        if (std::holds_alternative<need::SizeOfBuffer>(pair) || m_type.isBytePointer())
            return pair;
        const bool isCursor =
            m_type.indirection == 2 && pointeeOf(m_type).isBytePointer() && hasSizeByAddress();
        return isCursor || pointsToNumbers() ? Answer(pair) : unlessNullable();
    }

    Answer forText() const
    {
        if (!m_type.isBytePointer())
            return unlessNullable();
        if (const auto version = versionText(m_library, m_parameter))
            return need::Scalar{*version};
        return need::Text{speaksOf(m_name, Topic::Setting)};
    }

    Answer forCallback() const
    {
        const auto uses = m_function.contract.all<claim::CallsBack>();
        const auto use = std::ranges::find(uses, m_name, &claim::CallsBack::parameter);
        const Function* signature = m_library.api.callback(m_type);
        if (signature && !signature->variadic && m_type.indirection == 1 && use != uses.end())
            return need::Callback{use->use};
        return has(Property::Nullable) ? Answer(null) : text::needsCallback(m_name);
    }

    Answer forNewObject() const
    {
        const bool releasable =
            m_type.indirection == 1 || m_type.base != BaseType::Record ||
            releaserOf(m_library, pointeeOf(m_type), Placement::Heap, m_function.symbol);
        return releasable ? Answer(need::NewObject{}) : text::noReleaser(m_name);
    }

    Answer forObject() const
    {
        if (isStandard(m_type))
            return need::Object{isReadByCallee()};
        if (m_function.form == CallForm::Method && isFirst())
            return need::Object{};
        if (isFirst() && initialisesFirstParameter(m_library, m_function))
            return need::NewObject{};
        if (hasCountAfter() && !isFirst() && !m_type.isReference && m_type.isPointer() &&
            (shows(Use::Indexed) || !bodyWasRead()))
            return unlessNullable();
        if (viewFields(m_library.api, m_type) && (m_type.isConst || !m_type.isPointer()))
            return need::Object{true};
        const bool isOutput = bodyWasRead()
                                  ? shows(Use::Initialised) ||
                                        (shows(Use::Written) && !shows(Use::Read) && !isFirst())
                                  : !isFirst();
        if (isOutput && m_type.isPointer() && !m_type.isConst && isPlainData() && !hasInitialiser())
            return need::Slate{};
        if (m_probed)
            return need::Object{};
        if (isSafeWhenZeroed())
            return need::Slate{};
        // Linked into another object, it may be freed with that one, or may not.
        if (shows(Use::KeptByOther) && m_type.isPointer() && !m_type.isConst && !isFirst() &&
            m_function.form == CallForm::Free)
            return text::mayTakeOwnership(m_name);
        return need::Object{};
    }

    bool isReadByCallee() const
    {
        if (m_function.form == CallForm::Method && isFirst())
            return false;
        return m_type.isConst || !m_type.isPointer() ||
               m_type.resolved.find("istream") != std::string::npos;
    }

    // Settings or a table of callbacks that no function sets up, and whose pointers are all tested.
    bool isSafeWhenZeroed() const
    {
        return m_type.isConst && bodyWasRead() && !has(Property::Nullable) && isPlainData() &&
               !m_library.trustedRecords.contains(m_type.resolved) && !hasInitialiser();
    }

    bool hasInitialiser() const
    {
        return std::ranges::any_of(m_library.api.functions, [&](const ApiFunction& each) {
            const std::vector<Parameter>& parameters = each.function.parameters;
            return !parameters.empty() && parameters.front().type.resolved == m_type.resolved &&
                   initialisesFirstParameter(m_library, each.function);
        });
    }

    bool isPlainData() const
    {
        return m_library.api.record(m_type) != nullptr && !shows(Use::Filled) &&
               !releaserOf(m_library, m_type, Placement::Inline, m_function.symbol) &&
               !releaserOf(m_library, m_type, Placement::Heap, m_function.symbol);
    }

    Answer forOtherPointer() const
    {
        if (m_type.isBytePointer() && m_type.isConst && hasStrideAfter())
            return m_probed ? Answer(need::Pixels{}) : text::unknownExtent(m_name);
        if (m_type.base == BaseType::Void && m_type.indirection == 1 &&
            speaksOf(m_name, Topic::Iterator))
            return need::Object{};
        if (isOnlyHandedBack())
            return null;
        if (isOutValue())
            return need::Scalar{value::Out{}};
        if (has(Property::Nullable) ||
            (isUserData(m_function, m_parameter) && !has(Property::NonNull)))
            return m_probed && isSmallOutput() && !isUserData(m_function, m_parameter)
                       ? Need(need::Array{})
                       : null;
        if (m_probed && (isSmallOutput() || isSmallInput()))
            return need::Array{};
        return m_type.base == BaseType::Void ? text::opaquePointer(m_name)
                                             : text::unknownExtent(m_name);
    }

    // The library passes it to the caller's callbacks, or has no use for it.
    bool isOnlyHandedBack() const
    {
        const bool takesCallback =
            std::ranges::any_of(m_function.parameters, [](const Parameter& each) {
                return each.type.base == BaseType::Function;
            });
        const auto* usage = m_library.usageOf(m_function, m_parameter);
        return m_type.base == BaseType::Void && m_type.indirection == 1 && !m_type.isConst &&
               !has(Property::NonNull) && (takesCallback || (usage && usage->uses.none()));
    }

    bool isSmallInput() const
    {
        const bool isFixed = m_type.name.find('[') != std::string::npos ||
                             (bodyWasRead() && m_type.isConst && speaksOf(m_name, Topic::Tag));
        return isFixed && pointsToNumbers();
    }

    bool isOutValue() const
    {
        const bool isSingle = !shows(Use::Indexed) && m_type.name.find('[') == std::string::npos;
        const bool takesPointer = m_type.indirection == 2 &&
                                  (m_type.isConst || shows(Use::Initialised) || m_probed) &&
                                  (!bodyWasRead() || shows(Use::Written));
        const bool takesNumber = m_type.indirection == 1 && !m_type.isConst &&
                                 (!m_type.isBytePointer() || m_type.isReference) &&
                                 m_type.base != BaseType::Unknown &&
                                 (bodyWasRead() || !hasCountAfter());
        return isSingle && (takesPointer || takesNumber);
    }

    // An output of unknown extent is small if nothing that the call is given can make it grow.
    bool isSmallOutput() const
    {
        const auto mayGrowIt = [&](const Parameter& other) {
            return &other != &m_parameter &&
                   (speaksOf(other.name, Topic::Length) || speaksOf(other.name, Topic::Dimension) ||
                    (other.type.isPointer() && shows(Use::Indexed)));
        };
        return (m_type.isBytePointer() || pointsToNumbers()) && !m_type.isConst &&
               shows(Use::Written) && !shows(Use::KeptByOther) && !shows(Use::Freed) &&
               std::ranges::none_of(m_function.parameters, mayGrowIt);
    }

    bool pointsToNumbers() const
    {
        return m_type.indirection == 1 &&
               (pointeeOf(m_type).isInteger() || m_type.base == BaseType::Floating);
    }

    Answer unlessNullable() const
    {
        const bool standsAlone = !needOfPair(m_function.contract, m_name) && !hasCountAfter();
        return has(Property::Nullable) && standsAlone ? Answer(null) : text::unknownExtent(m_name);
    }

    bool hasCountAfter() const
    {
        const Parameter* next = &m_parameter + 1;
        return &m_parameter != &m_function.parameters.back() && next->type.isInteger() &&
               speaksOf(next->name, Topic::Length);
    }

    bool hasSizeByAddress() const
    {
        return std::ranges::any_of(m_function.parameters, [&](const Parameter& other) {
            const auto pair = needOfPair(m_function.contract, other.name);
            return pair && std::holds_alternative<need::SizeOfBuffer>(*pair) &&
                   other.type.isPointer();
        });
    }

    bool hasStrideAfter() const
    {
        const Parameter* end = &m_function.parameters.back() + 1;
        return std::any_of(&m_parameter + 1, end, [](const Parameter& later) {
            return later.type.isInteger() && speaksOf(later.name, Topic::Stride);
        });
    }

    const Library& m_library;
    const Function& m_function;
    const std::string& m_name;
    const Type& m_type;
    const Parameter& m_parameter;
    bool m_probed;
};

} // namespace

std::variant<Need, Message> needOf(const Library& library, const Function& function,
                                   const Parameter& parameter, Trust trust)
{
    return ParameterNeeds(library, function, parameter, trust).answer();
}

bool isStandard(const Type& type)
{
    return type.resolved.starts_with("std::");
}

bool isStandard(const Function& function)
{
    return function.symbol.starts_with("std::");
}

std::optional<claim::Length> viewFields(const Api& api, const Type& type)
{
    const Record* record = api.record(type);
    if (record == nullptr || record->fields.size() > mostFieldsOfView)
        return std::nullopt;
    for (const claim::Length& pair : record->contract.all<claim::Length>()) {
        const auto buffer = std::ranges::find(record->fields, pair.buffer, &Parameter::name);
        if (buffer != record->fields.end() && buffer->type.isBytePointer())
            return pair;
    }
    return std::nullopt;
}

bool takesOver(const Function& function, const Parameter& parameter)
{
    return function.contract.has(parameter.name, Property::TakenOver) ||
           function.contract.has(parameter.name, Property::TakenOnSuccess);
}

} // namespace assay
