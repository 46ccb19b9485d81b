// Which pointers are buffers with a length, which are strings, and what those strings name.
#include "engine/api/api_reader.h"
#include "engine/api/contracts/contracts.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

// A buffer, or the address of a cursor that moves through one.
bool isBuffer(const Learner& learner, const Parameter& parameter)
{
    const Type& type = parameter.type;
    if (type.indirection == 2 && type.base == BaseType::Byte)
        return speaksOf(parameter.name, Topic::Cursor) && !learner.shows(parameter, Use::Filled);
    return type.isBytePointer() && !isUserData(learner.function(), parameter) &&
           !learner.function().contract.has(parameter.name, Property::Released);
}

// A string such as an encoding's name. A number beside it is not its length.
bool isSetting(const Parameter& parameter)
{
    return parameter.type.isText() && parameter.type.isConst &&
           speaksOf(parameter.name, Topic::Setting);
}

bool isCount(const Type& type)
{
    return type.base == BaseType::Integer && type.indirection <= 1 && !type.isConst;
}

class Pairing {
public:
    explicit Pairing(Learner& learner) : m_learner(learner), m_all(learner.function().parameters)
    {
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            if (isSetting(m_all[index]))
                continue;
            if (isBuffer(learner, m_all[index]))
                m_buffers.push_back(index);
            else if (isCount(m_all[index].type))
                m_counts.push_back(index);
        }
    }

    // From the strongest evidence to the weakest, each rule taking what the earlier ones left.
    void pairAll()
    {
        pairWhere([&](auto buffer, auto count) { return isNamedAfter(buffer, count); });
        pairWhere([&](auto buffer, auto count) {
            return count == buffer + 1 && measures(buffer, count) &&
                   !speaksOf(m_all[count].name, Topic::Position);
        });
        pairInOrder();
        pairWhere([&](auto buffer, auto count) {
            return count == buffer + 1 && soundsLikeLength(count);
        });
        pairWhere([&](auto buffer, auto count) {
            return soundsLikeLength(count) && (measures(buffer, count) || count + 1 == buffer);
        });
    }

    const std::vector<std::size_t>& unpairedBuffers() const { return m_buffers; }

    bool hasSpareLength() const
    {
        return std::ranges::any_of(m_counts, [&](std::size_t count) {
            return soundsLikeLength(count) && !m_all[count].type.isPointer();
        });
    }

private:
    bool soundsLikeLength(std::size_t count) const
    {
        return m_all[count].name == unnamedParameter(count)
                   ? !m_all[count].type.isPointer()
                   : speaksOf(m_all[count].name, Topic::Length);
    }

    bool isNamedAfter(std::size_t buffer, std::size_t count) const
    {
        return m_all[count].name.starts_with(m_all[buffer].name) && m_all[buffer].name.size() > 1 &&
               soundsLikeLength(count);
    }

    bool measures(std::size_t buffer, std::size_t count) const
    {
        const auto* usage = m_learner.library().usageOf(m_learner.function(), m_all[buffer]);
        return usage && usage->measuredBy.contains(static_cast<int>(count));
    }

    // Both are kept in a struct, for a later call to read.
    bool areStored(std::size_t buffer, std::size_t count) const
    {
        return std::ranges::all_of(std::array{buffer, count}, [&](std::size_t index) {
            const auto* usage = m_learner.library().usageOf(m_learner.function(), m_all[index]);
            return usage && !usage->storedIn.empty();
        });
    }

    // `(source, dest, inputSize, maxOutputSize)`
    void pairInOrder()
    {
        std::vector<std::size_t> lengths;
        std::ranges::copy_if(m_counts, std::back_inserter(lengths),
                             [&](std::size_t count) { return soundsLikeLength(count); });
        if (lengths.size() < 2 || lengths.size() != m_buffers.size())
            return;
        for (const std::size_t length : lengths)
            pair(m_buffers.front(), length);
    }

    template <class Rule>
    void pairWhere(Rule rule)
    {
        for (const std::size_t buffer : std::vector(m_buffers)) {
            const auto count = std::ranges::find_if(
                m_counts, [&](std::size_t each) { return rule(buffer, each); });
            if (count != m_counts.end() && !returnsThrough(buffer, *count))
                pair(buffer, *count);
        }
    }

    // A length that the callee sets without reading describes its result, and no argument.
    bool returnsThrough(std::size_t buffer, std::size_t count) const
    {
        return m_all[count].type.isPointer() && m_all[buffer].type.indirection == 1 &&
               (m_learner.shows(m_all[count], Use::Initialised) ||
                (m_all[buffer].type.isText() && m_all[buffer].type.isConst));
    }

    bool isWritten(const Parameter& buffer) const
    {
        if (buffer.type.isConst || speaksOf(buffer.name, Topic::Input))
            return false;
        if (speaksOf(buffer.name, Topic::Output) || buffer.type.indirection == 2)
            return true;
        const bool isOnlyRead =
            m_learner.shows(buffer, Use::Read) && !m_learner.shows(buffer, Use::Written);
        return m_learner.shows(buffer, Use::Initialised) || !(isOnlyRead || parsesInPlace());
    }

    bool parsesInPlace() const
    {
        return speaksOf(m_learner.function().symbol, Topic::Parsing) &&
               std::ranges::count_if(m_all, &Type::isBytePointer, &Parameter::type) == 1;
    }

    void pair(std::size_t buffer, std::size_t count)
    {
        const bool fromBody = measures(buffer, count) || areStored(buffer, count);
        if (isWritten(m_all[buffer]))
            m_learner.conclude(claim::Capacity{m_all[buffer].name, m_all[count].name}, fromBody);
        else
            m_learner.conclude(claim::Length{m_all[buffer].name, m_all[count].name}, fromBody);
        std::erase(m_buffers, buffer);
        std::erase(m_counts, count);
    }

    Learner& m_learner;
    const std::vector<Parameter>& m_all;
    std::vector<std::size_t> m_buffers;
    std::vector<std::size_t> m_counts;
};

