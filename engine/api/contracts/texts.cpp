// Which pointers are strings, what those strings name, and which numbers are open files.
#include "engine/api/contracts/contracts.h"
#include "engine/api/contracts/documentation.h"
#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool isLooseBuffer(const Learner& learner, const Parameter& parameter)
{
    return isByteBuffer(learner, parameter) && !learner.isPaired(parameter) &&
           parameter.type.indirection == 1 && parameter.type.base == BaseType::Byte;
}

// A length that may be this buffer's after all.
bool hasSpareLength(const Learner& learner, const Parameter& buffer)
{
    const Function& function = learner.function();
    return std::ranges::any_of(function.parameters, [&](const Parameter& each) {
        const bool isTaken = learner.isPaired(each) && !speaksOf(buffer.name, Topic::Input);
        return soundsLikeLength(function, each) && !each.type.isPointer() && !isTaken;
    });
}

// Code that walks a string by hand calls nothing that shows it, so a `char *` with no length
// anywhere near is taken for a string.
bool looksLikeText(const Learner& learner, const Parameter& parameter)
{
    const Type& type = parameter.type;
    if (type.name.find('[') != std::string::npos)
        return false;
    // One that is moved and handed back unread points into something of the library's.
    if (learner.body() && learner.shows(parameter, Use::Indexed) &&
        !learner.shows(parameter, Use::Read) &&
        learner.body()->behaviour.mayReturn(Origin::Kind::Parameter))
        return false;
    if (type.isConst && (speaksOf(parameter.name, Topic::Label) || isSetting(parameter)))
        return true;
    if (hasSpareLength(learner, parameter))
        return false;
    if (type.isConst)
        return type.isText() || sharedWords(parameter.name, "str string text") > 0;
    return type.isText() && !learner.shows(parameter, Use::Initialised) &&
           !speaksOf(parameter.name, Topic::Output) &&
           speaksOf(learner.function().symbol, Topic::Parsing);
}

bool isDocumentedAsText(const Learner& learner, const Parameter& parameter)
{
    const bool isAlone =
        std::ranges::count_if(learner.function().parameters,
                              [&](const auto& each) { return isLooseBuffer(learner, each); }) == 1;
    return parameter.type.isConst && !hasSpareLength(learner, parameter) &&
           mentions(isAlone ? learner.documentation() : learner.documentationOf(parameter),
                    {"null terminated", "nul terminated", "zero terminated"});
}

void learnMeaningOfText(Learner& learner, const Parameter& text)
{
    const bool isPath = learner.shows(text, Use::Path);
    if (isPath || speaksOf(text.name, Topic::Path))
        learner.conclude(claim::Has{text.name, Property::FilePath}, isPath);
    const bool isFormat = learner.shows(text, Use::Format);
    if (isFormat || speaksOf(text.name, Topic::Format))
        learner.conclude(claim::Has{text.name, Property::Format}, isFormat);
    const bool isChanged = learner.shows(text, Use::Written);
    if (!text.type.isConst && (isChanged || !learner.body()))
        learner.conclude(claim::Has{text.name, Property::Overwritten}, isChanged);
}

bool isStream(const Type& type)
{
    return type.indirection == 1 && type.resolved.ends_with("_IO_FILE");
}

// In `load_fd(input, flags)` only the function's name tells.
bool soundsLikeDescriptor(const Function& function, const Parameter& parameter)
{
    if (speaksOf(parameter.name, Topic::Descriptor))
        return true;
    const auto first = std::ranges::find(function.parameters, "int",
                                         [](const Parameter& each) { return each.type.name; });
    return speaksOf(function.symbol, Topic::Descriptor) && first != function.parameters.end() &&
           &*first == &parameter && !speaksOf(parameter.name, Topic::Flags);
}

} // namespace

void learnTexts(Learner& learner)
{
    for (const Parameter& parameter : learner.function().parameters) {
        if (!isLooseBuffer(learner, parameter))
            continue;
        const claim::Has terminated{parameter.name, Property::NulTerminated};
        const bool isRead = learner.shows(parameter, Use::ReadAsText) &&
                            !learner.shows(parameter, Use::Initialised);
        if (isRead || looksLikeText(learner, parameter))
            learner.conclude(terminated, isRead);
        if (isDocumentedAsText(learner, parameter))
            learner.read(terminated);
        if (learner.has(parameter, Property::NulTerminated) && !learner.record())
            learnMeaningOfText(learner, parameter);
    }
}

void learnFiles(Learner& learner)
{
    const Function& function = learner.function();
    for (const Parameter& parameter : function.parameters) {
        const bool isUsed = learner.shows(parameter, Use::Descriptor);
        const bool isDescriptor = parameter.type.isInteger() && parameter.type.resolved == "int" &&
                                  (isUsed || soundsLikeDescriptor(function, parameter));
        if (isDescriptor)
            learner.conclude(claim::Has{parameter.name, Property::Descriptor}, isUsed);
        if ((!isDescriptor && !isStream(parameter.type)) || learner.record())
            continue;
        // A library that keeps a file may close only those that it opened, by a flag of its own.
        if (learner.shows(parameter, Use::Closed))
            learner.infer(claim::Has{parameter.name, Property::TakenOver});
        else if (function.returns.isPointer() &&
                 (learner.body() ? learner.shows(parameter, Use::Adopted)
                                 : speaksOf(function.symbol, Topic::Making) &&
                                       learner.isDocumentedAs({"close"})))
            learner.guess(claim::Has{parameter.name, Property::TakenOnSuccess});
    }
}

} // namespace assay
