#include "backends/clang/clang_harness_reader.h"

#include "backends/clang/packing.h"
#include "backends/process/piped_program.h"
#include "backends/process/process.h"
#include "model/format/api_file.h"
#include "model/message/texts/harness_lift.def"

#include <istream>
#include <ostream>

namespace assay {
namespace {

constexpr int secondsForOneFile = 60;
constexpr std::size_t helperMebibytes = 2048;

struct HarnessMembers {
    template <class Stream, class Whole>
    static void transfer(Stream& stream, Whole& it)
    {
        using Kind = std::remove_const_t<Whole>;
        if constexpr (std::same_as<Kind, HarnessSource>)
            stream.all(it.file, it.text, it.isCxx, it.usesInstalledHeaders, it.flags,
                       it.libraryHeaders);
        else if constexpr (std::same_as<Kind, parsed::Node>)
            stream.all(it.form, it.text, it.number, it.parts, it.type, it.file, it.line, it.callee,
                       it.callForm, it.key);
        else if constexpr (std::same_as<Kind, parsed::TypeInfo>)
            stream.all(it.type, it.shape, it.size, it.elementSize, it.isReference, it.isConst,
                       it.isOwn, it.destructor);
        else if constexpr (std::same_as<Kind, parsed::Variable>)
            stream.all(it.name, it.type, it.isGlobal, it.releasesItself);
        else if constexpr (std::same_as<Kind, parsed::Routine>)
            stream.all(it.name, it.parameters, it.body, it.lastLine);
        else if constexpr (std::same_as<Kind, parsed::File>)
            stream.all(it.files, it.types, it.variables, it.globals, it.routines, it.entry,
                       it.initialiser, it.missingHeaders, it.skipped, it.firstError);
        else
            stream.all(it.name, it.kind, it.base, it.indirection, it.isConst, it.resolved,
                       it.pointee, it.isReference, it.bases);
    }
};

// Their length, and then the values.
std::string framed(const auto&... values)
{
    Packer<HarnessMembers> content;
    content.all(values...);
    Packer<HarnessMembers> frame;
    frame.one(content.bytes);
    return std::move(frame.bytes);
}

std::uint32_t lengthIn(std::string_view head)
{
    std::uint32_t length = 0;
    Unpacker<HarnessMembers>{head}.one(length);
    return length;
}

class HelperSession : public HarnessSession {
public:
    parsed::File read(const HarnessSource& source, const std::stop_token& stop) override
    {
        // Whatever goes wrong, a helper with half an answer is not used again.
        std::unique_ptr<PipedProgram> helper = m_helper ? std::move(m_helper) : start();
        const Seconds patience(secondsForOneFile);
        const auto head = helper->send(framed(source), patience)
                              ? helper->receive(sizeof(std::uint32_t), patience, stop)
                              : std::nullopt;
        const auto answer = head ? helper->receive(lengthIn(*head), patience, stop) : std::nullopt;
        if (!answer)
            throw Error(ErrorKind::BadInput,
                        helper->finish().ending == Ending::TimedOut
                            ? text::harnessParserHung(source.file, secondsForOneFile)
                            : text::harnessParserDied(source.file));
        m_helper = std::move(helper);
        parsed::File file;
        std::string api;
        Unpacker<HarnessMembers>{*answer}.all(file, api);
        if (!api.empty())
            file.api = parseApi(api, "assay-parse");
        return file;
    }

private:
    static std::unique_ptr<PipedProgram> start()
    {
        auto folder = std::make_unique<ScratchFolder>();
        Command command{
            .arguments = {companionProgram("assay-parse").string(), std::string(harnessRequestWord),
                          folder->path().string()},
            .limits = {.memoryBytes = helperMebibytes * mebibyte, .outputBytes = mebibyte}};
        return std::make_unique<PipedProgram>(std::move(command), std::move(folder));
    }

    std::unique_ptr<PipedProgram> m_helper;
};

} // namespace

std::unique_ptr<HarnessSession> ClangHarnessReader::open() const
{
    return std::make_unique<HelperSession>();
}

void serveHarnesses(std::istream& requests, std::ostream& answers,
                    const std::function<parsed::File(const HarnessSource&)>& read)
{
    std::string head(sizeof(std::uint32_t), '\0');
    while (requests.read(head.data(), std::ssize(head))) {
        std::string bytes(lengthIn(head), '\0');
        requests.read(bytes.data(), std::ssize(bytes));
        HarnessSource source;
        Unpacker<HarnessMembers>{bytes}.one(source);
        const parsed::File file = read(source);
        answers << framed(file, file.api.functions.empty() ? std::string() : apiToJson(file.api))
                << std::flush;
    }
}

} // namespace assay