void learnMeaningOfText(Learner& learner, const Parameter& text)
{
    if (learner.shows(text, Use::Path))
        learner.infer(claim::Has{text.name, Property::FilePath});
    else if (speaksOf(text.name, Topic::Path))
        learner.guess(claim::Has{text.name, Property::FilePath});
    if (learner.shows(text, Use::Format))
        learner.infer(claim::Has{text.name, Property::Format});
    else if (speaksOf(text.name, Topic::Format))
        learner.guess(claim::Has{text.name, Property::Format});
}

// Code that walks a string by hand calls nothing that shows it, so a `char *` with no length
// anywhere near is taken for a string.
bool looksLikeText(const Learner& learner, const Parameter& parameter, const Pairing& pairing)
{
    if (!parameter.type.isText() || parameter.type.name.find('[') != std::string::npos)
        return false;
    if (parameter.type.isConst)
        return !pairing.hasSpareLength();
    return !pairing.hasSpareLength() && !learner.shows(parameter, Use::Initialised) &&
           !speaksOf(parameter.name, Topic::Output) &&
           speaksOf(learner.function().symbol, Topic::Parsing);
}

bool isDocumentedAsText(const Learner& learner, const Parameter& parameter, const Pairing& pairing)
{
    return parameter.type.isConst && parameter.type.base == BaseType::Byte &&
           pairing.unpairedBuffers().size() == 1 && !pairing.hasSpareLength() &&
           learner.isDocumentedAs({"null terminated", "nul terminated", "zero terminated"});
}

} // namespace

void learnBuffers(Learner& learner)
{
    Pairing pairing(learner);
    pairing.pairAll();
    const Function& function = learner.function();
    for (const std::size_t index : pairing.unpairedBuffers()) {
        const Parameter& buffer = function.parameters[index];
        const bool isRead = learner.shows(buffer, Use::ReadAsText) &&
                            !learner.shows(buffer, Use::Initialised) &&
                            buffer.type.base == BaseType::Byte;
        if (isRead || looksLikeText(learner, buffer, pairing))
            learner.conclude(claim::Has{buffer.name, Property::NulTerminated}, isRead);
        if (isDocumentedAsText(learner, buffer, pairing))
            learner.read(claim::Has{buffer.name, Property::NulTerminated});
    }
    for (const Parameter& parameter : function.parameters) {
        if (isSetting(parameter)) {
            learner.conclude(claim::Has{parameter.name, Property::NulTerminated},
                             learner.shows(parameter, Use::ReadAsText));
        }
        const bool isText = function.contract.has(parameter.name, Property::NulTerminated);
        if (isText || (parameter.type.isText() && learner.shows(parameter, Use::Path)))
            learnMeaningOfText(learner, parameter);
    }
}

} // namespace assay
