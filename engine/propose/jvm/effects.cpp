#include "engine/propose/jvm/effects.h"

#include "engine/jvm/code_map.h"

namespace assay {
namespace {

// By the start of a link name.
constexpr std::pair<std::string_view, JavaEffect> callsWithEffects[] = {
    {"java/io/File.<init>", JavaEffect::Files},
    {"java/io/FileInputStream.<init>", JavaEffect::Files},
    {"java/io/FileOutputStream.<init>", JavaEffect::Files},
    {"java/io/FileReader.<init>", JavaEffect::Files},
    {"java/io/FileWriter.<init>", JavaEffect::Files},
    {"java/io/RandomAccessFile.<init>", JavaEffect::Files},
    {"java/nio/file/Path.of", JavaEffect::Files},
    {"java/nio/file/Path.resolve", JavaEffect::Files},
    {"java/nio/file/Paths.get", JavaEffect::Files},
    {"java/net/URL.open", JavaEffect::Network},
    {"java/net/Socket.", JavaEffect::Network},
    {"java/net/ServerSocket.", JavaEffect::Network},
    {"java/net/DatagramSocket.", JavaEffect::Network},
    {"java/net/http/HttpClient.send", JavaEffect::Network},
    {"java/nio/channels/SocketChannel.", JavaEffect::Network},
    {"java/sql/DriverManager.getConnection", JavaEffect::Network},
    {"java/lang/ProcessBuilder.start", JavaEffect::Processes},
    {"java/lang/Runtime.exec", JavaEffect::Processes},
    {"java/lang/Thread.start", JavaEffect::Threads},
    {"java/util/Timer.<init>", JavaEffect::Threads},
    {"java/util/concurrent/Executors.new", JavaEffect::Threads},
    {"java/lang/Class.forName", JavaEffect::LoadsClasses},
    {"java/lang/ClassLoader.loadClass", JavaEffect::LoadsClasses},
    {"java/util/regex/Pattern.compile", JavaEffect::CompilesPatterns},
    {"javax/xml/xpath/XPath.", JavaEffect::RunsQueries},
    {"java/sql/Statement.", JavaEffect::RunsQueries},
    {"java/sql/Connection.prepare", JavaEffect::RunsQueries},
    {"javax/naming/", JavaEffect::RunsQueries},
    {"javax/script/ScriptEngine.eval", JavaEffect::RunsQueries},
};

} // namespace

JavaEffects::JavaEffects(const Library& library) : m_library(library)
{
    if (!library.code)
        return;
    const std::vector<MappedMethod>& methods = library.code->methods;
    m_own.resize(methods.size());
    std::vector<int> changed;
    for (std::size_t index = 0; index < methods.size(); ++index) {
        for (const OutsideCall& call : methods[index].outsideCalls) {
            for (const auto& [start, effect] : callsWithEffects) {
                if (call.linkName.starts_with(start))
                    m_own[index].set(bitOf(effect));
            }
        }
        m_anywhere |= m_own[index];
        if (m_own[index].any())
            changed.push_back(static_cast<int>(index));
    }

    m_reached = m_own;
    const std::vector<std::vector<int>> callers = library.code->callers();
    while (!changed.empty()) {
        const int callee = changed.back();
        changed.pop_back();
        for (const int caller : callers[callee]) {
            if ((m_reached[callee] & ~m_reached[caller]).none())
                continue;
            m_reached[caller] |= m_reached[callee];
            changed.push_back(caller);
        }
    }
}

JavaEffects::Bits JavaEffects::bitsOf(const std::vector<Bits>& table,
                                      const Function& function) const
{
    const auto method = m_library.code ? m_library.code->find(function.linkName) : std::nullopt;
    return method ? table.at(*method) : Bits();
}

bool JavaEffects::hasItself(const Function& function, JavaEffect effect) const
{
    return bitsOf(m_own, function).test(bitOf(effect));
}

bool JavaEffects::mayLeadTo(const Function& function, JavaEffect effect) const
{
    return bitsOf(m_reached, function).test(bitOf(effect));
}

} // namespace assay
