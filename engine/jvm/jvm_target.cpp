#include "engine/jvm/jvm_target.h"

#include "engine/jvm/class_path.h"
#include "engine/target/resolve.h"
#include "model/api/java_types.h"
#include "model/append.h"
#include "model/message/error.h"
#include "model/message/texts/java_api.def"
#include "model/message/texts/target.def"

#include <cctype>

namespace assay {
namespace {

constexpr std::string_view sourceJarEnding = "-sources.jar";

// `gson-2.13.1.jar` gives gson and 2.13.1, and `notes/target/classes` gives notes.
void nameAfter(Path entry, Target& target)
{
    constexpr auto layout =
        words("classes", "target", "build", "out", "bin", "main", "java", "src");
    while (entry.parent_path().has_filename() &&
           std::ranges::count(layout, entry.filename().string()) > 0)
        entry = entry.parent_path();
    target.name = entry.extension() == ".jar" ? entry.stem() : entry.filename();
    for (std::size_t at = 1; at + 1 < target.name.size(); ++at) {
        if (target.name[at] == '-' &&
            std::isdigit(static_cast<unsigned char>(target.name[at + 1])) != 0) {
            target.version = target.name.substr(at + 1);
            target.name.resize(at);
        }
    }
}

class JvmTargetResolver {
public:
    explicit JvmTargetResolver(const TargetRequest& request) : m_request(request) {}

    Target resolve()
    {
        m_target = {.language = Language::Jvm, .seedDirs = m_request.seedDirs};
        for (const std::string& name : m_request.javaClasses)
            addNew(m_target.publicHeaders,
                   name.ends_with(".*") ? name.substr(0, name.size() - 2) : name);
        for (const auto* folders : {&m_request.includeDirs, &m_request.seedDirs}) {
            for (const std::string& folder : *folders)
                require(folder, text::folderMissing(folder));
        }
        m_target.includeDirs = m_request.includeDirs;
        for (const auto* named : {&m_request.headers, &m_request.sources}) {
            for (const std::string& path : *named)
                addNamed(path);
        }
        const std::vector<std::string> classPath = entriesOf(m_request.classPath);
        addJavaFiles(classPath);
        addLibraryFrom(classPath);
        if (m_target.sources.empty())
            throw Error(ErrorKind::BadInput, text::javaNoLibrary());
        addDependencies(classPath);
        addDependencies(entriesOf(m_request.linkLibs));
        addSourceJars();

        const std::string& first = m_target.sources.front();
        nameAfter(first.ends_with(".java") ? readJavaSourceFile(first).root : Path(first),
                  m_target);
        if (!m_request.name.empty())
            m_target.name = m_request.name;
        return std::move(m_target);
    }

private:
    static void addNew(std::vector<std::string>& list, const std::string& item)
    {
        if (std::ranges::count(list, item) == 0)
            list.push_back(item);
    }

    static void require(const std::string& path, const Message& otherwise)
    {
        if (!isThere(path))
            throw Error(ErrorKind::BadInput, otherwise);
    }

    std::vector<std::string> entriesOf(const std::vector<std::string>& given)
    {
        std::vector<std::string> entries;
        for (const std::string& entry : classPathEntries(given)) {
            require(entry, text::javaEntryMissing(entry));
            if (entry.ends_with(".class"))
                throw Error(ErrorKind::BadInput, text::javaLoneClass(entry));
            addNew(entry.ends_with(sourceJarEnding) ? m_target.includeDirs : entries, entry);
        }
        return entries;
    }

    void addNamed(const std::string& path)
    {
        require(path, text::sourceMissing(path));
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
            const std::vector<Path> files = filesOfJavaTree(path, ".java");
            append(m_javaFiles, files);
            if (files.empty() && filesOfJavaTree(path, ".class").empty())
                throw Error(ErrorKind::BadInput, text::javaFolderEmpty(path));
            if (files.empty())
                addNew(m_target.sources, path);
        } else if (path.ends_with(".java")) {
            m_javaFiles.emplace_back(path);
        } else if (path.ends_with(".jar")) {
            addNew(path.ends_with(sourceJarEnding) ? m_target.includeDirs : m_target.sources, path);
        } else {
            throw Error(ErrorKind::BadInput, path.ends_with(".class") ? text::javaLoneClass(path)
                                                                      : text::javaNotForJvm(path));
        }
    }

    // They are the library, unless it is there compiled: then they only document it.
    void addJavaFiles(const std::vector<std::string>& classPath)
    {
        std::erase_if(m_javaFiles, [](const Path& file) { return file.stem() == "module-info"; });
        std::string someClass;
        for (const Path& file : m_javaFiles) {
            const JavaSourceFile source = readJavaSourceFile(file);
            addNew(m_target.includeDirs, source.root);
            if (file.stem() != "package-info")
                someClass = source.className;
        }
        const auto& compiled = m_target.sources.empty() ? classPath : m_target.sources;
        if (someClass.empty() || (!compiled.empty() && holdsJavaName(compiled.front(), someClass)))
            return;
        for (const Path& file : m_javaFiles)
            addNew(m_target.sources, file);
    }

    void addLibraryFrom(const std::vector<std::string>& classPath)
    {
        if (!m_target.sources.empty() || classPath.empty())
            return;
        for (const std::string& entry : classPath) {
            if (std::ranges::any_of(m_target.publicHeaders, [&](const std::string& name) {
                    return holdsJavaName(entry, name);
                }))
                m_target.sources.push_back(entry);
        }
        if (m_target.sources.empty())
            m_target.sources.push_back(classPath.front());
    }

    void addDependencies(const std::vector<std::string>& entries)
    {
        for (const std::string& entry : entries) {
            if (std::ranges::count(m_target.sources, entry) == 0)
                addNew(m_target.linkLibs, entry);
        }
    }

    // Maven keeps one beside the jar.
    void addSourceJars()
    {
        for (const Path jar : m_target.sources) {
            const Path beside = (jar.parent_path() / jar.stem()).concat(sourceJarEnding);
            if (jar.extension() == ".jar" && isThere(beside))
                addNew(m_target.includeDirs, beside);
        }
    }

    const TargetRequest& m_request;
    Target m_target;
    std::vector<Path> m_javaFiles;
};

} // namespace

bool isJvm(const TargetRequest& request)
{
    const auto isJava = [](const std::string& path) {
        return path.ends_with(".jar") || path.ends_with(".java");
    };
    return request.language == Language::Jvm || !request.classPath.empty() ||
           !request.javaClasses.empty() || std::ranges::any_of(request.headers, isJava) ||
           std::ranges::any_of(request.sources, isJava);
}

Target resolveJvmTarget(const TargetRequest& typed)
{
    if (typed.language && typed.language != Language::Jvm)
        throw Error(ErrorKind::BadInput, text::javaWrongLanguage(wordFor(*typed.language)));
    const TargetRequest request = withAbsolutePaths(typed);
    return JvmTargetResolver(request).resolve();
}

bool isUnderTest(const Function& function, const Target& target)
{
    return !isJdkClass(function.header) && isSelectedClass(function.header, target.publicHeaders);
}

} // namespace assay
