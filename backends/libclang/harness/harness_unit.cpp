#include "backends/libclang/harness/harness_unit.h"

#include "engine/target/source_folder.h"
#include "model/text/characters.h"

#include <ranges>

namespace assay::libclang {
namespace {

// Past this a header beside the harness is taken for the library itself.
constexpr std::size_t largestHelperHeader = 48 * std::size_t{1024};

constexpr std::string_view cHeaders =
    "assert.h ctype.h errno.h fcntl.h float.h inttypes.h limits.h locale.h math.h setjmp.h "
    "signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h time.h "
    "unistd.h wchar.h dirent.h pthread.h sys/mman.h sys/socket.h sys/stat.h sys/time.h "
    "sys/types.h arpa/inet.h";
constexpr std::string_view cxxHeaders =
    " algorithm array cassert cstddef cstdint cstdio cstdlib cstring fstream iostream limits map "
    "memory optional set sstream stdexcept string string_view vector fuzzer/FuzzedDataProvider.h";

CXTranslationUnit parse(CXIndex index, const std::string& file,
                        const std::vector<std::string>& flags,
                        const std::map<std::string, std::string>& texts, unsigned options)
{
    std::vector<const char*> arguments{"-w", "-ferror-limit=0", "-fno-spell-checking",
                                       "-fparse-all-comments",
                                       "-fretain-comments-from-system-headers"};
    for (const std::string& flag : flags)
        arguments.push_back(flag.c_str());
    std::vector<CXUnsavedFile> unsaved;
    unsaved.reserve(texts.size());
    for (const auto& [name, text] : texts)
        unsaved.push_back({name.c_str(), text.data(), text.size()});
    CXTranslationUnit unit = nullptr;
    // An incomplete unit does not instantiate the bodies of the templates that it uses.
    clang_parseTranslationUnit2(
        index, file.c_str(), arguments.data(), static_cast<int>(arguments.size()), unsaved.data(),
        static_cast<unsigned>(unsaved.size()),
        options | CXTranslationUnit_KeepGoing | CXTranslationUnit_Incomplete, &unit);
    return unit;
}

std::vector<CXFile> filesOf(CXTranslationUnit unit)
{
    std::vector<CXFile> files;
    clang_getInclusions(
        unit,
        [](CXFile file, CXSourceLocation* /*stack*/, unsigned /*depth*/, CXClientData list) {
            static_cast<std::vector<CXFile>*>(list)->push_back(file);
        },
        &files);
    return files;
}

bool isHelperHeader(const Path& file, const HarnessSource& source)
{
    const auto isNamed = [&](const std::string& header) {
        return file == header || file.string().ends_with("/" + header);
    };
    if (isSourceFile(file) || std::ranges::any_of(source.libraryHeaders, isNamed))
        return false;
    return file.string().starts_with(Path(source.file).parent_path().string() + "/") ||
           lowered(file.filename().string()).find("fuzz") != std::string::npos;
}

} // namespace

std::string pathOf(CXFile file)
{
    return Path(owned(clang_getFileName(file))).lexically_normal().string();
}

StandardHeaders precompileStandardHeaders(const HarnessSource& source, const Path& file)
{
    const std::string names = std::string(cHeaders) + std::string(source.isCxx ? cxxHeaders : "");
    std::string includes;
    for (const auto part : names | std::views::split(' ')) {
        const std::string name(part.begin(), part.end());
        includes += "#if __has_include(<" + name + ">)\n#include <" + name + ">\n#endif\n";
    }
    const std::string header = file.string() + ".h";
    writeFile(header, includes);

    StandardHeaders standard{{source.isCxx ? "-std=gnu++17" : "-std=gnu17", "-D_GNU_SOURCE=1"}};
    for (const std::string& flag : source.flags) {
        if (!flag.starts_with("-std=") || (flag.find("++") != std::string::npos) == source.isCxx)
            standard.flags.push_back(flag);
    }
    std::vector<std::string> flags = standard.flags;
    flags.emplace_back(source.isCxx ? "-xc++-header" : "-xc-header");
    standard.flags.emplace_back(source.isCxx ? "-xc++" : "-xc");

    const std::unique_ptr<void, void (*)(CXIndex)> index(clang_createIndex(0, 0),
                                                         clang_disposeIndex);
    const std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit(
        parse(index.get(), header, flags, {},
              CXTranslationUnit_ForSerialization | CXTranslationUnit_DetailedPreprocessingRecord),
        clang_disposeTranslationUnit);
    if (!unit)
        return standard;
    for (CXFile each : filesOf(unit.get())) {
        if (clang_Location_isInSystemHeader(clang_getLocationForOffset(unit.get(), each, 0)) != 0)
            standard.files.insert(pathOf(each));
    }
    const bool isSaved = clang_saveTranslationUnit(unit.get(), file.c_str(), 0) == CXSaveError_None;
    standard.flags.emplace_back(isSaved ? "-include-pch" : "-include");
    standard.flags.push_back(isSaved ? file.string() : header);
    return standard;
}

std::string Complaint::quoted() const
{
    const std::size_t start = message.find('\'') + 1;
    return start == 0 ? "" : message.substr(start, message.find('\'', start) - start);
}

HarnessUnit::HarnessUnit(const HarnessSource& source, const StandardHeaders& standard,
                         const std::map<std::string, std::string>& texts)
    : m_standard(standard),
      m_index(clang_createIndex(1, 0), clang_disposeIndex),
      m_unit(nullptr, clang_disposeTranslationUnit)
{
    const Path folder = Path(source.file).parent_path();
    std::vector<std::string> flags = standard.flags;
    flags.insert(flags.end(), {"-include", standInFile, "-idirafter", folder.string(), "-idirafter",
                               folder.parent_path().string()});
    if (!source.usesInstalledHeaders)
        flags.emplace_back("-nostdlibinc");
    m_unit.reset(parse(m_index.get(), source.file, flags, texts,
                       CXTranslationUnit_DetailedPreprocessingRecord));
    if (!m_unit)
        return;
    readErrors();
    readOwnFiles(source);
}

void HarnessUnit::readErrors()
{
    const unsigned count = clang_getNumDiagnostics(handle());
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(handle());
    for (unsigned index = 0; index < count; ++index) {
        const std::unique_ptr<void, void (*)(CXDiagnostic)> each(
            clang_getDiagnosticInSet(all, index), clang_disposeDiagnostic);
        if (clang_getDiagnosticSeverity(each.get()) >= CXDiagnostic_Error)
            m_errors.push_back(
                {owned(clang_getDiagnosticSpelling(each.get())),
                 placeOf(clang_getDiagnosticLocation(each.get())),
                 owned(clang_getDiagnosticCategoryText(each.get())) == "Parse Issue"});
    }
}

void HarnessUnit::readOwnFiles(const HarnessSource& source)
{
    m_ownFiles.emplace_back(handle(), clang_getFile(handle(), source.file.c_str()));
    for (const CXCursor cursor : childrenOf(clang_getTranslationUnitCursor(handle()))) {
        CXFile file =
            cursor.kind == CXCursor_InclusionDirective ? clang_getIncludedFile(cursor) : nullptr;
        if (!file || wordsOf(file) || isStandard(pathOf(file)) || pathOf(file) == standInFile ||
            !isHelperHeader(pathOf(file), source))
            continue;
        std::size_t size = 0;
        if (clang_getFileContents(handle(), file, &size) && size <= largestHelperHeader)
            m_ownFiles.emplace_back(handle(), file);
    }
}

const Words* HarnessUnit::wordsOf(CXFile file) const
{
    const auto found = std::ranges::find_if(m_ownFiles, [&](const Words& words) {
        return clang_File_isEqual(words.file(), file) != 0;
    });
    return found == m_ownFiles.end() ? nullptr : &*found;
}

bool HarnessUnit::isStandard(const std::string& file) const
{
    return m_standard.files.contains(file) ||
           std::ranges::any_of(words("/include/c++/", "-gnu/bits/", "-gnu/sys/", "/include/linux/",
                                     "/include/netinet/", "/lib/clang/"),
                               [&](auto part) { return file.find(part) != std::string::npos; });
}

Provenance HarnessUnit::provenanceOf(CXCursor declaration) const
{
    CXFile file = placeOf(clang_getCursorLocation(declaration)).file;
    const auto [known, isNew] = m_provenances.try_emplace(file, Provenance::Library);
    if (isNew && (!file || isStandard(pathOf(file))))
        known->second = Provenance::Standard;
    else if (isNew && wordsOf(file))
        known->second = Provenance::Own;
    else if (isNew && pathOf(file) == standInFile)
        known->second = Provenance::StandIn;
    return known->second;
}

CXCursor HarnessUnit::cursorAt(const Words& words, int index) const
{
    return clang_getCursor(handle(),
                           clang_getLocationForOffset(handle(), words.file(), words[index].offset));
}

} // namespace assay::libclang
