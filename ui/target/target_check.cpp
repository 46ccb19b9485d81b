#include "ui/target/target_check.h"

#include "engine/jvm/class_path.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

namespace assay::ui {
namespace {

enum class Wanted { File, Folder, Either };

class TargetCheck {
    Q_DECLARE_TR_FUNCTIONS(TargetCheck)

public:
    void paths(TargetField field, const std::vector<std::string>& paths, Wanted wanted)
    {
        for (const std::string& path : paths) {
            const QFileInfo found(toQString(path));
            if (!found.exists())
                block(field, tr("%1 does not exist.").arg(shortPath(path)));
            else if (wanted == Wanted::File && found.isDir())
                block(field, tr("%1 is a folder. Name a file in it.").arg(shortPath(path)));
            else if (wanted == Wanted::Folder && !found.isDir())
                block(field, tr("%1 is not a folder.").arg(shortPath(path)));
        }
    }

    void defines(const std::vector<std::string>& defines)
    {
        static const QRegularExpression definition(R"(^[A-Za-z_]\w*($|[=(]))");
        for (const std::string& define : defines) {
            if (!definition.match(toQString(define)).hasMatch())
                block(TargetField::Defines,
                      tr("Write “%1” as NAME or NAME=VALUE.").arg(toQString(define)));
        }
    }

    void essentials(const TargetRequest& request)
    {
        if (!request.projectFolder.empty())
            paths(TargetField::Build, {request.projectFolder}, Wanted::Folder);
        else if (request.headers.empty())
            block(TargetField::Headers, tr("Name at least one public header."));
        else if (request.sources.empty() && request.compileCommands.empty())
            complaints.push_back({TargetField::Sources, Severity::Warn,
                                  tr("Without sources, coverage cannot be measured.")});
    }

    void binaryLibrary(const TargetRequest& request)
    {
        if (request.headers.empty())
            block(TargetField::Headers, tr("Name at least one public header."));
        if (request.linkLibs.empty() || !Path(request.linkLibs.front()).is_absolute())
            block(TargetField::Binaries, tr("Name the shared library's file."));
        else
            paths(TargetField::Binaries, {request.linkLibs.front()}, Wanted::File);
    }

    void java(const TargetRequest& request)
    {
        static const QRegularExpression name(R"(^[\w$]+(\.[\w$]+)*(\.\*)?$)",
                                             QRegularExpression::UseUnicodePropertiesOption);
        if (request.sources.empty())
            block(TargetField::Jars, tr("Name the library's jar, or its folder of classes."));
        paths(TargetField::Jars, request.sources, Wanted::Either);
        paths(TargetField::Dependencies, classPathEntries(request.classPath), Wanted::Either);
        paths(TargetField::SourceRoots, request.includeDirs, Wanted::Either);
        for (const std::string& chosen : request.javaClasses) {
            if (!name.match(toQString(chosen)).hasMatch())
                block(TargetField::Classes,
                      tr("Write “%1” with dots, as in org.example.Parser.").arg(toQString(chosen)));
        }
    }

    void program(const TargetRequest& request)
    {
        if (request.program->path.empty())
            block(TargetField::Program, tr("Name the program's executable file."));
        else
            paths(TargetField::Program, {request.program->path}, Wanted::File);
        if (request.seedDirs.empty())
            block(TargetField::Seeds, tr("Name a folder of files that the program accepts."));
    }

    void project(Path folder)
    {
        while (folder.has_relative_path() && !QFileInfo::exists(pathText(folder)))
            folder = folder.parent_path();
        const QFileInfo nearest(pathText(folder));
        if (!nearest.isDir() || !nearest.isWritable())
            block(TargetField::Project,
                  tr("%1 is not a folder that you can write to.").arg(shortPath(folder)));
    }

    std::vector<Complaint> complaints;

private:
    void block(TargetField field, const QString& text)
    {
        complaints.push_back({field, Severity::Block, text});
    }
};

} // namespace

std::vector<Complaint> checkTarget(const TargetRequest& request, TargetKind kind,
                                   const Path& project)
{
    TargetCheck check;
    check.paths(TargetField::Seeds, request.seedDirs, Wanted::Either);
    if (kind == TargetKind::Java) {
        check.java(request);
        check.project(project);
        return check.complaints;
    }
    check.paths(TargetField::Headers, request.headers, Wanted::File);
    check.paths(TargetField::Sources, request.sources, Wanted::Either);
    check.paths(TargetField::Includes, request.includeDirs, Wanted::Folder);
    if (!request.compileCommands.empty())
        check.paths(TargetField::CompileCommands, {request.compileCommands}, Wanted::Either);
    check.defines(request.defines);
    if (request.program)
        check.program(request);
    else if (kind == TargetKind::BinaryLibrary)
        check.binaryLibrary(request);
    else
        check.essentials(request);
    check.project(project);
    return check.complaints;
}

} // namespace assay::ui
