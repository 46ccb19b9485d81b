#include "engine/api/c_library.h"

#include "model/api/function.h"

#include <map>
#include <sstream>

namespace assay {
namespace {

// One letter a parameter: r read, w written, u both, s read as a string, p path, f format, d
// descriptor, c closed, x freed, n how far the r and w parameters go, - nothing. After `>`: + new
// memory, 0 the first parameter.
struct Row {
    std::string_view names;
    std::string_view effects;
};

constexpr std::array table{
    Row{"malloc calloc aligned_alloc valloc", "-->+"},
    Row{"realloc reallocarray", "x-->+"},
    Row{"strdup", "s>+"},
    Row{"strndup", "rn>+"},
    Row{"free", "x"},
    Row{"strlen puts fputs atoi atol atoll atof strtol strtoul strtoll strtoull strtod strtof "
        "strtold getenv",
        "s"},
    Row{"strchr strrchr", "s>0"},
    Row{"strstr strpbrk", "ss>0"},
    Row{"strcmp strcasecmp strcoll strspn strcspn", "ss"},
    Row{"strcpy strcat stpcpy", "ws>0"},
    Row{"memcpy memmove strncpy", "wrn>0"},
    Row{"memset", "w-n>0"},
    Row{"bzero explicit_bzero fgets", "wn"},
    Row{"memcmp strncmp strncasecmp", "rrn"},
    Row{"memchr", "r-n>0"},
    Row{"__atomic", "u"},
    Row{"strnlen", "rn"},
    Row{"fopen fopen64 freopen open open64 creat stat stat64 lstat access unlink remove mkdir "
        "rmdir opendir dlopen system popen chdir",
        "p"},
    Row{"rename link symlink", "pp"},
    Row{"printf vprintf", "f"},
    Row{"fprintf vfprintf", "rf"},
    Row{"sprintf vsprintf", "wf"},
    Row{"snprintf vsnprintf", "wnf"},
    Row{"sscanf", "sf"},
    Row{"fread", "wnnr"},
    Row{"fwrite", "rnnr"},
    Row{"read pread recv", "dwn"},
    Row{"write pwrite send", "drn"},
    Row{"close fclose", "c"},
    Row{"lseek lseek64 fdopen fstat dup", "d"},
};

void applyLetter(char letter, std::string_view all, ParameterBehaviour& parameter)
{
    static const std::map<char, std::vector<Use>> meanings{
        {'r', {Use::Dereferenced, Use::Read}},
        {'w', {Use::Dereferenced, Use::Written, Use::Initialised}},
        {'s', {Use::Dereferenced, Use::Read, Use::ReadAsText}},
        {'p', {Use::Dereferenced, Use::Read, Use::ReadAsText, Use::Path}},
        {'f', {Use::Dereferenced, Use::Read, Use::ReadAsText, Use::Format}},
        {'u', {Use::Dereferenced, Use::Read, Use::Written}},
        {'d', {Use::Descriptor}},
        {'c', {Use::Dereferenced, Use::Descriptor, Use::Closed}},
        {'x', {Use::Freed}},
        {'n', {Use::Measures}},
        {'-', {}}};
    for (const Use use : meanings.at(letter))
        parameter.add(use);
    if (const auto length = all.find('n'); length != all.npos && (letter == 'r' || letter == 'w'))
        parameter.measuredBy.insert(static_cast<int>(length));
}

Behaviour behaviourFrom(std::string_view effects)
{
    Behaviour behaviour;
    const std::string_view letters = effects.substr(0, effects.find('>'));
    for (const char letter : letters)
        applyLetter(letter, letters, behaviour.parameters.emplace_back());
    if (effects.ends_with(">+"))
        behaviour.returns = {{Origin::Kind::Fresh}, {Origin::Kind::Sign, 0}};
    if (effects.ends_with(">0"))
        behaviour.returns = {{Origin::Kind::Parameter, 0}};
    return behaviour;
}

std::map<std::string, Behaviour, std::less<>> readTable()
{
    std::map<std::string, Behaviour, std::less<>> known;
    for (const Row& row : table) {
        std::istringstream names{std::string(row.names)};
        for (std::string name; names >> name;)
            known[name] = behaviourFrom(row.effects);
    }
    return known;
}

} // namespace

const Behaviour* behaviourInCLibrary(std::string_view name)
{
    static const auto known = readTable();
    if (constexpr std::string_view builtin = "__builtin_"; name.starts_with(builtin))
        name.remove_prefix(builtin.size());
    if (name.starts_with("__sync_") || name.starts_with("__atomic_"))
        name = "__atomic";
    const auto found = known.find(name);
    return found == known.end() ? nullptr : &found->second;
}

const Behaviour* behaviourOfAllocatorHook(std::string_view name, std::string_view signature,
                                          std::size_t arguments)
{
    // With two arguments, one is the allocator's own context. It may be either, unless it has a
    // type.
    static const Behaviour freesSecond = behaviourFrom("-x");
    static const std::array frees{behaviourFrom("x"), behaviourFrom("xx")};
    static const std::array regrows{behaviourFrom("x>+"), behaviourFrom("xx>+")};
    for (const std::string& word : wordsOfName(name)) {
        if (word.ends_with("realloc") && arguments > 1)
            return &regrows.at(std::min(arguments - 1, regrows.size()) - 1);
        const bool releases = word.ends_with("free") || word.starts_with("dealloc");
        if (releases && arguments > 1 && signature.find("(struct ") != signature.npos &&
            signature.find(", void *") != signature.npos)
            return &freesSecond;
        if (releases && arguments > 0)
            return &frees.at(std::min(arguments, frees.size()) - 1);
        if (word.find("alloc") != std::string::npos && signature.find("*(") != signature.npos)
            return behaviourInCLibrary("malloc");
    }
    return nullptr;
}

} // namespace assay
