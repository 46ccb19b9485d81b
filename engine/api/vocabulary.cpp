#include "engine/api/vocabulary.h"

#include <map>
#include <ranges>

namespace assay {
namespace {

// A word that starts with `*` also matches at the end of a longer one, as in `buflen`.
std::string_view wordsAbout(Topic topic)
{
    static const std::map<Topic, std::string_view> lists{
        {Topic::Encoding, "compress compress2 encode deflate pack"},
        {Topic::Decoding, "*decode decoder decompress uncompress uncompress2 inflate unpack *parse "
                          "load loads loadb read demux deserialize"},
        {Topic::Finishing, "finish finalize finalise complete flush assemble"},
        {Topic::Limiting, "limit limits"},
        {Topic::Upward, "parent root owner document up ancestor"},
        {Topic::Downward, "child first begin item element"},
        {Topic::Along, "next sibling"},
        {Topic::Dimension, "*width *height"},
        {Topic::Stride, "*stride pitch"},
        {Topic::Version, "ver version"},
        {Topic::Tag, "fourcc tag magic sig signature"},
        {Topic::Private, "pad padding reserved private internal version opaque state magic"},
        {Topic::Destroying, "*free destroy delete del dispose release unref decref discard dealloc "
                            "destruct"},
        {Topic::CleaningUp, "cleanup *close fini deinit uninit end finalize finalise term "
                            "terminate clear done shutdown"},
        {Topic::Resetting, "reset reinit"},
        {Topic::Initialising, "init init2 initialize initialise"},
        {Topic::Defaulting, "setup default defaults"},
        {Topic::Beginning, "begin open start"},
        {Topic::Making, "new create make *open *alloc dup duplicate copy clone parse load loads "
                        "loadb read decode compile from build init"},
        {Topic::Fetching, "get find lookup first last next prev peek ref at current version"},
        {Topic::HandingOver, "detach steal take pop finish"},
        {Topic::Referencing, "ref incref addref retain acquire lock"},
        {Topic::Parsing, "*parse load loads read decode compile minify scan tokenize feed"},
        {Topic::Stepping, "next step scan parse load read pull fetch token iterate"},
        {Topic::Configuring, "set config configure enable use"},
        {Topic::Adopting, "own owned take steal adopt give"},
        {Topic::Borrowing, "reference inplace insitu nocopy static borrow borrowed"},
        {Topic::InPlace, "inplace insitu"},
        {Topic::Producing, "print render dump dumps serialize serialise encode format stringify"},
        {Topic::Asking, "is has can equal equals compare contains empty valid operator"},
        {Topic::Bounding, "*bound worst"},
        {Topic::Supplying, "read reader input fill source load fetch recv receive pull refill"},
        {Topic::Emitting, "write writer output dump sink send put print emit emitter flush"},
        {Topic::Escaping, "*longjmp fatal panic die"},
        {Topic::Erring, "error err fail failure"},
        {Topic::End, "end last limit stop"},
        {Topic::Iterator, "iter iterator it cursor"},
        {Topic::ReferenceCount, "*refcount *refcnt refs references nref nrefs ref rc"},
        {Topic::Label, "*name key message msg prefix uri url id target base version encoding "
                       "path reason tag label type"},
        {Topic::Length,
         "*len *length *size sz siz n nb cb num *count cnt *bytes nbyte *capacity "
         "cap avail available left remaining nmemb nitems *sizeptr *lenptr *lengthptr"},
        {Topic::Input, "in input src source"},
        {Topic::Output, "out output dst dest destination result"},
        {Topic::Cursor, "next avail available left remaining"},
        {Topic::Path, "*path *filename fname *file dir directory folder"},
        {Topic::Format, "fmt format"},
        {Topic::Descriptor, "*fd fildes socket sock"},
        {Topic::Setting, "encoding charset locale mode units version lang language"},
        {Topic::UserData, "user userdata usr ctx context opaque priv private cookie closure arg"},
        {Topic::Flags, "*flags flag options option opts opt"},
        {Topic::LastChunk, "final last finish done eof"},
        {Topic::Position, "*offset start pos position index idx which"},
        {Topic::Success, "ok okay success"},
        {Topic::Nothing, "no none"},
        {Topic::Sentinel, "last min max count num force invalid"},
        {Topic::ChangedContract,
         "nullterm terminated unsafe unchecked check nocheck trusted nocopy static insitu inplace "
         "own owned take steal free copy reserved internal restart resume matched"}};
    return lists.at(topic);
}

} // namespace

std::string_view unqualified(std::string_view symbol)
{
    std::size_t start = 0;
    std::size_t end = symbol.size();
    int depth = 0;
    for (std::size_t at = 0; at < symbol.size(); ++at) {
        if (symbol[at] == '<' && depth++ == 0)
            end = at;
        depth -= symbol[at] == '>' ? 1 : 0;
        if (depth == 0 && symbol[at] == ':') {
            start = at + 1;
            end = symbol.size();
        }
    }
    return symbol.substr(start, end - start);
}

bool speaksOf(std::string_view identifier, Topic topic)
{
    const std::vector<std::string> spoken = wordsOfName(unqualified(identifier));
    for (const auto part : wordsAbout(topic) | std::views::split(' ')) {
        const std::string_view known(part.begin(), part.end());
        const auto matches = [&](const std::string& word) {
            return known.starts_with('*') ? word.ends_with(known.substr(1)) : word == known;
        };
        if (std::ranges::any_of(spoken, matches))
            return true;
    }
    return false;
}

bool isUserData(const Function& function, const Parameter& parameter)
{
    if (parameter.type.base != BaseType::Void || parameter.type.indirection != 1)
        return false;
    const bool followsCallback = &parameter != &function.parameters.front() &&
                                 (&parameter - 1)->type.base == BaseType::Function;
    const bool precedesCallback = &parameter != &function.parameters.back() &&
                                  (&parameter + 1)->type.base == BaseType::Function;
    return speaksOf(parameter.name, Topic::UserData) ||
           ((followsCallback || precedesCallback) && !parameter.type.isConst);
}

std::size_t sharedWords(std::string_view left, std::string_view right)
{
    const std::vector<std::string> others = wordsOfName(right);
    return std::ranges::count_if(wordsOfName(left), [&](const std::string& word) {
        return std::ranges::count(others, word) > 0;
    });
}

std::size_t affinity(std::string_view left, std::string_view right)
{
    return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

} // namespace assay
