// Which pointers are buffers or arrays, and which other parameter says how far each goes.
#include "engine/api/api_reader.h"
#include "engine/api/contracts/contracts.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool isCount(const Type& type)
{
    return type.base == BaseType::Integer && type.indirection <= 1 && !type.isConst;
}

// A pointer that may as well lead to a single thing.
bool mayBeArray(const Learner& learner, const Parameter& parameter)
{
    const Type& type = parameter.type;
    if (!type.isPointer() || type.isReference || type.isBytePointer() ||
        type.base == BaseType::Function || learner.has(parameter, Property::Released) ||
        learner.shows(parameter, Use::Filled))
        return false;
    if (type.base != BaseType::Record || type.indirection > 1)
        return !soundsLikeLength(learner.function(), parameter);
    return learner.library().api.record(type) != nullptr &&
           (learner.record() || &parameter != &learner.function().parameters.front());
}

// `dictStart` and `dictSize`, `palette` and `num_palette`, `buf` and `buflen`.
bool isNamedAfter(const Parameter& buffer, const Parameter& count)
{
    if ((count.name.starts_with(buffer.name) || count.name == "n" + buffer.name) &&
        buffer.name.size() > 1)
        return true;
    return std::ranges::any_of(wordsOfName(count.name), [&](const std::string& word) {
        return !speaksOf(word, Topic::Length) && sharedWords(word, "ptr p buf buffer") == 0 &&
               sharedWords(word, buffer.name) > 0;
    });
}

class Pairing {
public:
    explicit Pairing(Learner& learner) : m_learner(learner), m_all(learner.function().parameters)
    {
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            const Parameter& parameter = m_all[index];
            const bool isTextField = learner.record() && parameter.type.isText() &&
                                     learner.shows(parameter, Use::ReadAsText);
            if (isSetting(parameter) || isTextField || learner.isPaired(parameter))
                continue;
            if (isByteBuffer(learner, parameter))
                m_buffers.push_back(index);
            else if (mayBeArray(learner, parameter))
                m_arrays.push_back(index);
            else if (isCount(parameter.type) &&
                     sharedWords(parameter.name, "stride pitch width height") == 0)
                m_counts.push_back(index);
        }
    }

    // From the strongest evidence to the weakest, each rule taking what the earlier ones left.
    void pairAll()
    {
        const auto named = [&](auto buffer, auto count) {
            return isLength(count) && isNamedAfter(m_all[buffer], m_all[count]);
        };
        const auto measured = [&](auto buffer, auto count) {
            return follows(buffer, count) && measures(buffer, count) &&
                   !speaksOf(m_all[count].name, Topic::Position);
        };
        pairEnds();
        pairWhere(m_buffers, [&](auto buffer, auto count) {
            return count == buffer + 1 && named(buffer, count);
        });
        pairWhere(m_buffers, named);
        pairWhere(m_arrays, [&](auto array, auto count) {
            return named(array, count) && !m_all[count].type.isPointer();
        });
        pairWhere(m_buffers, measured);
        pairInOrder();
        pairWhere(m_buffers, [&](auto buffer, auto count) { return goTheSameWay(buffer, count); });
        pairWhere(m_buffers, [&](auto buffer, auto count) {
            const bool isLabel = m_learner.body() && sharedWords(m_all[buffer].name, "name") > 0 &&
                                 !areStored(buffer, count);
            return follows(buffer, count) && isLength(count) && !isLabel;
        });
        pairWhere(m_arrays, [&](auto array, auto count) {
            return !m_all[count].type.isPointer() && count == array + 1 &&
                   (isLength(count) ? mayBeWalked(array, count)
                                    : measured(array, count) && !isOfRecords(array));
        });
        pairWhere(m_buffers, [&](auto buffer, auto count) {
            return isLength(count) && !isOnlyText(buffer, count) &&
                   (measures(buffer, count) || count + 1 == buffer);
        });
        pairWhere(m_arrays, [&](auto array, auto count) {
            return isLength(count) && !m_all[count].type.isPointer() && measures(array, count) &&
                   (!isOfRecords(array) || count + 1 == array);
        });
    }

