#include "backends/build_systems/configuring.h"

#include "backends/toolchain/llvm_tools.h"
#include "engine/run/device.h"
#include "engine/run/lines.h"
#include "model/message/texts/import.def"

namespace assay {
namespace {

constexpr int mostSeconds = 600;
constexpr std::size_t maxTranscriptBytes = 8192;

// The project should probe the compiler that will build it.
std::map<std::string, std::string> environment()
{
    const Path compiler = clangTool().require();
    std::map<std::string, std::string> variables{{"CC", compiler}, {"LC_ALL", "C"}};
    const std::string release(textAfter(compiler.filename().string(), "clang").value_or(""));
    if (const auto cxx = Tool{{"clang++" + release}, ""}.find())
        variables["CXX"] = *cxx;
    return variables;
}

} // namespace

Configuring::Configuring(std::string system, const BuildPlace& place, const Device& device,
                         const Job& job)
    : m_system(std::move(system)), m_place(place), m_device(device), m_job(job)
{
}

RunResult Configuring::attempt(const std::vector<std::string>& arguments, const Path& folder) const
{
    // Only the work folder can be written, so the command moves down from there.
    Command command{.arguments = {"/usr/bin/env", "-C", folder},
                    .environment = environment(),
                    .workFolder = m_place.work};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    command.limits.time = Seconds(mostSeconds) - (std::chrono::steady_clock::now() - m_start);
    RunResult result = m_device.run(command, m_job.stop);
    if (result.ending == Ending::TimedOut)
        throw Error(ErrorKind::CannotRun,
                    text::importTimedOut(m_place.original, m_system, mostSeconds));
    return result;
}

RunResult Configuring::run(const std::vector<std::string>& arguments, const Path& folder) const
{
    RunResult result = attempt(arguments, folder);
    if (!result.succeeded())
        fail(arguments, result);
    return result;
}

void Configuring::fail(const std::vector<std::string>& arguments, const RunResult& result) const
{
    std::string said = result.errors.empty() ? result.output : result.errors;
    said.erase(0, said.size() - std::min(said.size(), maxTranscriptBytes));
    throw Error(ErrorKind::BadInput, text::importFailed(m_place.original, m_system),
                {arguments, std::move(said)});
}

void Configuring::generate(const std::vector<std::string>& targets) const
{
    std::vector<std::string> arguments{ninjaTool().require(), "-k", "0", "--"};
    arguments.insert(arguments.end(), targets.begin(), targets.end());
    if (!targets.empty())
        attempt(arguments, m_place.build());
}

Tool ninjaTool()
{
    return {{"ninja"}, "ninja-build"};
}

std::string libraryNameOf(const Path& file)
{
    const std::string name = file.filename();
    const std::size_t start = name.starts_with("lib") ? 3 : 0;
    return name.substr(start, name.find('.') - start);
}

void addLinkWord(DescribedLibrary& library, const std::string& word, const BuildPlace& place)
{
    const bool isFile = word.starts_with('/') && (word.ends_with(".a") || contains(word, ".so"));
    const bool isFlag = word.starts_with("-l") || word.starts_with("-L/") || word == "-pthread";
    if ((isFile || isFlag) && !contains(word, place.work.string()))
        library.linkLibs.push_back(word);
}

} // namespace assay
