#include "engine/propose/jvm/java_words.h"

#include "engine/run/lines.h"
#include "model/api/java_types.h"

#include <algorithm>

namespace assay {
namespace {

// Each word has a space on either side.
std::string_view spellingsOf(JavaWord word)
{
    using enum JavaWord;
    switch (word) {
    case Parsing:
        return " parse load read decode deserialize deserialise unmarshal from compile compose "
               "decompress uncompress inflate unpack tokenize scan feed ";
    case Stepping:
        return " next read skip pull fetch advance token event ";
    case Building:
        return " build create get make finish ";
    case Producing:
        return " to write dump print render serialize serialise marshal encode format emit "
               "represent stringify ";
    case Setting:
        return " set with enable disable add put register use configure ";
    case Beginning:
        return " put begin start open ";
    case Ending:
        return " close end ";
    case Sharing:
        return " instance default singleton shared global ";
    case Label:
        return " name key prefix suffix id tag label message msg reason comment namespace "
               "separator delimiter indent ";
    case Charset:
        return " charset encoding enc ";
    case Index:
        return " index idx pos position offset off start end begin from to row column ";
    case Size:
        return " size capacity length len limit max maximum ";
    case File:
        return " file filename pathname path ";
    case Folder:
        return " dir directory folder ";
    case Address:
        return " url uri host hostname address endpoint server proxy ";
    case Command:
        return " command cmd executable program ";
    case ClassName:
        return " class classname clazz ";
    case Pattern:
        return " regex regexp pattern ";
    case Query:
        return " xpath sql query script expression expr filter ";
    }
    return {};
}

} // namespace

bool says(std::string_view identifier, JavaWord word)
{
    return std::ranges::any_of(wordsOfName(identifier), [&](const std::string& spoken) {
        return contains(spellingsOf(word), " " + spoken + " ");
    });
}

std::string_view lastNameOf(std::string_view qualified)
{
    return qualified.substr(qualified.rfind('.') + 1);
}

bool says(const Function& function, JavaWord word)
{
    return function.form != CallForm::Constructor && says(lastNameOf(function.symbol), word);
}

std::string_view ownerNameOf(const Function& function)
{
    return std::string_view(function.symbol).substr(0, function.symbol.rfind('.'));
}

std::string variableNameFor(const Type& type)
{
    const JavaShape shape = javaShapeOf(type);
    if (shape == JavaShape::Text || shape == JavaShape::Buffer)
        return shape == JavaShape::Text ? "text" : "bytes";
    std::string name;
    for (std::string word : wordsOfName(lastNameOf(type.resolved))) {
        if (!name.empty() && word.front() >= 'a' && word.front() <= 'z')
            word.front() = static_cast<char>(word.front() - 'a' + 'A');
        name += word;
    }
    return name.empty() || type.resolved == javaObject ? "value" : name;
}

} // namespace assay