private:
    bool isLength(std::size_t count) const
    {
        return soundsLikeLength(m_learner.function(), m_all[count]);
    }

    // In `(source, dest, size)` the number may be either's.
    bool follows(std::size_t buffer, std::size_t count) const
    {
        return count == buffer + 1 && !(std::ranges::count(m_buffers, buffer - 1) > 0 &&
                                        speaksOf(m_all[buffer - 1].name, Topic::Input));
    }

    // `source` and `inputSize`, or `dest` and `maxOutputSize`. A size to aim for is no capacity.
    bool goTheSameWay(std::size_t buffer, std::size_t count) const
    {
        const auto both = [&](Topic way) {
            return speaksOf(m_all[buffer].name, way) && speaksOf(m_all[count].name, way);
        };
        return isLength(count) && sharedWords(m_all[count].name, "target") == 0 &&
               (both(Topic::Input) || both(Topic::Output));
    }

    bool isOfRecords(std::size_t array) const
    {
        return m_all[array].type.base == BaseType::Record && m_all[array].type.indirection == 1;
    }

    bool mayBeWalked(std::size_t array, std::size_t count) const
    {
        if (measures(array, count) || areStored(array, count))
            return true;
        return m_learner.body() ? m_learner.shows(m_all[array], Use::Indexed) && !isOfRecords(array)
                                : !isOfRecords(array) || m_all[array].type.isConst;
    }

    // The body reads it to its terminator, whatever the number beside it is.
    bool isOnlyText(std::size_t buffer, std::size_t count) const
    {
        return m_learner.body() && m_all[buffer].type.isConst &&
               m_learner.shows(m_all[buffer], Use::ReadAsText) && !measures(buffer, count) &&
               !areStored(buffer, count);
    }

    const ParameterBehaviour* behaviourOf(std::size_t index) const
    {
        return m_learner.library().usageOf(m_learner.function(), m_all[index]);
    }

    bool measures(std::size_t buffer, std::size_t count) const
    {
        const ParameterBehaviour* usage = behaviourOf(buffer);
        return usage && usage->measuredBy.contains(static_cast<int>(count));
    }

    // Both are kept in a struct, for a later call to read.
    bool areStored(std::size_t buffer, std::size_t count) const
    {
        return std::ranges::all_of(std::array{buffer, count}, [&](std::size_t index) {
            return behaviourOf(index) && !behaviourOf(index)->storedIn.empty();
        });
    }

    void pairEnds()
    {
        for (std::size_t end = 1; end < m_all.size(); ++end) {
            const Parameter& begin = m_all[end - 1];
            if (std::ranges::count(m_buffers, end - 1) == 0 || begin.type != m_all[end].type ||
                begin.type.indirection != 1 || !speaksOf(m_all[end].name, Topic::End))
                continue;
            m_learner.guess(claim::End{begin.name, m_all[end].name});
            std::erase(m_buffers, end - 1);
            std::erase(m_buffers, end);
        }
    }

    // `(source, dest, inputSize, maxOutputSize)`
    void pairInOrder()
    {
        std::vector<std::size_t> lengths;
        std::ranges::copy_if(m_counts, std::back_inserter(lengths),
                             [&](std::size_t count) { return isLength(count); });
        if (lengths.size() < 2 || lengths.size() != m_buffers.size() || m_learner.record())
            return;
        for (const std::size_t length : lengths)
            pair(m_buffers.front(), length);
    }

    template <class Rule>
    void pairWhere(const std::vector<std::size_t>& pointers, Rule rule)
    {
        for (const std::size_t buffer : std::vector(pointers)) {
            const auto count = std::ranges::find_if(m_counts, [&](std::size_t each) {
                return rule(buffer, each) && !returnsThrough(buffer, each);
            });
            if (count != m_counts.end())
                pair(buffer, *count);
        }
    }

    // A length that the callee sets without reading describes its result, and no argument.
    bool returnsThrough(std::size_t buffer, std::size_t count) const
    {
        const Type& type = m_all[buffer].type;
        if (!m_all[count].type.isPointer() || type.indirection != 1)
            return false;
        if (m_learner.body())
            return !m_learner.shows(m_all[count], Use::Read) ||
                   (type.isConst && !isNamedAfter(m_all[buffer], m_all[count]) &&
                    m_learner.shows(m_all[count], Use::Initialised));
        return type.isText() && type.isConst && !isNamedAfter(m_all[buffer], m_all[count]);
    }

    bool isWritten(const Parameter& buffer) const
    {
        if (buffer.type.isConst || speaksOf(buffer.name, Topic::Input))
            return false;
        if (speaksOf(buffer.name, Topic::Output) ||
            (buffer.type.indirection == 2 && speaksOf(buffer.name, Topic::Cursor)))
            return true;
        if (m_learner.record())
            return m_learner.shows(buffer, Use::Written);
        const bool isOnlyRead =
            m_learner.shows(buffer, Use::Read) && !m_learner.shows(buffer, Use::Written);
        return !isOnlyRead && !worksInPlace(buffer);
    }

    bool worksInPlace(const Parameter& buffer) const
    {
        const Function& function = m_learner.function();
        if (speaksOf(function.symbol, Topic::InPlace))
            return true;
        // `read(file, buffer, size)` fills its buffer, where `parse(buffer, size)` takes it in.
        return !m_learner.shows(buffer, Use::Initialised) &&
               (speaksOf(function.symbol, Topic::Parsing) ||
                sharedWords(function.symbol, "process push consume write set add append") > 0) &&
               (m_learner.body() || sharedWords(function.symbol, "read") == 0) &&
               std::ranges::count_if(m_all, &Type::isBytePointer, &Parameter::type) <= 1;
    }

    void pair(std::size_t buffer, std::size_t count)
    {
        const Parameter& pointer = m_all[buffer];
        const bool fromBody = measures(buffer, count) || areStored(buffer, count);
        if (isWritten(pointer)) {
            m_learner.conclude(claim::Capacity{pointer.name, m_all[count].name}, fromBody);
        } else {
            m_learner.conclude(claim::Length{pointer.name, m_all[count].name}, fromBody);
            const bool isChanged = m_learner.shows(pointer, Use::Written);
            if (!pointer.type.isConst && pointer.type.indirection == 1 && !m_learner.record() &&
                (isChanged || speaksOf(m_learner.function().symbol, Topic::InPlace)))
                m_learner.conclude(claim::Has{pointer.name, Property::Overwritten}, isChanged);
        }
        std::erase(m_buffers, buffer);
        std::erase(m_arrays, buffer);
        std::erase(m_counts, count);
    }

    Learner& m_learner;
    const std::vector<Parameter>& m_all;
    std::vector<std::size_t> m_buffers;
    std::vector<std::size_t> m_arrays;
    std::vector<std::size_t> m_counts;
};

} // namespace

// A buffer, or the address of a cursor that moves through one.
bool isByteBuffer(const Learner& learner, const Parameter& parameter)
{
    const Type& type = parameter.type;
    if (type.indirection == 2 && type.base == BaseType::Byte)
        return speaksOf(parameter.name, Topic::Cursor) && !learner.shows(parameter, Use::Filled);
    return type.isBytePointer() && !type.isReference &&
           !isUserData(learner.function(), parameter) &&
           !(type.base == BaseType::Void && speaksOf(parameter.name, Topic::Iterator)) &&
           !learner.has(parameter, Property::Released);
}

bool isSetting(const Parameter& parameter)
{
    return parameter.type.isText() && parameter.type.isConst &&
           speaksOf(parameter.name, Topic::Setting);
}

bool soundsLikeLength(const Function& function, const Parameter& parameter)
{
    const bool isUnnamed =
        parameter.name == unnamedParameter(&parameter - function.parameters.data());
    const bool countsAnother =
        parameter.name.starts_with('n') && function.parameter(parameter.name.substr(1));
    return parameter.type.base == BaseType::Integer &&
           (isUnnamed ? !parameter.type.isPointer()
                      : countsAnother || speaksOf(parameter.name, Topic::Length));
}

void learnPairs(Learner& learner)
{
    Pairing(learner).pairAll();
}

} // namespace assay
